package obradinn

import (
	"slices"

	"glimpse/render/frame"
)

// stage names an image that the effect can draw.
type stage string

const (
	finalStage     stage = "final"
	shadowMapStage stage = "shadow_map"
	luminanceStage stage = "luminance"
	ditherStage    stage = "dither"
	edgesStage     stage = "edges"
)

// The stages that gbuffer.comp and dither.comp write, in the order of their indices in those shaders.
var (
	surfaceStages = []stage{"diffuse", "normals", "positions", "faces", "blinn_phong", "shadow", "lit"}
	toneStages    = []stage{luminanceStage, ditherStage, edgesStage}
)

var intermediateStages = slices.Concat([]stage{shadowMapStage}, surfaceStages, toneStages)

// ListStages returns the names of the effect's AOVs, without their prefix.
func ListStages() []string {
	names := make([]string, len(intermediateStages))
	for index, stage := range intermediateStages {
		names[index] = string(stage)
	}
	return names
}

// listRequestedStages returns the stages that are among settings.Outputs, with finalStage first.
func listRequestedStages(settings *frame.Settings) []stage {
	stages := slices.Concat([]stage{finalStage}, intermediateStages)
	return slices.DeleteFunc(stages, func(s stage) bool { return !settings.HasOutput(s.getAOV()) })
}

func (s stage) getAOV() frame.AOV {
	if s == finalStage {
		return frame.Final
	}
	return frame.AOV(Name + "." + s)
}

// usesTones reports whether the stage depends on the tone curve.
func (s stage) usesTones() bool { return s == finalStage || slices.Contains(toneStages, s) }

// precedesShadows reports whether the stage shows the tones before solid shadows cover them.
func (s stage) precedesShadows() bool { return s == luminanceStage || s == ditherStage }
