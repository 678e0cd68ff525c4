package engine_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var redCube = rendertest.NewPart(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(1, 0, 0, 1))

func isRed(c color.NRGBA) bool { return c.A > 128 && c.R > 150 && max(c.G, c.B) < 100 }

func reverseWinding(primitive scene.Primitive) scene.Primitive {
	slices.Reverse(primitive.Indices)
	return primitive
}

func TestFraming_DrawsBackdropsWithoutFramingThem(t *testing.T) {
	_, expected := rendertest.PNG(t, rendertest.NewModel(redCube), thumbnail).Find(isRed)
	for _, test := range []struct {
		backdrop rendertest.Part
		kind     scene.BackdropKind
	}{
		{backdrop: rendertest.NewPart(shape.Plane(1e3, 1e3), whiteUnlit).At(0, -0.5, 0), kind: scene.Ground},
		{backdrop: rendertest.NewPart(reverseWinding(shape.Sphere(2e5, 16)), whiteUnlit), kind: scene.Enclosure},
		{backdrop: rendertest.NewPart(reverseWinding(shape.Sphere(200, 16)), whiteUnlit), kind: scene.Enclosure},
	} {
		model := rendertest.NewModel(redCube, test.backdrop)
		actual := rendertest.PNG(t, model, thumbnail)
		if _, bounds := actual.Find(isRed); !expected.Inset(1).In(bounds) || !bounds.In(expected.Inset(-1)) {
			t.Errorf("%s: the cube covers %v, expected %v", test.kind, bounds, expected)
		}
		if corner := actual.Pixel(0, 95); corner.A != 255 {
			t.Errorf("%s: the corner is %v, expected the backdrop", test.kind, corner)
		}

		report := rendertest.JSON[engine.Report](t, rendertest.Scene(model), reportRequest)
		backdrops := []engine.BackdropReport{{Object: 1, Name: "part 1", Kind: test.kind}}
		if !slices.Equal(report.Backdrops, backdrops) || report.SubjectBounds != report.Objects[0].Bounds {
			t.Errorf("%s: backdrops %v, subject bounds %v", test.kind, report.Backdrops, report.SubjectBounds)
		}
	}
}

func TestShadows_DoNotDependOnBackdrops(t *testing.T) {
	matte := rendertest.NewMatteMaterial(0.5, 0.5, 0.5)
	cube, sky := rendertest.NewPart(shape.Box(1, 1, 1), matte), reverseWinding(shape.Sphere(900, 16))
	newGround := func(side float64) rendertest.Part {
		return rendertest.NewPart(shape.Plane(side, side), matte).At(0, -0.5, 0)
	}
	body := thumbnail.WithSun(120, 40).With("camera.margin", 0.25, "camera.elevation", 50).
		With("lighting.environment.preset", "none", "lighting.sun.intensity", 3)
	expected := rendertest.PNG(t, rendertest.NewModel(cube, newGround(20)), body)
	actual := rendertest.PNG(t, rendertest.NewModel(cube, newGround(1000), rendertest.NewPart(sky, whiteUnlit)), body)
	unshadowed := rendertest.PNG(t, rendertest.NewModel(cube, newGround(20)), body.With("lighting.shadows", false))
	shadowArea := expected.Differing(unshadowed, 16)
	if count := actual.Differing(expected, 16); shadowArea < 200 || count > shadowArea/20 {
		t.Errorf("%d pixels differ, and the shadow covers %d", count, shadowArea)
	}
}

func TestFraming_IgnoresTransparentMesh(t *testing.T) {
	ghost := rendertest.NewPart(shape.Box(40, 40, 40), rendertest.NewUnlitMaterial(1, 1, 1, 0)).At(100, 0, 0)
	expected := rendertest.PNG(t, rendertest.NewModel(redCube), thumbnail)
	if count := rendertest.PNG(t, rendertest.NewModel(redCube, ghost), thumbnail).Differing(expected, 1); count > 4 {
		t.Errorf("%d pixels differ from the image of the cube", count)
	}
}

func TestFraming_CentersImageOfSubject(t *testing.T) {
	for _, primitive := range []scene.Primitive{shape.Plane(2, 2), shape.Box(1, 6, 3), shape.Torus(1, 0.2, 32)} {
		for _, fov := range []float64{30, 70} {
			body := rendertest.NewRequest(256, 256).With("camera.elevation", 20, "camera.fov", fov)
			bounds := rendertest.PNG(t, rendertest.NewSingleMeshModel(primitive, whiteUnlit), body).CoveredBounds()
			center := bounds.Min.Add(bounds.Max).Div(2)
			if !center.In(image.Rect(126, 126, 131, 131)) || max(bounds.Dx(), bounds.Dy()) < 229 {
				t.Errorf("fov %v: the subject covers %v", fov, bounds)
			}
		}
	}
}

func TestCamera_DefaultFOVDependsOnPositioning(t *testing.T) {
	for camera, expected := range map[string]float64{`{}`: 30, `{"distance": 5}`: 45, `{"position": [0, 0, 5]}`: 45} {
		body := reportRequest.WithJSON(`{"camera": %s}`, camera)
		report := rendertest.JSON[engine.Report](t, rendertest.Scene(rendertest.NewModel(redCube)), body)
		if report.Camera.FOV != expected || *report.Request.Camera.FOV != expected {
			t.Errorf("%s: the field of view is %v, expected %v", camera, report.Camera.FOV, expected)
		}
	}
}

func TestRender_BlankImageWarningNamesCause(t *testing.T) {
	quad := rendertest.NewSingleMeshModel(reverseWinding(shape.Quad(1, 1)), whiteUnlit)
	cube := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), rendertest.NewMatteMaterial(1, 1, 1))
	transparent := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(1, 1, 1, 0))
	masked := rendertest.NewSingleMeshModel(shape.Quad(1, 1), whiteUnlit)
	masked.Materials[0].AlphaMode = scene.Mask
	rendertest.AddSolidTexture(masked, scene.BaseColorMap, 2, 2, color.NRGBA{})
	distantPair := rendertest.NewModel(redCube, redCube.At(5e4, 0, 0))
	lookingAway := thumbnail.WithCamera(mgl64.Vec3{0, 0, 5}, mgl64.Vec3{0, 0, 9})
	video := lookingAway.With("output.format", "webm", "output.duration", 0.1)
	onBlack := thumbnail.With("output.background", "#000000")

	for _, test := range []struct {
		model    *scene.Model
		body     rendertest.Request
		expected string // "" if the image is not blank
	}{
		{model: quad, body: thumbnail},
		{model: cube, body: thumbnail.With("output.format", "jpeg")},
		{model: quad, body: thumbnail.With("camera.azimuth", 0), expected: "single-sided"},
		{model: quad, body: thumbnail.WithJSON(`{"views": [{}, {"camera": {"azimuth": 0}}]}`), expected: "views[1]"},
		{model: quad, body: thumbnail.With("camera.azimuth", 0, "output.background", "environment"), expected: "backs"},
		{model: cube, body: lookingAway.With("output.format", "json"), expected: "does not look at"},
		{model: cube, body: lookingAway, expected: "does not look at"},
		{model: cube, body: video, expected: "does not look at"},
		{model: cube, body: lookingAway.WithJSON(`{"effects": {"obra_dinn": {}}}`), expected: "does not look at"},
		{model: cube, body: onBlack.With("lighting.environment.preset", "none"), expected: "no light"},
		{model: transparent, body: thumbnail.With("output.format", "jpeg"), expected: "are transparent"},
		{model: masked, body: thumbnail.With("output.format", "webp"), expected: "alpha of their textures"},
		{model: distantPair, body: thumbnail, expected: "smaller than a pixel"},
	} {
		warnings := strings.Join(rendertest.Render(t, rendertest.Scene(test.model), test.body).Warnings, "\n")
		if !strings.Contains(warnings, test.expected) || (test.expected == "") != (warnings == "") {
			t.Errorf("%v: the warnings are %q, expected %q", test.body, warnings, test.expected)
		}
	}
}
