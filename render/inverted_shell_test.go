package render_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestInvertedShell_AdmitsLightOnlyForCameraOutside(t *testing.T) {
	room := shape.Box(4, 0.2, 4)
	slices.Reverse(room.Indices)
	room.Normals = nil
	const albedo = 0.5
	part := rendertest.NewPart(room, newLambertianMaterial(albedo))
	view := withEnvironment(topView, "uniform").With("lighting.fill_light", 0, "lighting.sun.elevation", 60).
		With("lighting.sun.intensity", math.Pi, "lighting.shadows", true)

	for _, mirror := range []float64{1, -1} {
		model := rendertest.NewModel(part.Transformed(mgl64.Scale3D(mirror, 1, 1)))
		for name, body := range map[string]rendertest.Request{
			"rasterized": view,
			"traced":     view.With("path_tracing.samples", 64),
		} {
			description := fmt.Sprintf("the %s floor at a scale of %v", name, mirror)
			outside := rendertest.RenderRadiance(t, model, body).Value(center, center).X()
			rendertest.ExpectNear(t, description, outside, albedo*(1+math.Sqrt(3)/2), 0.06)

			body = body.WithCamera(mgl64.Vec3{0, 0.05, 0.1}, mgl64.Vec3{0, -0.1, 0}).WithOrthographic(0.05)
			inside := rendertest.RenderRadiance(t, model, body).Value(center, center)
			rendertest.ExpectNear(t, description+" from inside", inside.X(), 0, 0.06)
			rendertest.ExpectNear(t, "the alpha of "+description, inside.W(), 1, 0.01)
		}
	}
}
