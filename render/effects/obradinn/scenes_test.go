package obradinn_test

import (
	"image"
	"image/color"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestObraDinn_ShipSample(t *testing.T) {
	body := baseRequest.With("scene.sample", "ship").WithSize(640, 360)
	rendertest.PNG(t, nil, body).ExpectGolden(t, "ship", 40, 0.01)
}

func TestGlow_XRayIsVisibleInSunlightAndShadow(t *testing.T) {
	model := newWallModel(newWhitePart(shape.Quad(1, 1)).At(0, 0, -1))
	body := frontView.With("effects.xray.targets", []string{"part 1"}, "effects.xray.material", "flat")
	for azimuth, wallTone := range map[float64]float64{0: 1, 170: 0} {
		im := rendertest.PNG(t, model, body.WithSun(azimuth, 0))
		rendertest.ExpectNear(t, "the target's tone", measureFraction(im, imageRect.Inset(32), light), 1, 0.1)
		rendertest.ExpectNear(t, "the border's tone", measureFraction(im, image.Rect(30, 32, 32, 96), light), 0, 0)
		wall := image.Rect(0, 0, 18, imageSide)
		rendertest.ExpectNear(t, "the wall's tone", measureFraction(im, wall, light), wallTone, 0)
	}
}

func TestGlow_ScannerIsVisibleInSunlightAndShadow(t *testing.T) {
	floor := newWhiteModel(shape.Plane(10, 10))
	for elevation, contrastColor := range map[float64]color.NRGBA{90: dark, -10: light} {
		body := topView.WithSun(0, elevation)
		without := measureFraction(rendertest.PNG(t, floor, body), imageRect, contrastColor)
		scanned := rendertest.PNG(t, floor, body.With("effects.scanner.icons", false))
		with := measureFraction(scanned, imageRect, contrastColor)
		if without > 0 || with < 0.02 || with > 0.8 {
			t.Errorf("sun at %v: %.3f of the floor contrasts with the scanner, and %.3f without",
				elevation, with, without)
		}
	}
}
