package deferred

import (
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/lighting"
	"glimpse/shaders"
)

var groundShadowShader = shaders.Load("light/ground.comp")

type groundShadowParameters struct {
	Color        *gpu.Image
	Opacity      float64
	GroundShadow gpu.Bindings
	View         gpu.Bindings
}

// groundShadowPass composites the shadow on an invisible plane under the scene.
var groundShadowPass = frame.Pass{
	Name:    "ground",
	Phase:   graph.Lighting,
	Reads:   []graph.Resource{frame.Color, shadowMap},
	Writes:  []graph.Resource{frame.Color},
	Execute: drawGroundShadow,
}

func drawGroundShadow(f *frame.Frame, resources graph.Scope) {
	const maxSunOpacity = 0.7
	sunOpacity := 0.0
	if sun := f.Settings.Lighting.Sun; sun.Direction.Y() > 0 && f.SunView != nil {
		sunOpacity = maxSunOpacity * sun.Intensity / (sun.Intensity + 0.6)
	}
	job := lighting.GroundShadowJob{
		Bounds:      f.Settings.SubjectBounds,
		SunStrength: sunOpacity,
		Softness:    f.Settings.Lighting.GroundShadowSoftness,
	}
	f.GPU.Dispatch2D(groundShadowShader, f.Settings.Size, gpu.Bind(groundShadowParameters{
		Color:        resources.Get(frame.Color),
		Opacity:      f.Settings.Lighting.GroundShadowOpacity,
		GroundShadow: f.Scene.GroundShadow.Draw(f.GPU, f.Scene.Scene, f.Pose, job, resources.Get(shadowMap)),
		View:         f.View.Bindings,
	}))
}
