package gltf

import (
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/scene"
)

// Values of accessor.componentType.
const (
	componentInt8    = 5120
	componentUint8   = 5121
	componentInt16   = 5122
	componentUint16  = 5123
	componentUint32  = 5125
	componentFloat32 = 5126
)

// Values of primitive.mode.
const (
	modePoints jsonInt = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// Values of sampler.magFilter and sampler.minFilter.
const (
	filterNearest              = 9728
	filterLinear               = 9729
	filterNearestMipmapNearest = 9984
	filterLinearMipmapNearest  = 9985
	filterNearestMipmapLinear  = 9986
)

// The values of sampler.minFilter that select the nearest texel, and the nearest mip level.
var (
	nearestMinFilters      = []jsonInt{filterNearest, filterNearestMipmapNearest, filterNearestMipmapLinear}
	nearestLevelMinFilters = []jsonInt{filterNearestMipmapNearest, filterLinearMipmapNearest}
)

// componentSizes maps a component type to its size in bytes.
var componentSizes = map[jsonInt]int{
	componentInt8:    1,
	componentUint8:   1,
	componentInt16:   2,
	componentUint16:  2,
	componentUint32:  4,
	componentFloat32: 4,
}

// accessorTypeNames holds the values of accessor.type, indexed by component count.
var accessorTypeNames = []string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

// The glTF values of the enums of package scene.
var (
	topologyModes  = []jsonInt{scene.Points: modePoints, scene.Lines: modeLines, scene.Triangles: modeTriangles}
	wrapModes      = []jsonInt{scene.Repeat: 10497, scene.Clamp: 33071, scene.Mirror: 33648}
	alphaModeNames = []string{scene.Opaque: "OPAQUE", scene.Mask: "MASK", scene.Blend: "BLEND"}
	lightTypeNames = []string{scene.Directional: "directional", scene.Point: "point", scene.Spot: "spot"}

	interpolationNames = []string{scene.Linear: "LINEAR", scene.Step: "STEP", scene.CubicSpline: "CUBICSPLINE"}
	targetPathNames    = []string{
		scene.Translation: "translation",
		scene.Rotation:    "rotation",
		scene.Scale:       "scale",
		scene.Weights:     "weights",
	}
)

// parseEnum returns the index of value in names, in any letter case. An empty value selects index 0.
func parseEnum[T ~int](property, value string, names []string) (T, error) {
	if value == "" {
		return 0, nil
	}
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, value) })
	if index < 0 {
		return 0, withProperty(property, apperr.Invalid("%.40q is not one of %s", value, apperr.QuoteNames(names)))
	}
	return T(index), nil
}
