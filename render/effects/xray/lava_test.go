package xray_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

// renderLava renders newHiddenPlane at time.
func renderLava(t *testing.T, time float64, parameters fields) rendertest.Image {
	t.Helper()
	return rendertest.PNG(t, newHiddenPlane(), newLavaRequest(parameters).With("time", time))
}

func TestLava_Loops(t *testing.T) {
	first := renderLava(t, 0.7, nil)
	expectEqualImages(t, "one loop later", first, renderLava(t, 4.7, nil))
	expectEqualImages(t, "with a negative speed", first, renderLava(t, 3.3, fields{"speed": -0.25}))
	atDefaultTime := rendertest.PNG(t, newHiddenPlane(), newLavaRequest(nil))
	expectEqualImages(t, "at the default time", atDefaultTime, renderLava(t, 1.75, nil))

	reseeded := rendertest.PNG(t, newHiddenPlane(), newLavaRequest(nil).With("time", 0.7, "seed", 1))
	for parameter, other := range map[string]rendertest.Image{"time": renderLava(t, 1.7, nil), "seed": reseeded} {
		if count := first.Differing(other, 64); count < imageSize*imageSize/10 {
			t.Errorf("another %s changes only %d pixels", parameter, count)
		}
	}
}

func TestLava_VideoIsWholeLoops(t *testing.T) {
	for speed, expected := range map[float64]int{0.25: 8, -0.2: 10} {
		r := newLavaRequest(fields{"speed": speed}).With("output.format", "webm", "output.fps", 2)
		if actual := len(rendertest.Render(t, rendertest.Scene(newHiddenPlane()), r).Frames); actual != expected {
			t.Errorf("speed %g: %d frames, expected %d", speed, actual, expected)
		}
	}
}

func TestLava_ClassicBandCoverage(t *testing.T) {
	measureCoverage := func(time float64, parameters fields) float64 {
		parameters["band"] = "classic"
		return sumRed(renderLava(t, time, parameters)) / (imageSize * imageSize)
	}
	rendertest.ExpectNear(t, "the coverage above the maximum noise", measureCoverage(3.6, fields{}), 0, 0)
	rendertest.ExpectNear(t, "the coverage at thickness 1", measureCoverage(0, fields{"thickness": 1}), 1, 0)
	// An interval of 0.05 at the mean of a normal distribution with deviation 0.12 has a probability of 0.16.
	rendertest.ExpectNear(t, "the peak coverage", measureCoverage(1.75, fields{"noise_mapping": "planar"}), 0.16, 0.03)
}

func TestLava_EvenBandHasConstantCoverage(t *testing.T) {
	const size = 200
	for _, mapping := range []string{"polar", "planar", "solid", "uv"} {
		r := newLavaRequest(fields{"noise_scale": 80, "noise_mapping": mapping}).WithSize(size, size)
		for time := 0.0; time < 4; time += 0.4 {
			coverage := sumRed(rendertest.PNG(t, newHiddenPlane(), r.With("time", time))) / (size * size)
			rendertest.ExpectNear(t, fmt.Sprintf("the coverage of %s at %.1f s", mapping, time), coverage, 0.15, 0.05)
		}
	}
}

func TestLava_IsAntialiasedWithOneSample(t *testing.T) {
	r := newLavaRequest(fields{"noise_mapping": "planar", "noise_scale": 6}).With("output.antialias", 1)
	result := rendertest.PNG(t, newHiddenPlane(), r)
	fullCount, _ := result.Find(func(c color.NRGBA) bool { return c.R == 255 })
	partialCount, _ := result.Find(hasPartialRed)
	if partialCount < 100 || fullCount < partialCount/2 {
		t.Errorf("%d pixels are fully covered and %d partly", fullCount, partialCount)
	}
}

func newNoiseRequest(parameters fields) rendertest.Request {
	return newLavaRequest(parameters).WithStage("xray.noise")
}

// measureColumnDifference returns the mean difference between columns x and x-1, from firstRow to the bottom.
func measureColumnDifference(result rendertest.Image, x, firstRow int) float64 {
	sum := 0.0
	for y := firstRow; y < imageSize; y++ {
		sum += math.Abs(result.Linear(x, y).X() - result.Linear(x-1, y).X())
	}
	return sum / float64(imageSize-firstRow)
}

func TestNoise_PolarMappingHasNoSeam(t *testing.T) {
	for _, scale := range []float64{25, 10.3} {
		result := rendertest.PNG(t, newHiddenPlane(), newNoiseRequest(fields{"noise_scale": scale}))
		difference := measureColumnDifference(result, imageSize/2, 70)
		rendertest.ExpectNear(t, "the difference below the center", difference, 0, 0.015)
	}
}

func TestNoise_OnlySolidMappingVariesAlongZ(t *testing.T) {
	wall := newPart("wall", shape.Box(0.1, 4, 4), blackMaterial).At(2, 0, 0)
	model := rendertest.NewModel(wall, newTarget(shape.Box(1, 2, 2)))
	for mapping, expectsVariation := range map[string]bool{"polar": false, "planar": false, "solid": true} {
		r := newNoiseRequest(fields{"noise_mapping": mapping}).WithCamera(mgl64.Vec3{5, 0, 0}, mgl64.Vec3{})
		difference := measureColumnDifference(rendertest.PNG(t, model, r), 30, 0)
		if (difference > 0.005) != expectsVariation {
			t.Errorf("%s changes by %.4f per pixel", mapping, difference)
		}
	}
}

func TestNoise_FollowsTargetPositionAndSize(t *testing.T) {
	wall := newPart("wall", shape.Quad(40, 40), blackMaterial).At(0, 0, 2)
	model := rendertest.NewModel(wall, newTarget(shape.Quad(6, 6)).At(4, 1, 0))
	r := newNoiseRequest(nil).WithCamera(mgl64.Vec3{4, 1, 5}, mgl64.Vec3{4, 1, 0}).WithOrthographic(6)
	expected := rendertest.PNG(t, newHiddenPlane(), newNoiseRequest(nil))
	if count := rendertest.PNG(t, model, r).Differing(expected, 2); count > 0 {
		t.Errorf("%d pixels differ", count)
	}
}
