package rendertest

import (
	"bytes"
	"testing"

	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/scene"
)

// ExpectIndependentStages renders the final image and all stages of an effect in one frame. It fails the test unless
// each of them equals that output rendered alone.
func ExpectIndependentStages(tb testing.TB, model *scene.Model, body Request, effect string, stages []string) {
	tb.Helper()
	outputs := []render.Output{{AOV: frame.Final}}
	for _, stage := range stages {
		outputs = append(outputs, render.Output{AOV: frame.AOV(effect + "." + stage)})
	}

	t := Must(NewTask(tb, Scene(model), body))
	combined := Must(SharedEngine(tb).RenderFrame(tb.Context(), t, outputs...))
	for index, output := range outputs {
		alone := Must(SharedEngine(tb).RenderFrame(tb.Context(), t, output))
		if !bytes.Equal(combined[index].Pix, alone[0].Pix) {
			tb.Errorf("%s changes when it is rendered with other outputs", output.AOV)
		}
	}
}
