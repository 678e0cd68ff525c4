package xray_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/xray"
	"glimpse/scene/shape"
)

func TestFresnel_Sphere(t *testing.T) {
	// The blue wall shows the alpha, which is the Fresnel term. Red shows the emission, which is its square.
	wall := newPart("wall", shape.Quad(4, 4), blueMaterial).At(0, 0, 2)
	model := rendertest.NewModel(wall, newTarget(shape.Sphere(1, 128)))
	result := rendertest.PNG(t, model, newRequest(nil).WithOrthographic(2.01).WithSize(201, 201))
	for radius, fresnel := range map[int]float64{0: 0, 60: 0.04, 80: 0.16, 96: 0.518} {
		c := result.Linear(100+radius, 100)
		rendertest.ExpectNear(t, fmt.Sprint("alpha at ", radius), 1-c.Z(), fresnel, 2.0/255)
		rendertest.ExpectNear(t, fmt.Sprint("red at ", radius), c.X(), fresnel*fresnel, 2.0/255)
	}
}

func TestFresnel_Plane(t *testing.T) {
	target := newTarget(shape.Quad(2, 1))
	target.Material.DoubleSided = true
	cases := []struct{ degrees, power, fresnel float64 }{
		{degrees: 0, power: 2, fresnel: 0},
		{degrees: 60, power: 2, fresnel: 0.25},
		{degrees: 60, power: 1, fresnel: 0.5},
		{degrees: 180, power: 2, fresnel: 0},
		{degrees: 240, power: 2, fresnel: 0.25},
	}
	for _, test := range cases {
		model := rendertest.NewModel(newWall(), target.Transformed(mgl64.HomogRotate3DY(mgl64.DegToRad(test.degrees))))
		result := rendertest.PNG(t, model, newRequest(fields{"fresnel_power": test.power, "intensity": 4}))
		expected := 4 * test.fresnel * test.fresnel
		for _, x := range []int{30, 50, 70} {
			rendertest.ExpectNear(t, fmt.Sprintf("red of %+v", test), result.Linear(x, 50).X(), expected, 2.0/255)
		}
	}
}

func TestFresnel_IgnoresNormalsPerpendicularToFace(t *testing.T) {
	quad := shape.Quad(1, 1)
	quad.Normals = shape.Plane(1, 1).Normals
	result := rendertest.PNG(t, rendertest.NewModel(newWall(), newTarget(quad)), newRequest(nil))
	rendertest.ExpectNear(t, "the emission of a plane that faces the camera", sumRed(result), 0, 0)
}

func TestOutline_SurroundsFill(t *testing.T) {
	const fill = 0.12
	model := rendertest.NewModel(newLeftWall(), newTarget(shape.Box(1, 0.5, 1)))
	for _, width := range []int{1, 3, 8} {
		result := rendertest.PNG(t, model, newRequest(fields{"fill": fill, "outline_width": width}).WithSize(400, 720))
		expectRed := func(x, y int, expected float64) {
			t.Helper()
			rendertest.ExpectNear(t, fmt.Sprint("red at width ", width), result.Linear(x, y).X(), expected, 2.0/255)
		}
		// The box spans x from 20 to 380 and y from 270 to 450. The wall ends at x = 200.
		expectRed(19, 360, 0)
		expectRed(20, 360, 1)
		expectRed(19+width, 360, 1)
		expectRed(20+width, 360, fill)
		expectRed(100, 269+width, 1)
		expectRed(100, 270+width, fill)
		expectRed(199, 360, fill)
		expectRed(199, 270, 1)
		expectRed(200, 270, 0)
		expectRed(379, 360, 0)
	}
}

func TestOutline_HasConstantWidthScaledToImageHeight(t *testing.T) {
	const ringArea = math.Pi * (144*144 - 140*140)
	disk := newTarget(shape.Lathe(96, mgl64.Vec2{0, 0}, mgl64.Vec2{0.8, 0})).
		Transformed(mgl64.HomogRotate3DX(math.Pi / 2))
	r := newRequest(fields{"outline_width": 8}).WithSize(360, 360)
	result := rendertest.PNG(t, rendertest.NewModel(newWall(), disk), r)
	rendertest.ExpectNear(t, "the outline's area", sumRed(result), ringArea, 0.05*ringArea)
}

func TestXRay_DefaultHighlightColor(t *testing.T) {
	r := newRequest(fields{"intensity": nil, "fill": nil, "outline_width": nil}).WithSize(200, 200).
		With("lighting.bloom", nil, "lighting.tone_map", nil)
	result := rendertest.PNG(t, rendertest.NewModel(newWall(), newTarget(shape.Sphere(0.5, 64))), r)
	if rim := result.Pixel(50, 100); rim.R < 250 || rim.G < 190 || rim.B < 120 {
		t.Errorf("the rim is %v, expected cream", rim)
	}
	if halo := result.Pixel(45, 100); halo.R < 60 || halo.G > halo.R/3 {
		t.Errorf("the halo is %v, expected red", halo)
	}
}

func TestXRay_Stages(t *testing.T) {
	wall := newPart("wall", shape.Quad(2, 4), blueMaterial).At(-1, 0, 2)
	model, r := rendertest.NewModel(wall, newSphere()), newFlatRequest(fields{"color": "#00ff00"})
	mask := rendertest.PNG(t, model, r.WithStage("xray.hidden_mask"))
	highlight := rendertest.PNG(t, model, r.WithStage("xray.highlight"))
	noise := rendertest.PNG(t, model, r.WithStage("xray.noise"))

	mask.Expect(t, 30, 50, white, 0)
	highlight.Expect(t, 30, 50, green, 0)
	rendertest.ExpectNear(t, "the noise", noise.Linear(30, 50).Y(), 0.4375, 0.4)
	for _, result := range []rendertest.Image{mask, highlight, noise} {
		result.Expect(t, 2, 2, black, 0)
		result.Expect(t, 70, 50, black, 0)
	}

	r = r.WithStage("xray.occluder_depth")
	depth := rendertest.PNG(t, model, r)
	depth.Expect(t, 30, 50, rendertest.Gray(1), 0) // the wall is the nearest surface
	depth.Expect(t, 70, 50, black, 0)
	backdrop := newPart("backdrop", shape.Quad(4, 4), blueMaterial).At(0, 0, -2)
	rendertest.PNG(t, rendertest.NewModel(wall, newSphere(), backdrop), r).Expect(t, 70, 50, white, 1)
}

func TestXRay_StagesAreIndependentOfOtherOutputs(t *testing.T) {
	r := newLavaRequest(fields{"layers": "all", "outline_width": 2})
	rendertest.ExpectIndependentStages(t, newHalfHiddenSphere(), r, "xray", xray.Stages)
}
