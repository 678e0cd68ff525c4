package render_test

import (
	"math"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestBlending_AlphaIncludesLayersBeyondThePeeledOnes(t *testing.T) {
	for _, test := range []struct {
		nearAlpha, farAlpha float32
		farCount            int
	}{
		{nearAlpha: 0.02, farAlpha: 0.02, farCount: 20},
		{nearAlpha: 0, farAlpha: 0.3, farCount: 3},
	} {
		const nearCount = 40
		var parts []rendertest.Part
		transmittance := 1.0
		for index := range nearCount + test.farCount {
			alpha := test.nearAlpha
			if index >= nearCount {
				alpha = test.farAlpha
			}
			transmittance *= 1 - float64(alpha)
			material := rendertest.NewUnlitMaterial(0, 1, 0, alpha)
			parts = append(parts, rendertest.NewPart(shape.Quad(4, 4), material).At(0, 0, -0.01*float64(index)))
		}

		body := rendertest.NewRequest(16, 16).With("camera.azimuth", 0, "camera.elevation", 0).
			With("lighting.tone_map", "none")
		expected := rendertest.RGBA(0, 255, 0, uint8(math.Round(255*(1-transmittance))))
		rendertest.PNG(t, rendertest.NewModel(parts...), body).Expect(t, 8, 8, expected, 2)
	}
}

func TestAOV_InvisibleSurfaceHidesNothing(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Quad(1, 1), rendertest.NewUnlitMaterial(1, 1, 1, 1)),
		rendertest.NewPart(shape.Quad(1, 1), rendertest.NewUnlitMaterial(1, 1, 1, 0)).At(0, 0, 0.1),
	)
	body := rendertest.NewRequest(16, 16).With("camera.azimuth", 0, "camera.elevation", 0).WithStage("ids")
	rendertest.PNG(t, model, body).Expect(t, 8, 8, rendertest.RGB(0, 0, 1), 0)
}
