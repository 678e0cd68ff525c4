package scanner_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

const redChannel, blueChannel = 0, 2

// newWaveRequest returns a request for wideView with no icons.
func newWaveRequest(parameters fields) rendertest.Request {
	return wideView.newRequest().With(scannerPath, fields{"icons": false}, scannerPath, parameters)
}

// findPeaks returns the distances along the scan's axis, in an image of wideView, at which channel exceeds threshold.
func findPeaks(result rendertest.Image, channel int, threshold float64) []float64 {
	x, originY := wideView.toPixel(0, 0)
	var distances []float64
	var sum, count float64
	for y := originY; y >= 0; y-- {
		if result.Linear(x, y)[channel] > threshold {
			sum += (float64(originY-y) - 0.5) / 8
			count++
		} else if count > 0 {
			distances = append(distances, sum/count)
			sum, count = 0, 0
		}
	}
	return distances
}

func expectPeaks(t *testing.T, description string, actual []float64, expected ...float64) {
	t.Helper()
	if len(actual) != len(expected) {
		t.Fatalf("%s: peaks at %.3g, expected %v", description, actual, expected)
	}
	for index := range actual {
		rendertest.ExpectNear(t, description, actual[index], expected[index], 1.0/8)
	}
}

func TestWave_FrontFollowsEasing(t *testing.T) {
	plain := rendertest.PNG(t, newFloorModel(), withoutEffects(wideView.newRequest()))
	originX, originY := wideView.toPixel(0, 0)
	for easing, radius := range map[string]float64{"linear": 20, "burst": 28.9} {
		result := rendertest.PNG(t, newFloorModel(), newWaveRequest(fields{"easing": easing}))
		expectPeaks(t, easing+" front line", findPeaks(result, redChannel, 0.99), radius)
		for point, c := range result.Pixels() {
			isBeyondFront := math.Hypot(float64(point.X-originX), float64(point.Y-originY)) > 8*radius+3
			if isBeyondFront && c != plain.Pixel(point.X, point.Y) {
				t.Fatalf("%s: pixel %v beyond the wavefront has changed", easing, point)
			}
		}
	}
}

func TestWave_RingSpacingAndSnappedFront(t *testing.T) {
	r := newWaveRequest(fields{"line_spacing": 3, "glow": 0, "darken": 0, "near_fade": []int{0, 0}})
	continuous := rendertest.PNG(t, newFloorModel(), r)
	expectPeaks(t, "rings", findPeaks(continuous, blueChannel, 0.8), 3, 6, 9, 12, 15, 18, 20)
	expectPeaks(t, "front line", findPeaks(continuous, redChannel, 0.6), 20)

	snapped := rendertest.PNG(t, newFloorModel(), r.With(scannerPath, fields{"front_line": "snapped"}))
	expectPeaks(t, "snapped rings", findPeaks(snapped, blueChannel, 0.8), 3, 6, 9, 12, 15, 18)
	expectPeaks(t, "snapped front line", findPeaks(snapped, redChannel, 0.6), 18)
}

func TestWave_NearAndTrailFades(t *testing.T) {
	r := newWaveRequest(fields{"line_spacing": 3, "glow": 0, "front_width": 0})
	near := rendertest.PNG(t, newFloorModel(), r.With(scannerPath, fields{"near_fade": []int{4, 5}}))
	expectPeaks(t, "rings with near_fade", findPeaks(near, blueChannel, 0.55), 6, 9, 12, 15, 18)
	trail := rendertest.PNG(t, newFloorModel(), r.With(scannerPath, fields{"trail_fade": []int{9, 10}}))
	expectPeaks(t, "rings with trail_fade", findPeaks(trail, blueChannel, 0.55), 12, 15, 18)
}

// newDarkenOnlyRequest returns a request in which a pixel at a distance of 15 is 0.5 * (1 - 0.5 * sideFade).
func newDarkenOnlyRequest() rendertest.Request {
	return newWaveRequest(fields{"glow": 0, "line_width": 0, "darken": 1, "darken_width": 10})
}

func TestWave_SidesFade(t *testing.T) {
	measureSideFade := func(result rendertest.Image, degrees float64) float64 {
		return 2 - 4*result.Linear(wideView.polarToPixel(15, degrees)).X()
	}
	sector := rendertest.PNG(t, newFloorModel(), newDarkenOnlyRequest())
	for degrees, expected := range map[float64]float64{30: 1, 45: 0.647, 61: 0, 180: 0} {
		rendertest.ExpectNear(t, fmt.Sprint("the mask at ", degrees), measureSideFade(sector, degrees), expected, 0.03)
	}
	circle := rendertest.PNG(t, newFloorModel(), newDarkenOnlyRequest().With(scannerPath, fields{"arc": 360}))
	rendertest.ExpectNear(t, "the mask behind a full circle", measureSideFade(circle, 180), 1, 0.03)
}

func TestWave_IsSymmetric(t *testing.T) {
	result := rendertest.PNG(t, newFloorModel(), newWaveRequest(nil))
	for point, c := range result.Pixels() {
		if mirrored := result.Pixel(wideView.size-1-point.X, point.Y); rendertest.Distance(c, mirrored) > 2 {
			t.Fatalf("pixel %v is %v, and its mirror image is %v", point, c, mirrored)
		}
	}
}

func TestWave_MaskValues(t *testing.T) {
	cases := []struct {
		stage             string
		distance, degrees float64
		expected          mgl64.Vec3
	}{
		{stage: "scanner.darken", distance: 9.9},
		{stage: "scanner.darken", distance: 15, expected: mgl64.Vec3{0.5, 0.5, 0.5}},
		{stage: "scanner.darken", distance: 21},
		{stage: "final", distance: 15, expected: mgl64.Vec3{0.3, 0.3, 0.3}},
		{stage: "scanner.glow", distance: 15},
		{stage: "scanner.glow", distance: 17, expected: mgl64.Vec3{0.25, 0.25, 0.25}},
		{stage: "scanner.uv", distance: 9, expected: mgl64.Vec3{0, 0.25, 0}},
		{stage: "scanner.uv", distance: 14, degrees: -45, expected: mgl64.Vec3{0.586, 0.5, 0}},
		{stage: "scanner.uv", distance: 14, degrees: 70},
	}
	r := newWaveRequest(fields{"darken_width": 10, "glow_width": 4, "line_spacing": 4})
	for _, test := range cases {
		result := rendertest.PNG(t, newFloorModel(), r.WithStage(test.stage))
		for channel, actual := range result.Linear(wideView.polarToPixel(test.distance, test.degrees)) {
			rendertest.ExpectNear(t, fmt.Sprintf("%+v", test), actual, test.expected[channel], 0.025)
		}
	}
}

func TestWave_FadesAfterSweep(t *testing.T) {
	r := newDarkenOnlyRequest().With(scannerPath, fields{"range": 20})
	for time, expected := range map[float64]float64{0: 0.5, 2: 0.25, 2.5: 0.375, 3: 0.5} {
		actual := rendertest.PNG(t, newFloorModel(), r.With("time", time)).Linear(wideView.polarToPixel(15, 0)).X()
		rendertest.ExpectNear(t, fmt.Sprint("the ground at time ", time), actual, expected, 0.01)
	}
}

func TestSilhouette_IsEmptyOnPlane(t *testing.T) {
	base := withFirstPersonCamera(newWaveRequest(nil)).WithStage("scanner.silhouette").WithSize(96, 96)
	for _, size := range []float64{10, 3000} {
		model := rendertest.NewModel(newPlane("floor", size))
		for _, height := range []float64{0.05, 2, 40} {
			for _, sampleCount := range []int{1, 4, 16} {
				r := base.With("camera.position", []float64{1, height, 4}, "output.antialias", sampleCount)
				if count, bounds := rendertest.PNG(t, model, r).Find(isNonBlack); count > 0 {
					t.Errorf("size %g, height %g, %d samples: %d pixels in %v",
						size, height, sampleCount, count, bounds)
				}
			}
		}
	}
}

func TestSilhouette_IsOnNearerSide(t *testing.T) {
	model := rendertest.NewModel(newFloor(), newPlane("lid", 4).At(0, 10, -8))
	count, bounds := rendertest.PNG(t, model, newWaveRequest(nil).WithStage("scanner.silhouette")).Find(isNonBlack)
	x, y := wideView.toPixel(-2, -10)
	if count != 4*31 || bounds.Min.X != x || bounds.Min.Y != y || bounds.Dx() != 32 || bounds.Dy() != 32 {
		t.Errorf("%d pixels in %v, expected the border of 32x32 pixels at %d,%d", count, bounds, x, y)
	}
}

func TestRings_DoNotAppearAtDepthDiscontinuities(t *testing.T) {
	// The posts are far from the wavefront and from the only ring, at 15.
	parts := []rendertest.Part{newFloor()}
	for index, width := range []float64{0.01, 0.03, 0.4} {
		parts = append(parts, newPart("post", shape.Box(width, 1.5, width)).At(float64(index-1), 0.75, -3))
	}
	r := withFirstPersonCamera(newWaveRequest(fields{"line_spacing": 15})).WithStage("scanner.lines")
	withoutPosts := rendertest.PNG(t, newFloorModel(), r)
	for point, c := range rendertest.PNG(t, rendertest.NewModel(parts...), r).Pixels() {
		if reference := withoutPosts.Pixel(point.X, point.Y); int(c.B) > int(reference.B)+24 {
			t.Fatalf("pixel %v is %v, and %v without the posts", point, c, reference)
		}
	}
}

func TestRings_HaveConstantWidthAndFadeWhenDense(t *testing.T) {
	r := withFirstPersonCamera(newWaveRequest(fields{"range": 59, "line_spacing": 2, "front_width": 0}))
	result := rendertest.PNG(t, newFloorModel(), r.WithStage("scanner.lines").With("time", 2))
	toRow := func(distance float64) int {
		angleBelowAxis := math.Atan2(2, 4+distance) - math.Atan2(2, 24)
		return int(192 + 192*math.Tan(angleBelowAxis)/math.Tan(mgl64.DegToRad(22.5)))
	}
	sumRows := func(first, last int) float64 {
		sum := 0.0
		for y := first; y <= last; y++ {
			sum += result.Linear(192, y).Z()
		}
		return sum
	}

	for _, distance := range []float64{2, 4, 8} {
		width := sumRows(toRow(distance)-3, toRow(distance)+3)
		rendertest.ExpectNear(t, fmt.Sprint("the width of the ring at ", distance), width, 1, 0.06)
	}
	rendertest.ExpectNear(t, "the sum of rings less than 2 pixels apart", sumRows(0, toRow(30)), 0, 0.01)
}

func TestRings_LieOnWaterAndPassThroughGlass(t *testing.T) {
	r := newWaveRequest(fields{"line_spacing": 5, "front_width": 0}).WithStage("scanner.lines").With("time", 0.999)
	radiiByName := map[string][]float64{"lake": {5, 10, 15}, "window": {3, math.Sqrt(84), math.Sqrt(209)}}
	for name, expected := range radiiByName {
		pane := newPlane(name, 120)
		pane.Material = rendertest.NewUnlitMaterial(0.5, 0.5, 0.5, 0.2)
		result := rendertest.PNG(t, rendertest.NewModel(newFloor().At(0, -4, 0), pane), r)
		expectPeaks(t, "rings with a "+name, findPeaks(result, blueChannel, 0.3)[:3], expected...)
	}
}

func TestWave_CullingIsConservative(t *testing.T) {
	// The final image is culled by rectangle and by block. A stage is not.
	overhead := newWaveRequest(fields{
		"direction": []int{1, -2}, "range": 16, "side_softness": 0.01, "front_width": 9,
		"glow": 0, "darken": 0, "line_width": 0, "silhouette": 0,
	}).WithSize(160, 160)
	model := newLandscapeModel()
	for _, arc := range []float64{30, 120, 180, 300, 360} {
		for _, r := range []rendertest.Request{overhead, withFirstPersonCamera(overhead)} {
			r = r.With(scannerPath, fields{"arc": arc})
			final := rendertest.PNG(t, model, r)
			missingCount := 0
			for point, c := range rendertest.PNG(t, model, r.WithStage("scanner.lines")).Pixels() {
				if c.R > 200 && final.Pixel(point.X, point.Y).R < 200 {
					missingCount++
				}
			}
			if missingCount > 2 { // the two ends of the line fade out
				t.Errorf("with an arc of %g, %d pixels of the front line are missing", arc, missingCount)
			}
		}
	}
}

func TestDim_CompressesBrightGroundUntilIconsEnd(t *testing.T) {
	r := wideView.newRequest().WithSize(96, 96).
		With(scannerPath, fields{"dim": nil, "darken": 0, "glow": 0, "line_width": 0, "icon_opacity": 0})
	measure := func(albedo float32, time, z float64) float64 {
		floor := newFloor()
		floor.Material = rendertest.NewUnlitMaterial(albedo, albedo, albedo, 1)
		result := rendertest.PNG(t, rendertest.NewModel(floor), r.With("time", time))
		return result.Linear(48, int(48+2*(z+8))).Y()
	}
	// At the default strength, the factor is (luminance / 0.04) ^ -0.56.
	rendertest.ExpectNear(t, "white ground under the wave", measure(1, 1, -10), 0.165, 0.01)
	rendertest.ExpectNear(t, "white ground under the icons", measure(1, 5, -10), 0.165, 0.01)
	rendertest.ExpectNear(t, "white ground after the scan", measure(1, 12, -10), 1, 0)
	rendertest.ExpectNear(t, "white ground outside the sector", measure(1, 1, 5), 1, 0)
	rendertest.ExpectNear(t, "dark ground under the wave", measure(0.03, 1, -10), 0.03, 0.002)
}
