package xray_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/xray"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// fields is a JSON object.
type fields = map[string]any

const (
	xrayPath = "effects.xray"
	// imageSize is the side in pixels of the default view, which looks along -Z at the square from -1 to 1.
	imageSize = 100
)

var (
	black = rendertest.Gray(0)
	white = rendertest.Gray(255)
	green = rendertest.RGB(0, 255, 0)
	blue  = rendertest.RGB(0, 0, 255)
)

// No material has any red, so the red channel measures the highlight.
var (
	blackMaterial = rendertest.NewUnlitMaterial(0, 0, 0, 1)
	greenMaterial = rendertest.NewUnlitMaterial(0, 1, 0, 1)
	blueMaterial  = rendertest.NewUnlitMaterial(0, 0, 1, 1)
)

// newRequest returns a request that highlights the objects called "target", with no fill and no outline.
func newRequest(parameters fields) rendertest.Request {
	return rendertest.NewRequest(imageSize, imageSize).
		WithCamera(mgl64.Vec3{0, 0, 5}, mgl64.Vec3{}).
		WithOrthographic(2).
		WithJSON(`{
			"lighting": {"bloom": 0, "tone_map": "none", "shadows": false},
			"effects": {"xray": {"targets": ["target"], "fill": 0, "outline_width": 0, "intensity": 1, "dim": 0}},
			"output": {"background": "#000000"}
		}`).
		With(xrayPath, parameters)
}

func newFlatRequest(parameters fields) rendertest.Request {
	return newRequest(parameters).With(xrayPath, fields{"material": "flat"})
}

func newLavaRequest(parameters fields) rendertest.Request {
	return newRequest(parameters).With(xrayPath, fields{"material": "lava_lamp"})
}

// newPlainRequest returns the default view with no effect.
func newPlainRequest() rendertest.Request { return newRequest(nil).With(xrayPath, nil) }

func newPart(name string, primitive scene.Primitive, material scene.Material) rendertest.Part {
	part := rendertest.NewPart(primitive, material)
	part.Name = name
	return part
}

func newTarget(primitive scene.Primitive) rendertest.Part {
	return newPart("target", primitive, greenMaterial)
}

// newWall returns a black occluder of the whole view.
func newWall() rendertest.Part { return newPart("wall", shape.Quad(4, 4), blackMaterial).At(0, 0, 2) }

// newLeftWall returns a black occluder of everything with a negative X.
func newLeftWall() rendertest.Part {
	return newPart("wall", shape.Quad(2, 4), blackMaterial).At(-1, 0, 2)
}

// newSphere returns a target with a radius of 40 pixels.
func newSphere() rendertest.Part { return newTarget(shape.Sphere(0.8, 64)) }

func newHalfHiddenSphere() *scene.Model { return rendertest.NewModel(newLeftWall(), newSphere()) }

// newHiddenPlane returns an occluded target that fills the view.
func newHiddenPlane() *scene.Model {
	return rendertest.NewModel(newWall(), newTarget(shape.Quad(2, 2)))
}

func toBlended(material scene.Material) scene.Material {
	material.AlphaMode = scene.Blend
	material.BaseColor[3] = 0.5
	return material
}

// sumRed returns the sum of the linear red channel.
func sumRed(result rendertest.Image) float64 {
	sum := 0.0
	for point := range result.Pixels() {
		sum += result.Linear(point.X, point.Y).X()
	}
	return sum
}

func hasPartialRed(c color.NRGBA) bool { return c.R > 0 && c.R < 255 }

func expectEqualImages(t *testing.T, description string, a, b rendertest.Image) {
	t.Helper()
	if count := a.Differing(b, 0); count > 0 {
		t.Errorf("%s: %d pixels differ", description, count)
	}
}

type report struct {
	Warnings []string
	Effects  struct{ XRay xray.Report }
}

func renderReport(t *testing.T, model *scene.Model, r rendertest.Request) report {
	t.Helper()
	return rendertest.JSON[report](t, rendertest.Scene(model), r.With("output.format", "json"))
}

func (r report) expectTargets(t *testing.T, expected ...string) {
	t.Helper()
	var actual []string
	for _, target := range r.Effects.XRay.Targets {
		actual = append(actual, target.Name)
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("the targets are %q, expected %q", actual, expected)
	}
}
