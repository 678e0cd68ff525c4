// Package deferred is the rasterizing integrator. It shades a visibility buffer (Burns and Hunt 2013) into
// frame.Color, with depth peeling for blended surfaces, and writes the geometry AOVs.
package deferred

import (
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// shadowMap holds the inputs of light/shadow.glsl.
var shadowMap = graph.NewHandle[gpu.Bindings]("shadow map")

// shadowAtlas holds the inputs of light/shadow_atlas.glsl, or nil if no punctual light casts a shadow.
var shadowAtlas = graph.NewHandle[gpu.Bindings]("shadow atlas")

var shadowPass = frame.Pass{
	Name:   "shadow",
	Phase:  graph.Prepass,
	Writes: []graph.Resource{shadowMap, shadowAtlas},
	Execute: func(f *frame.Frame, resources graph.Scope) {
		resources.Set(shadowMap, f.DrawShadowMap(f.SunView))
		resources.Set(shadowAtlas, f.DrawShadowAtlas())
	},
}

// NewPasses returns the integrator's passes. The plan's scene must have been uploaded.
func NewPasses(plan *frame.Plan) []frame.Pass {
	hasTransmission := plan.Scene.AllDraws.HasTransmission
	passes := []frame.Pass{shadowPass, occlusionPass, newShadePass(hasTransmission), newGeometryPass(plan.Settings)}
	if hasTransmission {
		passes = append(passes, backdropPass)
	}
	if plan.Settings.Lighting.HasGroundShadow {
		passes = append(passes, groundShadowPass)
	}
	return passes
}
