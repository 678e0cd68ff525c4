// Package obradinn draws the two-color engraving style of Lucas Pope's Return of the Obra Dinn, with the deferred
// passes of Carlos Cordero's "Recreating Return of the Obra Dinn's artstyle".
//
// The effect does not use frame.Color. It lights the scene into a G-buffer of its own, converts luminance to a tone,
// compares the tone with a threshold pattern, and draws shadows and edges over the result.
package obradinn

import (
	"embed"
	"image"
	"image/color"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// Name is the name of the effect's pass, and the prefix of its AOVs.
const Name = "obra_dinn"

//go:embed *.glsl *.comp
var shaderFiles embed.FS

// Effect implements the passes of one request.
type Effect struct {
	settings   Settings
	plan       *frame.Plan
	resolution image.Point

	// Prepare sets the remaining fields.
	drawLists  drawLists
	hasShadows bool
	pattern    gpu.Bindings
	curve      toneCurve
}

// New returns the effect for plan. It makes no GL call.
func New(plan *frame.Plan, settings Settings) *Effect {
	return &Effect{
		settings:   settings,
		plan:       plan,
		resolution: ComputeResolution(plan.Settings.Size, settings.PixelSize),
	}
}

// Prepare does the work that all frames share, and returns one pass for each output that the effect draws.
func (e *Effect) Prepare(first *frame.Frame) []frame.Pass {
	stages := listRequestedStages(e.plan.Settings)
	if len(stages) == 0 {
		return nil
	}

	e.drawLists = newDrawLists(e.plan.Scene.Scene, e.plan.RequestArena)
	e.pattern = e.uploadPattern()
	e.hasShadows = e.settings.Lighting.ShadowStyle != NoShadows || slices.Contains(stages, shadowMapStage)
	e.prepareToneCurve(first, stages)

	var passes []frame.Pass
	for _, stage := range stages {
		passes = append(passes, e.newPass(stage))
	}
	if e.settings.HasGlow {
		passes = append(passes, fillBlackPass)
	}
	return passes
}

func (e *Effect) newPass(stage stage) frame.Pass {
	target := stage.getAOV().Image()
	pass := frame.Pass{
		Name:   Name,
		Phase:  graph.AfterToneMap,
		Writes: []graph.Resource{target},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			drawer := e.newDrawer(f, stage)
			if e.settings.HasGlow {
				drawer.glow = bindGlow(f, resources.Get(frame.Color))
			}
			resources.Set(target, drawer.draw())
		},
	}
	if e.settings.HasGlow {
		pass.Reads = []graph.Resource{frame.Color}
	}
	return pass
}

// Palette returns the only colors of the final image, or nil if it also has intermediate levels.
func (e *Effect) Palette() []color.NRGBA {
	if e.settings.Dither.IsSoft {
		return nil
	}
	palette := []color.NRGBA{e.settings.DarkColor, e.settings.LightColor}
	if e.plan.Settings.Background.IsTransparent() {
		palette = append(palette, color.NRGBA{})
	}
	return palette
}
