package diff

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestConvertToLab_MatchesReferenceColors(t *testing.T) {
	for pixel, expected := range map[[4]byte]mgl64.Vec3{
		{255, 255, 255, 255}: {100, 0, 0},
		{0, 0, 0, 255}:       {0, 0, 0},
		{255, 0, 0, 255}:     {53.24, 80.09, 67.20},
		{0, 0, 255, 255}:     {32.30, 79.19, -107.86},
		{}:                   {47.24, 0, 0}, // the background
	} {
		if actual := convertToLab(pixel); actual.Sub(expected).Len() > 0.1 {
			t.Errorf("convertToLab(%v) = %.2f, expected %.2f", pixel, actual, expected)
		}
	}
}

func TestSubtractColors_DiscountsChromaOfSaturatedColors(t *testing.T) {
	// Their CIELAB distance is mostly a difference in chroma, which CIE94 divides by about 7.
	if actual := subtractColors([4]byte{0, 0, 255, 255}, [4]byte{10, 10, 245, 255}).Len(); actual < 1 || actual > 2 {
		t.Errorf("difference = %.2f, expected 1 to 2", actual)
	}
}

func TestComputeScore_MeasuresWorstRegion(t *testing.T) {
	for size, expected := range map[int]float64{0: 0, 1: 100.0 / 256, 32: 100} {
		black, patched := image.NewRGBA(image.Rect(0, 0, 512, 256)), image.NewRGBA(image.Rect(0, 0, 512, 256))
		draw.Draw(black, black.Rect, image.NewUniform(color.Black), image.Point{}, draw.Src)
		copy(patched.Pix, black.Pix)
		draw.Draw(patched, image.Rect(300, 100, 300+size, 100+size), image.White, image.Point{}, draw.Src)

		if actual := compareImages(black, patched, subtractColors).computeScore(); math.Abs(actual-expected) > 0.01 {
			t.Errorf("white square of %d pixels: score = %.3f, expected %.3f", size, actual, expected)
		}
	}
}

func TestMergeCameras_ContainsBothSubjects(t *testing.T) {
	// At a field of view of 60 degrees, a camera frames a sphere whose radius is half of its distance.
	a := camera{Position: mgl64.Vec3{0, 0, 2}, FOV: 60}
	b := camera{Position: mgl64.Vec3{10, 0, 6}, Target: mgl64.Vec3{10, 0, 0}, FOV: 60}
	merged := mergeCameras(a, b)
	for _, original := range []camera{a, b} {
		radius := original.Position.Sub(original.Target).Len() / 2
		mergedRadius := merged.Position.Sub(merged.Target).Len() / 2
		if original.Target.Sub(merged.Target).Len()+radius > mergedRadius+1e-9 {
			t.Errorf("camera %+v does not contain the subject of %+v", merged, original)
		}
	}
	if actual := mergeCameras(a, a); actual != a {
		t.Errorf("merging a camera with itself = %+v, expected %+v", actual, a)
	}
}
