package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func TestBackground_GradientInterpolatesInSRGB(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(0.1, 0.1), whiteUnlit)
	view := frontView.With("output.background", "#c80000", "output.background_gradient.color", "#0000c8")

	vertical := rendertest.PNG(t, model, view)
	vertical.Expect(t, 5, 0, rendertest.RGB(198, 0, 2), 1)
	vertical.Expect(t, 5, center, rendertest.RGB(98, 0, 102), 1)
	vertical.Expect(t, center, center, rendertest.Gray(255), 0)

	radial := rendertest.PNG(t, model, view.With("output.background_gradient.shape", "radial"))
	radial.Expect(t, center+2, center, rendertest.RGB(198, 0, 2), 2)
	radial.Expect(t, 0, 0, rendertest.RGB(0, 0, 200), 1)
}

func TestBackground_BlurReducesContrast(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Quad(0.01, 0.01), whiteUnlit)
	view := defaultView.WithCamera(mgl64.Vec3{0, 0, 9}, mgl64.Vec3{}).With("camera.fov", 60)
	getMaxStep := func(view rendertest.Request) float64 {
		image, maxStep := rendertest.PNG(t, model, view), 0.0
		for x := 1; x < imageSide; x++ {
			maxStep = max(maxStep, image.Linear(x, 20).Sub(image.Linear(x-1, 20)).Len())
		}
		return maxStep
	}
	sharp := getMaxStep(view.With("output.background", "environment"))
	blurred := getMaxStep(view.With("output.background_blur", 0.8))
	if blurred == 0 || blurred > sharp/3 {
		t.Errorf("the largest step between pixels is %.3f with blur, and %.3f without", blurred, sharp)
	}
}

func TestGroundShadow_OpacitySoftnessAndContact(t *testing.T) {
	// The quad faces down, so the camera sees the ground through it. The small box defines the height of the ground.
	getAlpha := func(height float64, x int, groundShadowJSON string) float64 {
		model := rendertest.NewModel(
			rendertest.NewPart(shape.Plane(2, 2), whiteMatte).
				Transformed(mgl64.Translate3D(0, height, 0).Mul4(mgl64.Scale3D(1, -1, 1))),
			rendertest.NewPart(shape.Box(0.1, 2, 0.1), whiteMatte).At(0, 1, 1.5),
		)
		view := topView.WithSun(0, 90).WithJSON(`{"lighting": {"ground_shadow": %s}}`, groundShadowJSON)
		return float64(rendertest.PNG(t, model, view).Pixel(x, center).A) / 255
	}

	full := getAlpha(1.5, center, `true`)
	rendertest.ExpectNear(t, "the alpha of an empty object", getAlpha(1.5, center, `{}`), full, 0)
	rendertest.ExpectNear(t, "the alpha at opacity 0.5", getAlpha(1.5, center, `{"opacity": 0.5}`), full/2, 0.01)
	rendertest.ExpectNear(t, "the alpha when disabled", getAlpha(1.5, center, `{"enabled": false}`), 0, 0)
	if contact := getAlpha(0, center, `true`); contact < 0.9 || full > 0.7 {
		t.Errorf("the alpha is %.2f at the contact, and %.2f below a raised surface", contact, full)
	}
	hard, soft := getAlpha(1.5, center+11, `{"softness": 0}`), getAlpha(1.5, center+11, `{"softness": 1}`)
	if hard >= soft {
		t.Errorf("the alpha beside the shadow is %.2f at softness 0, and %.2f at 1", hard, soft)
	}
}
