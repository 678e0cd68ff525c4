package render_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// In a uniform environment, a surface that absorbs nothing has the radiance of the environment.
func TestEnvironment_WhiteFurnace(t *testing.T) {
	view := furnaceView.With("lighting.environment.intensity", 0.5)
	for _, metallic := range []float32{0, 1} {
		for _, roughness := range []float32{0, 0.4, 1} {
			material := whiteMatte
			material.Metallic = metallic
			material.Roughness = roughness
			radiance := rendertest.RenderRadiance(t, rendertest.NewSingleMeshModel(shape.Sphere(1, 48), material), view)
			description := fmt.Sprint("the radiance at metallic ", metallic, " and roughness ", roughness)
			for x := center; x < imageSide-1; x += 6 {
				rendertest.ExpectNear(t, description, radiance.Value(x, center).X(), 0.5, 0.015)
			}
		}
	}
}

func TestEnvironment_FileOrientationAndRotation(t *testing.T) {
	// The environment is red where z > 0, and green elsewhere.
	hdr := []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n")
	for index := range 8 {
		half := byte(index % 4 / 2)
		hdr = append(hdr, 128*half, 128*(1-half), 0, 129)
	}
	mirror := scene.NewMaterial("")
	mirror.Roughness = 0
	files := rendertest.Files{"scene": rendertest.NewSingleMeshModel(shape.Quad(1, 1), mirror), "sky": hdr}
	view := frontView.With("output.background", "environment", "lighting.environment.file", "sky")
	view = view.With("lighting.tone_map", "none")

	red, green := rendertest.RGB(255, 0, 0), rendertest.RGB(0, 255, 0)
	for rotation, expected := range map[int]struct{ reflection, background color.NRGBA }{
		0:   {reflection: red, background: green},
		180: {reflection: green, background: red},
	} {
		image := rendertest.RenderImage(t, files, view.With("lighting.environment.rotation", rotation))
		image.Expect(t, center, center, expected.reflection, 6)
		image.Expect(t, 2, 2, expected.background, 6)
	}
}

func TestSun_CosineLawWithoutSelfShadowing(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(8, 8), rendertest.NewMatteMaterial(0.5, 0.5, 0.5)),
		rendertest.NewPart(shape.Box(1, 1, 1), whiteMatte).At(0, -3, 0),
	)
	for _, elevation := range []float64{5, 10, 30, 60, 90} {
		image := rendertest.PNG(t, model, withOnlySun(topView, 37, elevation))
		expected := 0.5 * math.Sin(mgl64.DegToRad(elevation))
		rendertest.ExpectNear(
			t,
			fmt.Sprint("the radiance at ", elevation),
			image.Linear(center, center).X(),
			expected,
			0.02,
		)
		if count, _ := image.Find(func(c color.NRGBA) bool { return c != image.Pixel(center, center) }); count > 0 {
			t.Errorf("elevation %v: %d pixels differ from the middle one", elevation, count)
		}
	}
}

func TestShadow_LengthAndContact(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(8, 8), whiteMatte),
		rendertest.NewPart(shape.Box(1, 1, 1), whiteMatte).At(0, 0.5, 0),
	)
	for elevation, length := range map[float64]float64{45: 1, 30: math.Sqrt(3)} {
		image := rendertest.PNG(t, model, withOnlySun(topView, 90, elevation))
		_, shadow := image.Find(func(c color.NRGBA) bool { return c.R < 128 })
		if shadow.Max.X != 28 || math.Abs(float64(shadow.Dx())-8*length) > 1 || shadow.Dy() != 8 {
			t.Errorf("elevation %v: the shadow covers %v", elevation, shadow)
		}
	}
	unshadowedView := topView.WithSun(90, 45).With("lighting.shadows", false, "lighting.ambient_occlusion", 0)
	unshadowed := rendertest.PNG(t, model, unshadowedView)
	unshadowed.Expect(t, 24, center, unshadowed.Pixel(40, center), 0)
}

// One map over the whole ground would have texels as wide as the post.
func TestShadow_NearCascadeInLargeScene(t *testing.T) {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Plane(400, 400), whiteMatte),
		rendertest.NewPart(shape.Box(0.25, 2, 0.25), whiteMatte).At(1, 1, 0),
		rendertest.NewPart(shape.Box(1, 30, 1), whiteMatte).At(150, 15, 150),
	)
	view := withOnlySun(defaultView.WithCamera(mgl64.Vec3{0, 3, 0.01}, mgl64.Vec3{}), 90, 45)
	radiance := rendertest.RenderRadiance(t, model, view)
	rendertest.ExpectNear(t, "the radiance in the shadow", radiance.Value(center, center).X(), 0, 0.1)
	rendertest.ExpectNear(t, "the radiance beside the shadow", radiance.Value(center, 44).X(), 0.707, 0.05)
}

func TestGroundShadow_IsBlackWithSoftAlpha(t *testing.T) {
	model := rendertest.NewSingleMeshModel(shape.Sphere(1, 32), whiteMatte)
	image := rendertest.PNG(t, model, topView.WithSun(90, 45).With("lighting.ground_shadow", true))
	shadowed, lit, corner := image.Pixel(21, center), image.Pixel(42, center), image.Pixel(0, 0)
	if shadowed.R != 0 || shadowed.A < 50 || shadowed.A > 200 || lit.A >= shadowed.A/2 || corner.A != 0 {
		t.Errorf("%v away from the sun, %v towards it, %v in the corner", shadowed, lit, corner)
	}
}

// newLitQuadModel returns a quad with a white light 2 units in front of it.
func newLitQuadModel(material scene.Material, light scene.Light) *scene.Model {
	model, node := newQuadModel(material), scene.NewNode("light")
	light.Color = mgl64.Vec3{1, 1, 1}
	model.Lights = append(model.Lights, light)
	node.Light = 0
	node.Translation = mgl64.Vec3{0, 0, 2}
	shape.AddNode(model, scene.None, node)
	return model
}

func TestPunctualLight_Falloff(t *testing.T) {
	for name, test := range map[string]struct {
		light        scene.Light
		center, edge float64 // the illuminance on the light's axis, and 1 unit to the side
	}{
		"directional": {light: scene.Light{Kind: scene.Directional, Intensity: 1}, center: 1, edge: 1},
		"point":       {light: scene.Light{Kind: scene.Point, Intensity: 4}, center: 1, edge: 0.8 * 2 / math.Sqrt(5)},
		"range": {
			light:  scene.Light{Kind: scene.Point, Intensity: 4, Range: 2.2},
			center: 1 - math.Pow(2/2.2, 4),
		},
		"spot": {light: scene.Light{Kind: scene.Spot, Intensity: 4, InnerCone: 0.1, OuterCone: 0.3}, center: 1},
	} {
		radiance := rendertest.RenderRadiance(t, newLitQuadModel(whiteMatte, test.light), unlitView)
		rendertest.ExpectNear(t, name+" at the center", radiance.Value(center, center).X(), test.center/math.Pi, 0.015)
		rendertest.ExpectNear(t, name+" at the edge", radiance.Value(imageSide-1, center).X(), test.edge/math.Pi, 0.015)
	}
}

func TestPunctualLight_PhysicalUnitsAreScaledByDefault(t *testing.T) {
	lights := []scene.Light{{Kind: scene.Directional, Intensity: 2000}, {Kind: scene.Point, Intensity: 8000}}
	for _, light := range lights {
		model := newLitQuadModel(rendertest.NewMatteMaterial(0.5, 0.5, 0.5), light)
		for fields, illuminance := range map[string]float64{
			``:                   math.Pi,
			`"lights": 0.001`:    2,
			`"exposure": 0.0005`: 1,
			`"lights": 0`:        0,
		} {
			actual := rendertest.PNG(t, model, unlitView.WithJSON(`{"lighting": {%s}}`, fields)).Linear(center, center)
			rendertest.ExpectNear(t, "the radiance with {"+fields+"}", actual.X(), 0.5*illuminance/math.Pi, 0.015)
		}
	}
}

func TestFog_FollowsBeersLaw(t *testing.T) {
	// The quad is 9 units from the camera, and has a diagonal of 10.
	model := rendertest.NewSingleMeshModel(shape.Quad(6, 8), rendertest.NewUnlitMaterial(0, 0, 0, 1))
	radiance := rendertest.RenderRadiance(t, model, furnaceView.With("lighting.haze", 1))
	rendertest.ExpectNear(t, "the scattered radiance", radiance.Value(center, center).X(), 1-math.Exp(-0.9), 0.01)
}
