package pathtrace_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

// With all of the fill light, a wall has the radiance that it would have in the open, as with the rasterizer.
func TestPathTracer_FillLightEntersClosedRoom(t *testing.T) {
	for _, albedo := range []float32{0.2, 0.8} {
		wall := rendertest.NewMatteMaterial(albedo, albedo, albedo)
		wall.Specular = 0
		wall.DoubleSided = true
		model := rendertest.NewSingleMeshModel(shape.Box(16, 16, 20), wall)
		for _, test := range []struct {
			fields       []any
			expectedFill float64
		}{
			{fields: nil, expectedFill: 1},
			{fields: []any{"lighting.ambient_occlusion", 0}, expectedFill: 1},
			{fields: []any{"path_tracing.max_bounces", 1}, expectedFill: 1},
			{fields: []any{"lighting.fill_light", 0.5}, expectedFill: 0.5},
			{fields: []any{"lighting.fill_light", 0}, expectedFill: 0},
		} {
			view := furnaceView.With("path_tracing.samples", 8).With(test.fields...)
			actual := computeMean(rendertest.RenderRadiance(t, model, view), centerRect).X() / float64(albedo)
			description := fmt.Sprintf("the fill light at albedo %v with %v", albedo, test.fields)
			rendertest.ExpectNear(t, description, actual, test.expectedFill, 0.06)
		}
	}
}

func TestPathTracer_GroundShadowSoftnessWidensPenumbra(t *testing.T) {
	const height = 1.0
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(4, 4), whiteMatte).At(-2, height, 0),
		rendertest.NewPart(shape.Box(1e-3, height, 1e-3), whiteMatte).At(-4, height/2, 2),
	)
	// The camera is below the roof, whose edge is above the middle of the image.
	view := frontView.WithCamera(mgl64.Vec3{0, 0.9, 0}, mgl64.Vec3{}).WithSun(0, 90).
		With("lighting.sun.intensity", 1, "lighting.fill_light", 0)
	for _, softness := range []float64{0, 0.5, 1} {
		radiance := rendertest.RenderRadiance(t, model, view.With("lighting.ground_shadow.softness", softness))
		width := 0.0
		for x := centerRect.Min.X; x < centerRect.Max.X; x++ {
			alpha := computeMean(radiance, image.Rect(x, centerRect.Min.Y, x+1, centerRect.Max.Y)).W()
			if alpha > 0.1 && alpha < 0.9 {
				width += 2.0 / imageSide
			}
		}
		// An edge covers from 10% to 90% of a disk over 0.69 of its diameter.
		expected := 0.69 * 2 * height * 0.32 * softness
		rendertest.ExpectNear(t, fmt.Sprint("the penumbra's width at softness ", softness), width, expected, 0.08)
	}
}
