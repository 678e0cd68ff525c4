package lighting

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
)

// NewSunView returns the view of a shadow map that encloses a shape, given by its support function and its bounds. sun
// points toward the sun. A texel is texelSize world units wide, or wider if a side would exceed maxSize texels.
func NewSunView(
	support camera.Support, bounds scene.Box, space gpuscene.Space, sun mgl64.Vec3, texelSize float64, maxSize int,
) *raster.View {
	const minSize = 256
	countTexels := func(length float64) int {
		return int(min(max(math.Ceil(length/texelSize), minSize), float64(maxSize)))
	}

	sunCamera, width := camera.Enclosing(support, sun.Mul(-1))
	size := image.Pt(countTexels(width), countTexels(sunCamera.Height))
	return raster.NewView(sunCamera, size, width/sunCamera.Height, space, bounds)
}

// NewNearCascadeView returns sunView narrowed to the sphere with center and radius.
func NewNearCascadeView(
	sunView *raster.View, center mgl64.Vec3, radius float64, space gpuscene.Space, bounds scene.Box,
) *raster.View {
	cascade := sunView.Camera
	forward := cascade.Forward()
	toCenter := center.Sub(cascade.Eye)
	lateralOffset := toCenter.Sub(forward.Mul(toCenter.Dot(forward)))

	cascade.Eye = cascade.Eye.Add(lateralOffset)
	cascade.Target = cascade.Target.Add(lateralOffset)
	cascade.Height = 2 * radius
	return raster.NewView(cascade, sunView.Size, 1, space, bounds)
}

// ShadowMapCache caches the recent shadow maps of a scene. The zero value is ready for use on the GL thread.
type ShadowMapCache struct{ resourceCache[shadowKey] }

type shadowKey struct {
	toShadow, toNearCascade mgl64.Mat4
	opensShells             bool
}

// ShadowJob selects a shadow map.
type ShadowJob struct {
	SunView *raster.View
	// NearCascade may be nil. Where it has coverage it is used instead of SunView.
	NearCascade *raster.View
	// OpensShells lets light pass the back faces of scene.InvertedShells.
	OpensShells bool
}

// shadowParameters are the inputs of light/shadow.glsl.
type shadowParameters struct {
	ShadowDepths      *gpu.Texture
	ShadowLayout      [4]int
	ShadowRect        image.Rectangle
	ToShadow          mgl64.Mat4
	ToNearCascade     mgl64.Mat4
	NearCascadeOffset int
	SunDirection      mgl64.Vec3
}

// noCascade is a matrix that maps every point outside the shadow map.
var noCascade = mgl64.Mat4{12: -1, 15: 1}

// Draw returns the shadow map of job as light/shadow.glsl reads it, and renders it on a cache miss. pose must be the
// applied pose of deviceScene.
func (s *ShadowMapCache) Draw(
	context *gpu.Context, deviceScene *gpuscene.Scene, pose *gpuscene.Pose, job ShadowJob,
) gpu.Bindings {
	sunView, nearCascade := job.SunView, job.NearCascade
	key := shadowKey{toShadow: sunView.Matrix, toNearCascade: noCascade, opensShells: job.OpensShells}
	if nearCascade != nil {
		key.toNearCascade = nearCascade.Matrix
	}

	return s.getOrCreate(context, key, pose, func(arena *gpu.Arena) gpu.Bindings {
		rasterize := func(view *raster.View) *raster.Visibility {
			casters := newTwoSidedJob(deviceScene.ShadowCasters, view)
			casters.OpensShells = job.OpensShells
			return raster.RasterizeDepth(arena, casters)
		}
		shadowMap := rasterize(sunView)
		layout := shadowMap.Bindings("shadow")["shadowLayout"].([4]int)
		depths := shadowMap.Depths
		if nearCascade != nil {
			depths = concatenateDepths(arena, shadowMap, rasterize(nearCascade))
		}

		return gpu.Bind(shadowParameters{
			ShadowDepths:      depths.View(gpu.RGBA32UI),
			ShadowLayout:      layout,
			ShadowRect:        sunView.Rect(),
			ToShadow:          key.toShadow,
			ToNearCascade:     key.toNearCascade,
			NearCascadeOffset: shadowMap.Bytes() / gpu.RGBA32UI.Size,
			SunDirection:      sunView.Camera.Forward().Mul(-1),
		})
	})
}

func newTwoSidedJob(draws *gpuscene.DrawList, view *raster.View) raster.Job {
	return raster.Job{Draws: draws, View: view, Rect: view.Rect(), TwoSided: true}
}

// concatenateDepths copies the depths of two maps of equal size to one buffer, and releases both maps.
func concatenateDepths(arena *gpu.Arena, first, second *raster.Visibility) *gpu.Buffer {
	size := first.Bytes()
	depths := arena.Buffer(2 * size)
	depths.CopyFrom(0, first.Depths, size)
	depths.CopyFrom(size, second.Depths, size)
	first.Release()
	second.Release()
	return depths
}

// NoShadow returns the inputs of light/shadow.glsl for an empty shadow map. sun points toward the sun.
func NoShadow(arena *gpu.Arena, sun mgl64.Vec3) gpu.Bindings {
	texel := image.Rect(0, 0, 1, 1)
	return gpu.Bind(shadowParameters{
		ShadowDepths:  arena.Image(gpu.RGBA32UI, texel.Size()).Clear().Buffer.View(gpu.RGBA32UI),
		ShadowLayout:  [4]int{0, 0, 1, 1},
		ShadowRect:    texel,
		ToShadow:      mgl64.Ident4(),
		ToNearCascade: noCascade,
		SunDirection:  sun,
	})
}
