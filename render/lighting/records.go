package lighting

import "github.com/go-gl/mathgl/mgl32"

// This file declares the layouts that Go and GLSL share. tools/genglsl generates shaders/light/records.glsl from
// ShaderConstants and ShaderRecords.

// ShaderConstants maps GLSL names to their values.
var ShaderConstants = map[string]any{
	"NO_SHADOW":                 noShadowIndex,
	"ENVIRONMENT_MAP_SIZE":      environmentMapSize,
	"MAX_ENVIRONMENT_SHRINK":    maxEnvironmentShrink,
	"ROUGHEST_LEVEL":            roughestLevel,
	"IRRADIANCE_LEVEL":          irradianceLevel,
	"OCCLUSION_AXIS_COUNT":      occlusionAxisCount,
	"OCCLUSION_MAP_SIZE":        occlusionMapSize,
	"OCCLUSION_ID_BITS":         occlusionIDBits,
	"SURFEL_SPACING":            surfelSpacing,
	"MAX_BOUNCE_CELLS_PER_SIDE": maxBounceCellsPerSide,
}

// ShaderRecords holds a value of each struct that shaders load from a table.
var ShaderRecords = []any{lightRecord{}, shadowFaceRecord{}}

// A prefiltered environment is an atlas of octahedral maps, one per level. See shaders/light/environment_atlas.glsl.
const (
	// environmentMapSize is the side length of level 0, in texels.
	environmentMapSize = 512
	// maxEnvironmentShrink is the last level that is half the size of the one before it.
	maxEnvironmentShrink = 3
	// roughestLevel is the level for roughness 1. Level i has roughness i / roughestLevel.
	roughestLevel   = 8
	irradianceLevel = roughestLevel + 1
)

// The occlusion maps of a scene. See shaders/light/occlusion/maps.glsl.
const (
	occlusionAxisCount = 32
	// occlusionMapSize is the side length of the map of one axis, in texels.
	occlusionMapSize = 96
	// occlusionIDBits is the width of the triangle ID in a texel's key. The depth has the other bits of 32.
	occlusionIDBits = 18
)

// The bounce volume of a scene. See shaders/light/occlusion/bounce_volume.glsl.
const (
	maxBounceCellsPerSide = 32
	// surfelSpacing is the distance between the texels of an occlusion map that the volume samples.
	surfelSpacing = 8
)

const (
	// noShadowIndex is the shadowIndex of a light without a shadow map.
	noShadowIndex = -1
	// directionalRange is the inverseRange of a directional light.
	directionalRange = -1
)

// lightRecord is an element of the light list, in scene space. As in KHR_lights_punctual, the angular attenuation is
// saturate(cosine * coneScale + coneOffset) squared.
type lightRecord struct {
	direction       mgl32.Vec3 // in which the light shines
	coneScale       float32
	color           mgl32.Vec3 // multiplied by the intensity
	coneOffset      float32
	position        mgl32.Vec3
	inverseRange    float32 // 0 for an infinite range, or directionalRange
	shadowIndex     int32   // 0 for the sun, a punctual light's first face in the shadow atlas, or noShadowIndex
	shadowFaceCount int32
	_               [2]int32
}

// shadowFaceRecord holds the rows of the raster.View.Matrix of one face of a shadow atlas.
type shadowFaceRecord struct {
	xRow, yRow, depthRow, wRow mgl32.Vec4
}
