package xray_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/samples"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestAutomaticTarget_IsWholeObject(t *testing.T) {
	// The hidden backdrop and the scattered bolts each have a larger area than the cart.
	var bolts []scene.Primitive
	for index := range 16 {
		offset := mgl64.Translate3D(0.3*float64(index%4)-0.95, 0.3*float64(index/4)-0.95, -0.5)
		bolts = append(bolts, shape.Transform(shape.Box(0.11, 0.11, 0.9), offset))
	}
	model := rendertest.NewModel(
		newWall(),
		newPart("backdrop", shape.Quad(4, 4), blueMaterial).At(0, 0, -2),
		newPart("bolts", shape.Merge(bolts...), greenMaterial),
		newPart("body", shape.Box(0.4, 0.2, 0.3), greenMaterial).At(0.6, 0.6, 0),
		newPart("wheel", shape.Box(0.1, 0.1, 0.1), greenMaterial).At(0.6, 0.45, 0),
	)
	reparentNodes(model, shape.AddNode(model, scene.None, scene.NewNode("cart")), 3, 4)

	r := newFlatRequest(fields{"targets": nil})
	renderReport(t, model, r).expectTargets(t, "cart")
	rendertest.ExpectNear(t, "the area of the body and the wheel", sumRed(rendertest.PNG(t, model, r)), 225, 3)
}

func TestAutomaticTarget_ReplacesVisibleCharacterOnlyInStill(t *testing.T) {
	model := rendertest.NewModel(newLeftWall(), newPart("chest", shape.Box(0.4, 0.4, 0.4), blueMaterial).At(-0.5, 0, 0))
	rendertest.AddSkin(model, addSquare(model, "character", 0.5, 0))
	r := newRequest(fields{"targets": nil})
	renderReport(t, model, r).expectTargets(t, "chest")
	renderReport(t, model, r.With("views", []fields{{}, {}})).expectTargets(t, "character")
}

func TestChooseViewpoint_HidesTarget(t *testing.T) {
	// The wall is behind the chest in the default view.
	model := rendertest.NewModel(
		newPart("floor", shape.Box(8, 0.1, 8), blueMaterial),
		newPart("wall", shape.Box(6, 3, 0.1), blackMaterial).At(0, 1.5, -1),
		newPart("chest", shape.Box(1, 1, 1), greenMaterial).At(0, 0.55, 0),
	)
	for _, targets := range []any{nil, []string{"chest"}} {
		r := rendertest.NewRequest(64, 64).With("effects.xray.targets", targets)
		report := renderReport(t, model, r)
		report.expectTargets(t, "chest")
		rendertest.ExpectNear(t, "the hidden share", report.Effects.XRay.Targets[0].HiddenShare, 1, 0.1)
	}
	fromFront := rendertest.NewRequest(64, 64).With("effects.xray", fields{}, "camera.azimuth", 0)
	renderReport(t, model, fromFront).expectWarning(t, `other objects, such as "chest"`)
}

func TestChooseViewpoint_FindsGrazingViewAndAttachedPart(t *testing.T) {
	floor := newPart("floor", shape.Box(7, 0.1, 4), blueMaterial).At(0, -0.05, 0)
	for expected, parts := range map[string][]rendertest.Part{
		// Only a camera on the X axis sees one behind the other.
		"crate": {
			newPart("crate", shape.Box(1, 1, 1), greenMaterial).At(3, 0.5, 0),
			newPart("pillar", shape.Box(0.2, 6, 1.2), blackMaterial).At(-3, 3, 0),
		},
		// The ball is within the bounds of the chair, so they are one assembly, which nothing hides.
		"ball": {
			newPart("ball", shape.Sphere(0.5, 16), greenMaterial).At(0, 0.7, 0),
			newPart("chair", shape.Merge(
				shape.Box(2, 0.2, 2),
				shape.Transform(shape.Box(2, 2, 0.2), mgl64.Translate3D(0, 1, -0.9)),
			), blackMaterial).At(0, 0.1, 0),
		},
	} {
		model := rendertest.NewModel(append(parts, floor)...)
		renderReport(t, model, rendertest.NewRequest(64, 64).With(xrayPath, fields{})).expectTargets(t, expected)
	}
}

func TestWarning_ExplainsMissingHighlight(t *testing.T) {
	visible := rendertest.NewModel(newWall().At(0, 0, -4), newSphere())
	renderReport(t, visible, newRequest(nil)).expectWarning(t, `("target") are in plain view`)
	renderReport(t, rendertest.NewModel(newSphere()), newRequest(nil)).expectWarning(t, "are the whole scene")
	beforeScan := newRequest(fields{"reveal": "scanner"}).With("effects.scanner", fields{}, "time", 0)
	renderReport(t, newHiddenPlane(), beforeScan).expectWarning(t, "the scan has not reached them")

	frontAndBack := newRequest(nil).WithJSON(`{"views": [{}, {"camera": {"position": [0, 0, -5]}}]}`)
	backWall := newPart("wall", shape.Box(4, 4, 0.1), blackMaterial).At(0, 0, -2)
	hiddenFromBack := rendertest.NewModel(backWall, newSphere())
	if warnings := renderReport(t, hiddenFromBack, frontAndBack).Warnings; len(warnings) > 0 {
		t.Errorf("a target that one view hides has the warnings %q", warnings)
	}
}

func TestDim_HighlightHasContrastOnAnyBackground(t *testing.T) {
	r := newRequest(fields{"intensity": nil, "fill": nil, "outline_width": nil, "dim": nil}).WithSize(200, 200).
		With("lighting.bloom", nil, "lighting.tone_map", nil)
	for _, albedo := range [][3]float32{{1, 1, 1}, {1, 0, 0}, {1, 0.8, 0.4}, {0, 0, 0}} {
		wall := newWall()
		wall.Material = rendertest.NewUnlitMaterial(albedo[0], albedo[1], albedo[2], 1)
		result := rendertest.PNG(t, rendertest.NewModel(wall, newTarget(shape.Box(1, 1, 1))), r)

		// The offset is that of the contrast ratio of WCAG 2.
		getLuminance := func(x int) float64 {
			return result.Linear(x, 100).Dot(mgl64.Vec3{0.2126, 0.7152, 0.0722}) + 0.05
		}
		outline, surroundings := getLuminance(50), getLuminance(10)
		if fill := getLuminance(100); outline < 2*surroundings || outline < 3*fill {
			t.Errorf("on %v the luminances are %.2f (outline), %.2f (fill) and %.2f",
				albedo, outline, fill, surroundings)
		}
	}
}

func TestDim_LeavesStillWithoutHighlightUnchanged(t *testing.T) {
	model := rendertest.NewModel(newWall().At(0, 0, -4), newSphere())
	actual := rendertest.PNG(t, model, newRequest(fields{"dim": 1}))
	expectEqualImages(t, "the image", actual, rendertest.PNG(t, model, newPlainRequest()))
}

func TestXRay_HighlightsSomethingInEverySample(t *testing.T) {
	for _, name := range samples.Names() {
		r := rendertest.NewRequest(160, 90).WithStage("xray.hidden_mask").With("scene.sample", name, xrayPath, fields{})
		count, _ := rendertest.PNG(t, nil, r).Find(func(c color.NRGBA) bool { return c.R > 128 })
		if count < 20 {
			t.Errorf("%s has %d highlighted pixels", name, count)
		}
	}
}

func TestXRay_ScannerDoesNotDimHighlight(t *testing.T) {
	scan := fields{"origin": []int{0, 0, 5}, "range": 4, "line_width": 0, "icons": false}
	r := newFlatRequest(nil).With("effects.scanner", scan, "time", 2)
	rendertest.PNG(t, newHiddenPlane(), r).Expect(t, 50, 50, white, 0)
}
