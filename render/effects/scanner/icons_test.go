package scanner_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
)

// closeUpView shows the icon of cell (0, 5), which is 64 pixels wide.
var closeUpView = overheadView{z: -5.5, extent: 1, size: 101}

// newCloseUpModel returns parts, moved to the center of closeUpView.
func newCloseUpModel(parts ...rendertest.Part) *scene.Model {
	moved := make([]rendertest.Part, len(parts))
	for index, part := range parts {
		moved[index] = part.At(0, 0, closeUpView.z)
	}
	return rendertest.NewModel(moved...)
}

func isStroke(c color.NRGBA) bool { return c.A > 230 && max(c.R, c.G, c.B) > 200 }

// identifyColor returns the name of the color of the brightest opaque pixel.
func identifyColor(closeUp rendertest.Image) string {
	var c color.NRGBA
	for _, pixel := range closeUp.Pixels() {
		if pixel.A == 255 && int(pixel.R)+int(pixel.G)+int(pixel.B) > int(c.R)+int(c.G)+int(c.B) {
			c = pixel
		}
	}
	switch {
	case c.B > 240 && c.R < 90:
		return "blue"
	case c.R > 240 && c.G > 240 && c.B < 40:
		return "yellow"
	case c.R > 240 && c.G < 40:
		return "red"
	case c.G > 240 && c.R < 90:
		return "green"
	}
	return fmt.Sprint(c)
}

// identifyIcon returns the color and the glyph in a close-up. It tells glyphs apart by their width and their center.
func identifyIcon(closeUp rendertest.Image) string {
	glyphs := []struct {
		name      string
		width     float64
		hasCenter bool
	}{
		{name: "dot", width: 0.08, hasCenter: true},
		{name: "cross", width: 0.74, hasCenter: true},
		{name: "triangle", width: 0.26},
		{name: "square", width: 0.37},
		{name: "chevrons", width: 0.62},
	}
	_, bounds := closeUp.Find(isStroke)
	for _, glyph := range glyphs {
		if math.Abs(float64(bounds.Dx())-64*glyph.width) < 2.5 && isStroke(closeUp.Pixel(50, 50)) == glyph.hasCenter {
			return identifyColor(closeUp) + " " + glyph.name
		}
	}
	return fmt.Sprint("unknown glyph in ", bounds)
}

func TestIcons_MatchSurfaceAndLevel(t *testing.T) {
	r := closeUpView.newRequest().With(scannerPath, fields{"flicker": 0, "danger_depth": 1.8})
	expectIcon := func(expected, surface string, level int, height float64, parts ...rendertest.Part) {
		t.Helper()
		model := newCloseUpModel(parts...)
		if actual := identifyIcon(rendertest.PNG(t, model, withIconsOnly(r))); actual != expected {
			t.Errorf("the icon is a %s, expected a %s", actual, expected)
		}
		icon, _ := renderReport(t, model, r).findIcon(0, 5)
		positionError := icon.Position.Sub(mgl64.Vec3{0, height, closeUpView.z}).Len()
		if icon.Surface != surface || icon.Level != level || positionError > 1e-3 {
			t.Errorf("the report has %+v, expected %s at level %d and height %g", icon, surface, level, height)
		}
	}

	expectIcon("blue dot", "ground", 0, 0.25, newRamp("hill", 4, 10))
	expectIcon("yellow dot", "ground", 1, 0.25, newRamp("hill", 4, 30))
	expectIcon("red cross", "ground", 2, 0.25, newRamp("hill", 4, 50))
	expectIcon("red cross", "ground", 2, 0.25, newRamp("hill", 4, 45))

	expectIcon("yellow triangle", "slippery", 0, 0.25, newPlane("ice", 4))
	expectIcon("yellow triangle", "slippery", 1, 0.25, newRamp("ice", 4, 30))
	expectIcon("red cross", "slippery", 2, 0.25, newRamp("ice", 4, 50))

	expectIcon("green chevrons", "foliage", 0, 2.5, newRamp("hill", 4, 50), newPlane("bush", 2).At(0, 2, 0))
	expectIcon("green chevrons", "foliage", 0, 0.5, newPlane("grass", 4))
	expectIcon("red cross", "ground", 2, 0.25, newRamp("grass", 4, 50))

	lake, bed := newPlane("lake", 4), newRamp("bed", 4, 60)
	expectIcon("blue square", "water", 0, 0.25, lake, bed.At(0, -0.5, 0))
	expectIcon("yellow square", "water", 1, 0.25, lake, bed.At(0, -1.2, 0))
	expectIcon("red square", "water", 2, 0.25, lake, bed.At(0, -2, 0))
	expectIcon("red square", "water", 2, 0.25, lake)
	expectIcon("blue dot", "ground", 0, 1.25, lake, newPlane("bridge", 3).At(0, 1, 0))
}

func TestIcons_HSVOffsetShiftsColor(t *testing.T) {
	r := withIconsOnly(closeUpView.newRequest()).
		With(scannerPath, fields{"flicker": 0, "icon_hsv": []float64{1.0 / 3, 0.05, 0.2}})
	if actual := identifyIcon(rendertest.PNG(t, newCloseUpModel(newRamp("hill", 4, 50)), r)); actual != "green cross" {
		t.Errorf("a red cross with a hue offset of 1/3 is a %s", actual)
	}
}

// measureAlphas returns the alpha of the icon at half the danger radius, at each of times.
func measureAlphas(t *testing.T, ground rendertest.Part, times ...float64) []float64 {
	var views []fields
	for _, time := range times {
		views = append(views, fields{"time": time})
	}
	r := withIconsOnly(overheadView{z: -12.5, extent: 0.01, size: 1}.newRequest()).
		With("views", views, "output.layout", "sheet", "output.columns", len(times))

	var alphas []float64
	for _, c := range rendertest.PNG(t, rendertest.NewModel(ground), r).Pixels() {
		alphas = append(alphas, float64(c.A)/255)
	}
	return alphas
}

// listTimes returns the times from 0 to 12.4 s in steps of 0.1 s.
func listTimes() []float64 {
	times := make([]float64, 125)
	for step := range times {
		times[step] = float64(step) / 10
	}
	return times
}

func TestIcons_AppearWithFrontAndPulseSixTimes(t *testing.T) {
	expected := []float64{0, 1, 0, 1}
	for index, actual := range measureAlphas(t, newFloor(), 0.6, 0.65, 2.32, 2.6) {
		rendertest.ExpectNear(t, fmt.Sprint("alpha ", index), actual, expected[index], 2.0/255)
	}

	pulseCount, isOn := 0, false
	for _, alpha := range measureAlphas(t, newFloor(), listTimes()...) {
		if alpha > 0.5 && !isOn {
			pulseCount++
		}
		isOn = alpha > 0.5
	}
	if pulseCount != 6 || isOn {
		t.Errorf("a safe icon pulses %d times; visible at the end: %v", pulseCount, isOn)
	}
}

func TestIcons_DangerIconFlickersUntilScanEnds(t *testing.T) {
	hill := newRamp("hill", 4, 50).At(0, 0, -12.5)
	alphas := measureAlphas(t, hill, listTimes()[7:113]...)
	rendertest.ExpectNear(t, "the minimum alpha", slices.Min(alphas), 0.655, 0.008)
	rendertest.ExpectNear(t, "the maximum alpha", slices.Max(alphas), 1, 0.02)

	model, r := rendertest.NewModel(newFloor(), hill.At(0, 1, 0)), wideView.newRequest().With("time", 12)
	bounds := findDifferenceBounds(rendertest.PNG(t, model, r), rendertest.PNG(t, model, withoutEffects(r)))
	if !bounds.Empty() {
		t.Errorf("at 12 s the scan is still visible in %v", bounds)
	}
}

func TestIcons_PulseTravelsOutward(t *testing.T) {
	view := overheadView{z: -10.5, extent: 21, size: 21 * 15}
	result := rendertest.PNG(t, newFloorModel(), withIconsOnly(view.newRequest()).With("time", 2.45))
	nearAlpha, farAlpha := result.Pixel(157, 15*18+7).A, result.Pixel(157, 15*2+7).A
	if nearAlpha < 150 || farAlpha > 0 {
		t.Errorf("alpha is %d near the origin and %d far from it", nearAlpha, farAlpha)
	}
}

func TestIcons_DangerFlashIgnoresDepthAndEnds(t *testing.T) {
	// The wall occludes the ramp, and stands between two rows of the grid.
	wall := newPlane("wall", 4).Transformed(mgl64.HomogRotate3DX(math.Pi/2)).At(0, 0, -8)
	model := rendertest.NewModel(newRamp("hill", 0.8, 50).At(0, 0, -10.5), wall)
	r := withIconsOnly(wideView.newRequest()).WithSize(96, 720).
		WithCamera(mgl64.Vec3{0, 0, 5}, mgl64.Vec3{0, 0, -10}).
		With("camera.up", nil, scannerPath, fields{"danger_flash": 1})
	findFlash := func(age float64) image.Rectangle {
		const arrivalTime = 10.5 / 20
		return rendertest.PNG(t, model, r.With("time", arrivalTime+age)).CoveredBounds()
	}

	if bounds := findFlash(0.02); bounds.Dx() < 56 || bounds.Dx() > 60 || bounds.Dy() > 8 {
		t.Errorf("the flash covers %v, expected a width of 60 pixels", bounds)
	}
	gap, secondBlink, tail := findFlash(0.06).Dx(), findFlash(0.1).Dx(), findFlash(0.3).Dx()
	if gap > 20 || secondBlink < 56 || tail > 20 || tail == 0 {
		t.Errorf("the widths over time are %d, %d and %d", gap, secondBlink, tail)
	}
	if before, after := findFlash(-0.02), findFlash(1.5); !before.Empty() || !after.Empty() {
		t.Errorf("the flash covers %v before the wavefront arrives, and %v 1.5 s later", before, after)
	}
}

func TestIcons_SubpixelDotHasConstantBrightness(t *testing.T) {
	model := newCloseUpModel(newPlane("stone", 0.5))
	totals := make([]float64, 5)
	for step := range totals {
		offset := float64(step) / 5 / 8
		view := overheadView{x: offset, z: closeUpView.z + offset/2, extent: 2, size: 16}
		result := rendertest.PNG(t, model, view.newRequest().WithStage("scanner.icons"))
		for point := range result.Pixels() {
			totals[step] += result.Linear(point.X, point.Y).Z()
		}
	}
	for _, total := range totals {
		rendertest.ExpectNear(t, "the dot's total brightness", total, max(totals[0], 1), 0.05*totals[0])
	}
}

func TestIcons_DoNotIntersectSlopes(t *testing.T) {
	r := withIconsOnly(closeUpView.newRequest()).
		With(scannerPath, fields{"flicker": 0, "icon_lift": 0, "danger_slope": 10})
	onGentleSlope, _ := rendertest.PNG(t, newCloseUpModel(newRamp("hill", 4, 11)), r).Find(isStroke)
	onSteepSlope, _ := rendertest.PNG(t, newCloseUpModel(newRamp("hill", 4, 50)), r).Find(isStroke)
	if onSteepSlope != onGentleSlope || onSteepSlope == 0 {
		t.Errorf("a cross has %d pixels on a steep slope and %d on a gentle one", onSteepSlope, onGentleSlope)
	}
}
