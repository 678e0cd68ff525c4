package scanner

import (
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

const iconsStage = "icons"

var (
	waveStages    = []string{"uv", "lines", "glow", "darken", "silhouette"}
	captureStages = []string{"capture_normal", "capture_depth", "capture_id", "capture_water"}
)

// Stages lists the AOVs of the effect, without their prefix.
var Stages = slices.Concat(waveStages, captureStages, []string{iconsStage})

// drawFunc draws into target, an RGBA16F image of the whole frame.
type drawFunc func(f *frame.Frame, resources graph.Scope, target *gpu.Image)

func getStageAOV(stage string) frame.AOV { return frame.AOV("scanner." + stage) }

// hasStageOutput reports whether one of stages is an output.
func hasStageOutput(settings *frame.Settings, stages []string) bool {
	return slices.ContainsFunc(stages, func(stage string) bool { return settings.HasOutput(getStageAOV(stage)) })
}

// newStagePass returns a pass that calls draw with the cleared image of stage.
func newStagePass(stage string, draw drawFunc, reads ...graph.Resource) frame.Pass {
	output := getStageAOV(stage).Image()
	return frame.Pass{
		Name:   "scanner_stage",
		Phase:  graph.BeforeToneMap,
		Reads:  reads,
		Writes: []graph.Resource{output},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			draw(f, resources, resources.Set(output, f.NewImage(gpu.RGBA16F).Clear()))
		},
	}
}

// newOverlayPass returns a pass that calls draw with frame.Color. draw may read depthImage.
func newOverlayPass(name string, draw drawFunc) frame.Pass {
	return frame.Pass{
		Name:   name,
		Phase:  graph.BeforeToneMap,
		Reads:  []graph.Resource{frame.Color, depthImage},
		Writes: []graph.Resource{frame.Color},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			draw(f, resources, resources.Get(frame.Color))
		},
	}
}
