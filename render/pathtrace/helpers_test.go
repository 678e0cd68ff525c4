package pathtrace_test

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
)

const imageSide = 32

var (
	// frontView shows x and y from -1 to 1. It has no light.
	frontView = rendertest.NewRequest(imageSide, imageSide).
			WithCamera(mgl64.Vec3{0, 0, 9}, mgl64.Vec3{}).WithOrthographic(2).
			With("lighting.environment.preset", "none", "lighting.tone_map", "none").
			With("path_tracing.samples", 32, "path_tracing.denoise", false)
	furnaceView = frontView.With("lighting.environment.preset", "uniform")
	centerRect  = image.Rect(8, 8, 24, 24)

	whiteMatte = rendertest.NewMatteMaterial(1, 1, 1)
)

// computeMean returns the mean straight color and the mean alpha in rect.
func computeMean(radiance rendertest.FloatImage, rect image.Rectangle) mgl64.Vec4 {
	var sum mgl64.Vec4
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			sum = sum.Add(radiance.Value(x, y))
		}
	}
	return sum.Mul(1 / float64(rect.Dx()*rect.Dy()))
}
