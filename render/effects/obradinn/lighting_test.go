package obradinn_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// boxShadowRect is inside the shadow of newBoxOnFloorModel in topView, with the sun at 90 and 30 degrees.
var boxShadowRect = image.Rect(30, 57, 54, 71)

func TestShadows_LengthAndContact(t *testing.T) {
	for elevation, length := range map[float64]float64{45: 1, 30: 1.732} {
		mask := renderStage(t, newBoxOnFloorModel(), topView.WithSun(90, elevation), "shadow")
		_, bounds := findColor(mask, white)
		if math.Abs(float64(bounds.Dx())-16*length) > 1 || bounds.Max.X != imageSide/2-8 {
			t.Errorf("%v degrees: the shadow's bounds are %v", elevation, bounds)
		}
		if colors := countColors(mask); len(colors) != 2 {
			t.Errorf("%v degrees: the mask has %d colors, expected 2", elevation, len(colors))
		}
	}
}

func TestShadows_NoAcneOnPlane(t *testing.T) {
	plane := newWhiteModel(shape.Plane(10, 10))
	for elevation := 10.0; elevation <= 90; elevation += 16 {
		for _, size := range []int{256, 2048} {
			mask := renderStage(t, plane, topView.WithSun(37, elevation).With(prefix+"shadow_map_size", size), "shadow")
			if fraction := measureFraction(mask, imageRect, black); fraction < 1 {
				t.Errorf("%v degrees, map size %d: only %.4f of the plane is sunlit", elevation, size, fraction)
			}
		}
	}
}

func TestShadows_Styles(t *testing.T) {
	body := withUniformTone(topView, 1).WithSun(90, 30).With(prefix+"ambient", 0.3)
	for _, test := range []struct {
		body     rendertest.Request
		expected float64
	}{
		{body: body.With(prefix+"shadow_style", "solid"), expected: 0},
		{body: body.With(prefix+"shadow_style", "dithered"), expected: 0.3},
		{body: body.With(prefix+"shadow_style", "off"), expected: 0.8},
		{body: body.With("lighting.shadows", false), expected: 0.8},
	} {
		actual := measureFraction(rendertest.PNG(t, newBoxOnFloorModel(), test.body), boxShadowRect, light)
		rendertest.ExpectNear(t, "the shadow's tone for "+test.body.String(), actual, test.expected, test.expected/4)
	}
}

func TestStages_LitWall(t *testing.T) {
	const radiance = 0.302 // 0.5 * (0.1 + cos 60) + 0.2 * cos^32 30
	model := rendertest.NewSingleMeshModel(shape.Quad(2, 2), newGrayMaterial(0.5))
	body := frontView.WithSun(60, 0).WithJSON(`{"effects": {"obra_dinn": {
		"ambient": 0.1, "albedo_influence": 1, "gain": 2, "gamma": 1.5, "contrast": 1.3}}}`)
	for stage, expected := range map[string]float64{
		"diffuse":     0.5,
		"blinn_phong": radiance,
		"lit":         radiance,
		"luminance":   0.5 + 1.3*(math.Pow(2*radiance, 1/1.5)-0.5),
	} {
		rendertest.ExpectNear(t, stage, renderStage(t, model, body, stage).Linear(40, 40).X(), expected, 2.0/255)
	}

	renderStage(t, model, body, "normals").Expect(t, 40, 40, rendertest.RGB(128, 128, 255), 1)
	positions := renderStage(t, model, body, "positions")
	positions.Expect(t, 32, 32, rendertest.RGB(64, 191, positions.Pixel(32, 32).B), 2) // the bounds have no depth
}

func TestStages_Shadow(t *testing.T) {
	model := newBoxOnFloorModel()
	body := topView.WithSun(90, 30).With(prefix+"specular", 0, prefix+"gain", 4)
	for stage, expected := range map[string]float64{"blinn_phong": 0.6, "lit": 0.1} {
		actual := renderStage(t, model, body, stage).Linear(40, imageSide/2).X()
		rendertest.ExpectNear(t, stage, actual, expected, 2.0/255)
	}
	if tone := measureFraction(renderStage(t, model, body, "dither"), boxShadowRect, light); tone < 0.3 {
		t.Errorf("the tone under a solid shadow is %.2f, expected at least 0.3", tone)
	}

	// The map covers only the subject, which a much larger floor would not be a part of.
	model = rendertest.NewModel(newWhitePart(shape.Plane(2, 2)), newWhitePart(shape.Box(1, 1, 1)).At(0, 0.5, 0))
	depths := renderStage(t, model, topView.WithSun(0, 90), "shadow_map")
	box, floor := depths.Pixel(imageSide/2, imageSide/2).R, depths.Pixel(20, 20).R
	if floor == 0 || box <= floor || depths.Pixel(0, 0) != black {
		t.Errorf("the shadow map has the box at %d, the floor at %d and the margin at %v",
			box, floor, depths.Pixel(0, 0))
	}
}

func TestLighting_BaseColorAndEmissiveTextures(t *testing.T) {
	orange := rendertest.RGB(255, 128, 0)
	lamp := newGrayMaterial(0)
	lamp.Emissive = mgl32.Vec3{1, 1, 1}
	lamp.Textures[scene.EmissiveMap] = scene.NewTexture(0)
	model := rendertest.NewModel(
		newWhitePart(shape.Quad(1, 2)).At(-0.5, 0, 0),
		rendertest.NewPart(shape.Quad(1, 2), lamp).At(0.5, 0, 0),
	)
	rendertest.AddSolidTexture(model, scene.BaseColorMap, 1, 1, orange)

	backlit := frontView.WithSun(180, 10).With(prefix+"gain", 4, prefix+"albedo_influence", 1)
	renderStage(t, model, backlit, "diffuse").Expect(t, 30, 30, orange, 1)
	renderStage(t, model, backlit, "lit").Expect(t, 90, 30, orange, 1)
	im := rendertest.PNG(t, model, backlit)
	rendertest.ExpectNear(t, "the shadow's tone", measureFraction(im, image.Rect(4, 4, 60, 124), light), 0, 0)
	rendertest.ExpectNear(t, "the lamp's tone", measureFraction(im, image.Rect(68, 4, 124, 124), light), 1, 0)
}

func TestLighting_FillAndFalloff(t *testing.T) {
	// The wall is edge-on to the sun, so it receives a quarter of the fill light. The center is on the wall, at the
	// center of pixel 16,63.
	body := frontView.WithSun(0, 90).WithJSON(`{"effects": {"obra_dinn": {"ambient": 0.2, "fill": 0.8,
		"falloff": 2, "falloff_center": [%g, 0, 0], "falloff_radius": 0.5}}}`, -47.5/64)
	im := renderStage(t, newWallModel(), body, "lit")
	for x, stops := range map[int]float64{16: 0, 16 + 32: 1, 16 + 96: 1.8} {
		rendertest.ExpectNear(t, fmt.Sprint("column ", x), im.Linear(x, 63).X(), 0.4*math.Exp2(-stops), 2.0/255)
	}
}

func TestLighting_AmbientOcclusionDarkensContacts(t *testing.T) {
	body := topView.WithSun(0, -90).With(prefix+"ambient", 1, "lighting.ambient_occlusion", 1, "lighting.fill_light", 0)
	im := renderStage(t, newBoxOnFloorModel(), body, "lit")
	if near, far := im.Linear(imageSide/2+10, imageSide/2).X(), im.Linear(8, 8).X(); near > 0.85 || far < 0.95 {
		t.Errorf("the floor's radiance is %.2f next to the box and %.2f far from it", near, far)
	}
}

func TestLighting_PunctualLightShowsInSolidShadow(t *testing.T) {
	model := newWallModel()
	model.Lights = []scene.Light{{Kind: scene.Point, Color: vec3{1, 1, 1}, Intensity: 1}}
	node := scene.NewNode("lamp")
	node.Light = 0
	node.Translation = vec3{0, 0, 1}
	shape.AddNode(model, scene.None, node)

	// The illuminance below the light is 1, which is half of the sun's.
	body := withUniformTone(frontView, 1).WithSun(180, 10).With("lighting.lights", 1)
	actual := measureFraction(rendertest.PNG(t, model, body), imageRect.Inset(56), light)
	rendertest.ExpectNear(t, "the tone below the light", actual, 0.5, 0.06)
}

func TestSky_ToneIncreasesTowardHorizonAndSun(t *testing.T) {
	model := rendertest.NewModel(newWhitePart(shape.Box(1, 1, 1)).At(0, 0, 20)) // behind the camera
	body := baseRequest.WithCamera(vec3{}, vec3{0, 0, -1})

	im := rendertest.PNG(t, model, body.WithSun(0, 40))
	horizon := measureFraction(im, image.Rect(0, 56, imageSide, 72), light)
	rendertest.ExpectNear(t, "the tone at the horizon", horizon, 0.07, 0.015)
	if top := measureFraction(im, image.Rect(0, 0, imageSide, 16), light); top > horizon/2 {
		t.Errorf("the tone at the top is %.3f, expected at most half of %.3f", top, horizon)
	}
	if tone := measureFraction(rendertest.PNG(t, model, body.WithSun(180, 0)), imageRect.Inset(54), light); tone < 0.4 {
		t.Errorf("the tone around the sun is %.3f, expected at least 0.4", tone)
	}
}
