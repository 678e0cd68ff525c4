package obradinn

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene/camera"
)

// maxFrequency keeps cell coordinates finite in single precision.
const maxFrequency = 1e12

// patternParameters are the inputs of pattern.glsl and projection.glsl that are the same in all frames.
type patternParameters struct {
	ThresholdMaps  *gpu.Texture
	MainMap        mgl64.Vec3
	BayerMap       mgl64.Vec3
	SampleOffset   float64
	DotSpacing     float64
	HasLOD         bool
	WorldFrequency float64
	UVFrequency    float64 `glsl:"uvFrequency"`
	BayerDraws     *gpu.Image
	RestTransforms *gpu.Texture // nil if the scene is not animated
}

// sphereParameters are the inputs of pattern.glsl that depend on the camera.
type sphereParameters struct {
	SphereRays     mgl64.Mat3
	CellsPerRadian float64
}

func (e *Effect) uploadPattern() gpu.Bindings {
	dither, arena, s := &e.settings.Dither, e.plan.RequestArena, e.plan.Scene.Scene
	var fractalMaps []byte // pattern.glsl requires these at offset 0
	if dither.Space == FractalSpace {
		fractalMaps = getFractalMaps()
	}
	bayerMap := NewBayerMap(8)
	thresholds := slices.Concat(fractalMaps, bayerMap.thresholds, dither.Thresholds.thresholds)

	parameters := patternParameters{
		ThresholdMaps:  arena.BufferOf(thresholds).View(gpu.R32UI),
		BayerMap:       bayerMap.describe(len(fractalMaps)),
		MainMap:        dither.Thresholds.describe(len(fractalMaps) + len(bayerMap.thresholds)),
		DotSpacing:     dither.DotSpacing,
		HasLOD:         dither.HasLOD,
		WorldFrequency: min(dither.Frequency/s.Space.Scale, maxFrequency),
		UVFrequency:    min(dither.Frequency, maxFrequency),
		BayerDraws:     uploadDrawFlags(arena, dither.BayerDraws),
	}
	if dither.IsSupersampled {
		parameters.SampleOffset = 0.25
	}
	if s.Layout.Animated() {
		parameters.RestTransforms = arena.BufferOf(gpu.Bytes(computeRestTransforms(s))).View(gpu.RGBA32F)
	}
	return gpu.Bind(parameters)
}

// uploadDrawFlags returns one texel for each of flags, followed by a zero that clamping extends to all other draws.
func uploadDrawFlags(arena *gpu.Arena, flags []bool) *gpu.Image {
	words := make([]uint32, len(flags)+1)
	for draw, isSet := range flags {
		if isSet {
			words[draw] = 1
		}
	}
	return &gpu.Image{Buffer: arena.BufferOf(gpu.Bytes(words)), Format: gpu.R32UI, Size: image.Pt(len(words), 1)}
}

// computeRestTransforms returns three matrix rows for each draw. They map its undeformed vertices to positions in scene
// space that no frame changes, by the transform of the draw or of its first joint at time 0.
func computeRestTransforms(s *gpuscene.Scene) []float32 {
	const floatsPerDraw = 12
	pose, scale := s.PoseAt(0), s.Space.Scale
	worldToScene := mgl64.Scale3D(scale, scale, scale).Mul4(mgl64.Translate3D(s.Space.Center.Mul(-1).Elem()))

	rows := make([]float32, 0, floatsPerDraw*len(s.Draws))
	for _, draw := range s.Layout.Draws {
		transform := pose.World[draw.Object]
		if joints := pose.Joints[draw.Object]; draw.Skinned && len(joints) > 0 {
			transform = joints[0]
		}
		if transform.Mat3().Det() == 0 { // the animation starts at a scale of 0
			transform = mgl64.Ident4()
		}
		rowMajor := worldToScene.Mul4(transform).Transpose()
		for _, value := range rowMajor[:floatsPerDraw] {
			rows = append(rows, float32(value))
		}
	}
	return rows
}

// bindSphere maps pixels to the sphere around c. An orthographic camera is treated as a perspective one.
func (e *Effect) bindSphere(c camera.Camera) gpu.Bindings {
	const orthographicFOV = 45
	if c.Orthographic {
		c.Orthographic = false
		c.FOV = orthographicFOV
	}
	cellSize := 1.25 // in pixels, like the smallest cells on surfaces
	if e.settings.Dither.Space == SphereSpace {
		cellSize = 1
	}

	width, height := float64(e.resolution.X), float64(e.resolution.Y)
	pixelAngle := 2 * c.HalfHeight() / height
	stepX, stepY := c.Right().Mul(pixelAngle), c.Up.Mul(-pixelAngle)
	topLeft := c.Forward().Sub(stepX.Mul(width / 2)).Sub(stepY.Mul(height / 2))
	return gpu.Bind(sphereParameters{
		SphereRays:     mgl64.Mat3FromCols(stepX, stepY, topLeft),
		CellsPerRadian: 1 / (pixelAngle * cellSize),
	})
}
