package scanner_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/scanner"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// fields is a JSON object.
type fields = map[string]any

const scannerPath = "effects.scanner"

// overheadView is a square orthographic view from above, with -Z up.
type overheadView struct {
	x, z   float64 // of the center
	extent float64 // in world units
	size   int     // in pixels
}

// wideView has 8 pixels per unit.
var wideView = overheadView{z: -8, extent: 48, size: 384}

// newRequest returns a scan from the world's origin towards -Z, whose wavefront has a radius of 20.
func (v overheadView) newRequest() rendertest.Request {
	return rendertest.NewRequest(v.size, v.size).
		WithCamera(mgl64.Vec3{v.x, 30, v.z}, mgl64.Vec3{v.x, 0, v.z}).
		WithOrthographic(v.extent).
		WithJSON(`{
			"time": 1,
			"camera": {"up": [0, 0, -1]},
			"lighting": {"bloom": 0, "tone_map": "none", "shadows": false},
			"output": {"background": "#000000"},
			"effects": {"scanner": {
				"origin": [0, 0, 0], "direction": [0, -1], "range": 40, "easing": "linear", "danger_flash": 0,
				"danger_radius": 25, "safe_radius": 20, "icon_spacing": 1, "icon_size": 0.64, "dim": 0,
				"darken": 0.8
			}}
		}`)
}

func (v overheadView) toPixel(x, z float64) (int, int) {
	scale := float64(v.size) / v.extent
	return int(float64(v.size)/2 + (x-v.x)*scale), int(float64(v.size)/2 + (z-v.z)*scale)
}

// polarToPixel returns the pixel at distance from the origin, and at degrees to the right of -Z.
func (v overheadView) polarToPixel(distance, degrees float64) (int, int) {
	sin, cos := math.Sincos(mgl64.DegToRad(degrees))
	return v.toPixel(distance*sin, -distance*cos)
}

// newDefaultRequest returns a scan with no parameters and no camera.
func newDefaultRequest() rendertest.Request {
	return rendertest.NewRequest(128, 96).With(scannerPath, fields{})
}

// withFirstPersonCamera looks along the scan from behind its origin.
func withFirstPersonCamera(r rendertest.Request) rendertest.Request {
	return r.With("camera", nil).WithCamera(mgl64.Vec3{0, 2, 4}, mgl64.Vec3{0, 0, -20})
}

// withIconsOnly draws the icons on a transparent background.
func withIconsOnly(r rendertest.Request) rendertest.Request {
	return r.WithStage("scanner.icons").With("output.background", "transparent")
}

func withoutEffects(r rendertest.Request) rendertest.Request { return r.With("effects", nil) }

type scanReport struct {
	Parameters request.Scanner
	scanner.Report
}

func renderReport(t *testing.T, model *scene.Model, r rendertest.Request) scanReport {
	t.Helper()
	type report struct{ Effects struct{ Scanner scanReport } }
	r = r.WithSize(16, 16).With("output.format", "json")
	return rendertest.JSON[report](t, rendertest.Scene(model), r).Effects.Scanner
}

func (r scanReport) findIcon(column, row int) (scanner.Icon, bool) {
	for _, icon := range r.Icons {
		if icon.Cell == [2]int{column, row} {
			return icon, true
		}
	}
	return scanner.Icon{}, false
}

// newPart returns a part at the origin whose linear color is 0.5 in any light.
func newPart(name string, primitive scene.Primitive) rendertest.Part {
	part := rendertest.NewPart(primitive, rendertest.NewUnlitMaterial(0.5, 0.5, 0.5, 1))
	part.Name = name
	return part
}

// newPlane returns a horizontal square.
func newPlane(name string, size float64) rendertest.Part {
	return newPart(name, shape.Plane(size, size))
}

// newRamp returns a square that rises towards +X.
func newRamp(name string, size, degrees float64) rendertest.Part {
	return newPlane(name, size).Transformed(mgl64.HomogRotate3DZ(mgl64.DegToRad(degrees)))
}

func newFloor() rendertest.Part { return newPlane("floor", 120) }

func newFloorModel() *scene.Model { return rendertest.NewModel(newFloor()) }

func newLandscapeParts() []rendertest.Part {
	return []rendertest.Part{
		newPlane("floor", 40),
		newRamp("hill", 8, 50).At(4, 2, -4),
		newPlane("lake", 8).At(-8, 1, 0),
	}
}

func newLandscapeModel() *scene.Model { return rendertest.NewModel(newLandscapeParts()...) }

func isNonBlack(c color.NRGBA) bool { return max(c.R, c.G, c.B) > 0 }

// findDifferenceBounds returns the bounds of the pixels at which a and b differ.
func findDifferenceBounds(a, b rendertest.Image) image.Rectangle {
	var bounds image.Rectangle
	for point, c := range a.Pixels() {
		if c != b.Pixel(point.X, point.Y) {
			bounds = bounds.Union(image.Rect(point.X, point.Y, point.X+1, point.Y+1))
		}
	}
	return bounds
}
