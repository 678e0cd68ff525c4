package lighting

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/shaders"
)

// groundShadowSize is the side length of a ground shadow, in texels.
const groundShadowSize = 256

var (
	groundShadowShader  = shaders.Load("light/ground_shadow.comp")
	contactShadowShader = shaders.Load("light/contact_shadow.comp")
	blurShader          = shaders.Load("light/blur.comp")
)

// groundShadowParameters are the inputs of light/ground_shadow.comp and light/contact_shadow.comp, apart from the
// view and the depth maps.
type groundShadowParameters struct {
	GroundShadow *gpu.Image
	GroundHeight float64
	SunStrength  float64
	ModelSize    float64
	Softness     float64
}

// groundCompositeParameters are the inputs of light/ground.comp that describe the shadow.
type groundCompositeParameters struct {
	GroundShadow    *gpu.Image
	ToGroundShadow  mgl64.Mat4
	ContactShadow   *gpu.Image
	ToContactShadow mgl64.Mat4
	GroundHeight    float64
}

// GroundShadowJob describes the shadow on the plane below Bounds.
type GroundShadowJob struct {
	Bounds      scene.Box
	SunStrength float64 // the opacity of the sun's shadow, from 0 to 1
	Softness    float64 // from 0 to 1
}

// GroundShadowCache caches the recent ground shadows of a scene. The zero value is ready for use on the GL thread.
type GroundShadowCache struct{ resourceCache[groundShadowKey] }

type groundShadowKey struct {
	job      GroundShadowJob
	toShadow mgl64.Mat4
}

// Draw returns the ground shadow as light/ground.comp reads it, and renders it on a cache miss. pose must be the
// applied pose of deviceScene. sunShadow is the result of ShadowMapCache.Draw or NoShadow.
func (g *GroundShadowCache) Draw(
	context *gpu.Context, deviceScene *gpuscene.Scene, pose *gpuscene.Pose, job GroundShadowJob, sunShadow gpu.Bindings,
) gpu.Bindings {
	key := groundShadowKey{job: job, toShadow: sunShadow["toShadow"].(mgl64.Mat4)}
	return g.getOrCreate(context, key, pose, func(arena *gpu.Arena) gpu.Bindings {
		return drawGroundShadow(arena, deviceScene, job, sunShadow)
	})
}

// drawGroundShadow draws two images: a wide one for the sky and the sun, and a finer one for the contact.
func drawGroundShadow(
	arena *gpu.Arena, deviceScene *gpuscene.Scene, job GroundShadowJob, sunShadow gpu.Bindings,
) gpu.Bindings {
	space, size := deviceScene.Space, job.Bounds.Size()
	modelSize := max(job.Bounds.Diagonal(), 1e-9/space.Scale)
	groundHeight := space.FromWorld(job.Bounds.Min).Y()
	drawImage := func(shader *gpu.Shader, width float64) (*gpu.Image, mgl64.Mat4) {
		view := newViewFromBelow(job.Bounds, modelSize, width, space)
		underside := raster.RasterizeDepth(arena, newTwoSidedJob(deviceScene.AllDraws, view))
		defer underside.Release()

		opacity := arena.Image(gpu.R32F, view.Size)
		parameters := gpu.Bind(groundShadowParameters{
			GroundShadow: opacity,
			GroundHeight: groundHeight,
			SunStrength:  job.SunStrength,
			ModelSize:    modelSize * space.Scale,
			Softness:     job.Softness,
		})
		arena.Context.Dispatch2D(shader, view.Size,
			parameters, underside.Bindings("underside"), view.Bindings, sunShadow)
		blurInPlace(arena, blurShader, opacity)
		return opacity, view.Matrix
	}

	result := groundCompositeParameters{GroundHeight: groundHeight}
	footprint := mgl64.Vec2{size.X(), size.Z()}.Len()
	result.GroundShadow, result.ToGroundShadow = drawImage(groundShadowShader, 1.5*(footprint+size.Y())+modelSize/10)
	result.ContactShadow, result.ToContactShadow = drawImage(contactShadowShader, max(size.X(), size.Z())+modelSize/5)
	return gpu.Bind(result)
}

// newViewFromBelow returns a square orthographic view of the given width that looks up through the ground.
func newViewFromBelow(bounds scene.Box, modelSize, width float64, space gpuscene.Space) *raster.View {
	center := mgl64.Vec3{bounds.Center().X(), bounds.Min.Y(), bounds.Center().Z()}
	below := camera.LookAt(center.Sub(mgl64.Vec3{0, modelSize, 0}), center, mgl64.Vec3{0, 0, 1})
	below.Orthographic = true
	below.Height = width
	return raster.NewView(below, image.Pt(groundShadowSize, groundShadowSize), 1, space, bounds)
}
