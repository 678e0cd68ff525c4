package render_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// lampView is topView, lit only by the lights that a test adds.
var lampView = withEnvironment(topView, "none")

func withLights(view rendertest.Request, lightsJSON string) rendertest.Request {
	return view.WithJSON(`{"lighting": {"punctual_lights": [%s]}}`, lightsJSON)
}

func TestPunctualLight_CastsShadow(t *testing.T) {
	// The roof, at a height of 2, ends at x = 2. A light at a height of 6 projects that edge to x = 3.
	model := newRoofModel(newLambertianMaterial(1), mgl64.Ident4())
	for light, edge := range map[string]int{
		`{"type": "point", "position": [0, 6, 0]}`:                        3,
		`{"type": "spot", "position": [0, 6, 0]}`:                         3,
		`{"type": "spot", "position": [0, 6, 0], "outer_cone_angle": 80}`: 3,
		`{"type": "directional", "direction": [0, -5, 0]}`:                2,
	} {
		view := withLights(lampView, light)
		shadowed := rendertest.RenderRadiance(t, model, view)
		unshadowed := rendertest.RenderRadiance(t, model, view.With("lighting.max_shadowed_lights", 0))
		inside, outside := center+8*edge-2, center+8*edge+1
		rendertest.ExpectNear(t, light+": the radiance in the shadow", shadowed.Value(inside, center).X(), 0, 1e-3)
		expected := unshadowed.Value(outside, center).X()
		rendertest.ExpectNear(t, light+": the radiance beside it", shadowed.Value(outside, center).X(), expected, 1e-3)
		if actual := unshadowed.Value(inside, center).X(); actual < 0.05 {
			t.Errorf("%s: the radiance without a shadow is %v", light, actual)
		}
	}
}

// The room covers all six faces of the cube, and has long triangle edges at grazing angles to the light.
func TestPunctualLight_EmptyRoomHasNoSelfShadowOrSeams(t *testing.T) {
	model := newRoomModel(newLambertianMaterial(1))
	for _, target := range []mgl64.Vec3{{-2, 1, -2}, {-2, -1, 2}, {2, 1.5, -1}} {
		view := withEnvironment(defaultView.WithCamera(mgl64.Vec3{0.5, 0, 0.6}, target), "none").With("camera.fov", 100)
		view = withLights(view, `{"type": "point", "position": [0.3, 1, -0.2], "intensity": 1}`)
		actual := rendertest.PNG(t, model, view)
		expected := rendertest.PNG(t, model, view.With("lighting.shadows", false))
		// In a concave corner the filter reaches the adjacent wall, so only the interior of each wall is compared.
		normals := rendertest.PNG(t, model, view.WithStage("normals"))
		for point, c := range actual.Pixels() {
			x, y := min(max(point.X, 1), imageSide-2), min(max(point.Y, 1), imageSide-2)
			isAtCorner := normals.Pixel(x-1, y-1) != normals.Pixel(x+1, y+1) ||
				normals.Pixel(x+1, y-1) != normals.Pixel(x-1, y+1)
			if !isAtCorner && int(expected.Pixel(point.X, point.Y).G)-int(c.G) > 1 {
				t.Errorf("toward %v: the pixel at %v is %v, expected %v",
					target, point, c, expected.Pixel(point.X, point.Y))
			}
		}
	}
}

func TestPunctualLight_RequestLightEqualsModelLight(t *testing.T) {
	light := scene.Light{Kind: scene.Spot, Intensity: 4, Range: 5, InnerCone: math.Pi / 18, OuterCone: math.Pi / 6}
	expected := rendertest.PNG(t, newLitQuadModel(whiteMatte, light), unlitView.With("lighting.lights", 1))
	actual := rendertest.PNG(t, newQuadModel(whiteMatte), withLights(unlitView, `{"type": "spot", "intensity": 4,
		"position": [0, 0, 2], "range": 5, "inner_cone_angle": 10, "outer_cone_angle": 30}`))
	if count := actual.Differing(expected, 1); count > 0 || actual.Pixel(center, center).R < 100 {
		t.Errorf("%d pixels differ, and the middle one is %v", count, actual.Pixel(center, center))
	}
}

func TestFollowCamera_LightsEveryViewAlike(t *testing.T) {
	material := rendertest.NewMatteMaterial(0.5, 0.5, 0.5)
	material.Roughness = 0.4
	model := rendertest.NewSingleMeshModel(shape.Sphere(1, 64), material)
	view := withLights(defaultView, `{"type": "point", "position": [-3, 0, 2], "color": "#ff0000"}`).
		WithJSON(`{"views": [{"camera": {"azimuth": 0}}, {"camera": {"azimuth": 180}}]}`).
		With("output.layout", "sheet", "output.columns", 2)
	for _, follows := range []bool{false, true} {
		sheet, maxDifference := rendertest.PNG(t, model, view.With("lighting.follow_camera", follows)), 0.0
		for x := 12; x < imageSide-12; x++ {
			maxDifference = max(maxDifference, sheet.Linear(x, center).Sub(sheet.Linear(imageSide+x, center)).Len())
		}
		if isAlike := maxDifference < 0.02; isAlike != follows {
			t.Errorf("with follow_camera %t the views differ by %.3f", follows, maxDifference)
		}
	}
}

func TestPunctualLight_SliversLeaveNoDashes(t *testing.T) {
	// A row of quads, every other one of which is a fraction of a pixel wide.
	strips := shape.Quad(2, 2)
	strips.Positions, strips.Normals, strips.Indices, strips.UVs, strips.Tangents = nil, nil, nil, nil, nil
	for column := range uint32(16) {
		x := -1.4 + 0.4*float32(column/2) + 0.008*float32(column%2)
		strips.Positions = append(strips.Positions, mgl32.Vec3{x, -2, 0}, mgl32.Vec3{x + 0.2, 2, 0})
		strips.Normals = append(strips.Normals, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, 1})
		if last := 2*column + 1; column > 0 {
			strips.Indices = append(strips.Indices, last-3, last-1, last-2, last-2, last-1, last)
		}
	}

	view := withLights(unlitView, `{"type": "point", "position": [0, 0, 0.7], "intensity": 1}`)
	actual := rendertest.PNG(t, rendertest.NewSingleMeshModel(strips, whiteMatte), view)
	if count := actual.Differing(rendertest.PNG(t, newQuadModel(whiteMatte), view), 3); count > 0 {
		t.Errorf("%d pixels differ from those of a single quad", count)
	}
}
