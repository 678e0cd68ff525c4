package deferred

import (
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/lighting"
)

// occlusion holds the inputs of light/ambient_occlusion.glsl, or nil if the frame has neither ambient occlusion nor
// a soft shadow.
var occlusion = graph.NewHandle[gpu.Bindings]("occlusion")

// occlusionPass is tiled so that it can reuse the depth of the first tile, which usually is the whole view.
var occlusionPass = frame.Pass{
	Name:    "occlusion",
	Phase:   graph.Tiled,
	Reads:   []graph.Resource{shadowMap},
	Writes:  []graph.Resource{occlusion},
	Execute: func(_ *frame.Frame, resources graph.Scope) { resources.Set(occlusion, nil) },
	ExecuteTile: func(f *frame.Frame, resources graph.Scope, tile *frame.Tile) {
		hasSoftShadow := f.Settings.Lighting.Sun.AngularRadius > 0 && f.SunView != nil
		if resources.Get(occlusion) != nil || f.Settings.Lighting.AmbientOcclusion == 0 && !hasSoftShadow {
			return
		}

		job := lighting.OcclusionJob{View: f.View, Rect: f.CoveredRect, Samples: tile.Opaque.Samples}
		if hasSoftShadow {
			job.SunShadow = resources.Get(shadowMap)
		}
		if tile.Opaque.Rect == job.Rect && f.Scene.SolidSurfaces == f.Scene.Opaque {
			job.Depth = tile.Opaque
		}
		resources.Set(occlusion, f.DrawAmbientOcclusion(job))
	},
}
