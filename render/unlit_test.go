package render_test

import (
	"image/color"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestUnlit_ShowsBaseColorByDefault(t *testing.T) {
	for baseColor, expected := range map[[3]float32]color.NRGBA{
		{1, 0, 0}:       rendertest.RGB(255, 0, 0),
		{1, 1, 1}:       rendertest.Gray(255),
		{0.2, 0.2, 0.2}: rendertest.Gray(124),
	} {
		model := newQuadModel(rendertest.NewUnlitMaterial(baseColor[0], baseColor[1], baseColor[2], 1))
		for _, sampleCount := range []int{1, 4, 16} {
			image := rendertest.PNG(t, model, frontView.With("output.antialias", sampleCount))
			image.Expect(t, center, center, expected, 0)
		}
	}
}

func TestUnlit_BypassesOnlyTheDefaultToneMap(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Quad(1, 2), whiteUnlit).At(-0.5, 0, 0),
		rendertest.NewPart(shape.Quad(1, 2), newEmissiveMaterial(1, 1, 1)).At(0.5, 0, 0),
	)
	for fields, expected := range map[string]uint8{
		``:                       255,
		`"tone_map": "neutral"`:  240,
		`"tone_map_unlit": true`: 240,
		`"tone_map": "neutral", "tone_map_unlit": false`: 255,
	} {
		view := frontView.With("lighting.environment.preset", "none").WithJSON(`{"lighting": {%s}}`, fields)
		image := rendertest.PNG(t, model, view)
		image.Expect(t, 10, center, rendertest.Gray(expected), 0)
		image.Expect(t, 50, center, rendertest.Gray(240), 0)
	}
}
