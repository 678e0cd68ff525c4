package obradinn_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const (
	imageSide = 128
	// prefix is the path of the effect's parameters in a request.
	prefix = "effects.obra_dinn."
)

type vec3 = mgl64.Vec3

var (
	dark      = rendertest.RGB(0x33, 0x33, 0x19)
	light     = rendertest.RGB(0xe5, 0xff, 0xff)
	black     = rendertest.Gray(0)
	white     = rendertest.Gray(255)
	imageRect = image.Rect(0, 0, imageSide, imageSide)

	baseRequest = rendertest.NewRequest(imageSide, imageSide).WithJSON(`{"effects": {"obra_dinn": {}}}`)
	// evenLight has only the sun and a constant ambient term, whose results have closed forms.
	evenLight = baseRequest.With("lighting.ambient_occlusion", 0).WithJSON(`{"effects": {"obra_dinn": {
		"ambient": 0.1, "fill": 0, "falloff": 0, "gain": 1, "shadow_style": "solid"}}}`)
	frontView = evenLight.WithCamera(vec3{0, 0, 9}, vec3{}).WithOrthographic(2) // 64 pixels per unit
	topView   = evenLight.WithCamera(vec3{0, 9, 0}, vec3{}).WithOrthographic(8) // 16 pixels per unit
)

// withUniformTone gives the same tone to every white surface that faces +Z, and disables edges.
func withUniformTone(body rendertest.Request, tone float64) rendertest.Request {
	return body.WithSun(0, 0).With("lighting.exposure", tone, "lighting.ambient_occlusion", 0).
		WithJSON(`{"effects": {"obra_dinn": {"ambient": 0, "fill": 0, "falloff": 0, "specular": 0,
			"gain": 1, "gamma": 1, "contrast": 1, "edges": "off"}}}`)
}

func renderStage(t *testing.T, model *scene.Model, body rendertest.Request, stage string) rendertest.Image {
	t.Helper()
	return rendertest.PNG(t, model, body.WithStage("obra_dinn."+stage))
}

// getResolvedParameters returns the effect's parameters from the report.
func getResolvedParameters(t *testing.T, model *scene.Model, body rendertest.Request) request.ObraDinn {
	t.Helper()
	type report struct {
		Effects map[string]struct{ Parameters request.ObraDinn }
	}
	actual := rendertest.JSON[report](t, rendertest.Scene(model), body.With("output.format", "json"))
	return actual.Effects["obra_dinn"].Parameters
}

func newGrayMaterial(albedo float32) scene.Material {
	return rendertest.NewMatteMaterial(albedo, albedo, albedo)
}

func newWhitePart(primitive scene.Primitive) rendertest.Part {
	return rendertest.NewPart(primitive, newGrayMaterial(1))
}

func newWhiteModel(primitive scene.Primitive) *scene.Model {
	return rendertest.NewModel(newWhitePart(primitive))
}

// newWallModel returns a white wall that faces +Z and fills frontView, followed by parts.
func newWallModel(parts ...rendertest.Part) *scene.Model {
	return rendertest.NewModel(append([]rendertest.Part{newWhitePart(shape.Quad(20, 20))}, parts...)...)
}

// newBoxOnFloorModel returns a unit cube at the center of a floor.
func newBoxOnFloorModel() *scene.Model {
	return rendertest.NewModel(newWhitePart(shape.Plane(10, 10)), newWhitePart(shape.Box(1, 1, 1)).At(0, 0.5, 0))
}

// findColor returns the number and the bounds of the pixels of one color.
func findColor(im rendertest.Image, expected color.NRGBA) (int, image.Rectangle) {
	return im.Find(func(c color.NRGBA) bool { return c == expected })
}

// measureFraction returns the fraction of the pixels in rect that have one color.
func measureFraction(im rendertest.Image, rect image.Rectangle, expected color.NRGBA) float64 {
	count := 0
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			if im.Pixel(x, y) == expected {
				count++
			}
		}
	}
	return float64(count) / float64(rect.Dx()*rect.Dy())
}

func countColors(im rendertest.Image) map[color.NRGBA]int {
	counts := map[color.NRGBA]int{}
	for _, c := range im.Pixels() {
		counts[c]++
	}
	return counts
}

// measureMismatch returns the fraction of the pixels of a, in rect, that differ from those of b at offset.
func measureMismatch(a, b rendertest.Image, rect image.Rectangle, offset image.Point) float64 {
	count := 0
	for point, c := range a.Pixels() {
		if point.In(rect) && c != b.Pixel(point.X+offset.X, point.Y+offset.Y) {
			count++
		}
	}
	return float64(count) / float64(rect.Dx()*rect.Dy())
}

// listRunLengths returns the lengths of the runs of one color in row y.
func listRunLengths(im rendertest.Image, y int, c color.NRGBA) []int {
	var lengths []int
	for x := range im.Bounds().Dx() {
		if im.Pixel(x, y) != c {
			continue
		}
		if x == 0 || im.Pixel(x-1, y) != c {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}
