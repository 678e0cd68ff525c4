package scanner_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/scanner"
)

func TestScanner_SetsDefaultTimeAndDuration(t *testing.T) {
	type report struct{ Request struct{ Time float64 } }
	files := rendertest.Scene(newFloorModel())
	still := rendertest.JSON[report](t, files, newDefaultRequest().With("output.format", "json"))
	rendertest.ExpectNear(t, "the time of a still", still.Request.Time, 0.9, 1e-9)

	video := newDefaultRequest().WithSize(16, 16).With("output.format", "webm", "output.fps", 1)
	for expected, parameters := range map[int]fields{12: {}, 3: {"icons": false}, 21: {"sweep_duration": 20}} {
		if actual := len(rendertest.Render(t, files, video.With(scannerPath, parameters)).Frames); actual != expected {
			t.Errorf("%v: %d frames, expected %d", parameters, actual, expected)
		}
	}
}

func TestScanner_RejectsInvalidParameters(t *testing.T) {
	parametersByMessage := map[string]fields{
		`water: "lakes" selects nothing`: {"water": []string{"lakes"}},
		"hill":                           {"slippery": []string{"hil"}},
		"direction:":                     {"direction": []float64{0, 1, 0}},
		"origin:":                        {"origin": []float64{1e300, -1e300}},
		"range:":                         {"range": 1e300},
		"safe_radius:":                   {"safe_radius": 30},
		"near_fade:":                     {"near_fade": []float64{3, 1}},
		"icon_hsv:":                      {"icon_hsv": []float64{0, 2, 0}},
		"icon_size:":                     {"icon_size": 5},
		"use 0.102 or more":              {"icon_spacing": 0.09, "icon_size": nil},
		"1024 cells":                     {"icon_spacing": 1e-3, "icon_size": nil, "arc": 1},
	}
	files := rendertest.Scene(newLandscapeModel())
	for expected, parameters := range parametersByMessage {
		_, err := rendertest.RenderOrError(t, files, wideView.newRequest().With(scannerPath, parameters))
		if apperr.KindOf(err) != apperr.InvalidInput || !strings.Contains(err.Error(), expected) {
			t.Errorf("%v: the error is %v, expected invalid input with %q", parameters, err, expected)
		}
	}
}

func TestScanner_AcceptsExtremeParameters(t *testing.T) {
	model, base := newLandscapeModel(), overheadView{z: -8, extent: 48, size: 48}.newRequest()
	requests := []rendertest.Request{
		base.With(scannerPath, fields{"arc": 1}),
		base.With(scannerPath, fields{"arc": 360, "icon_spacing": 0.175, "icon_size": nil}),
		base.With(scannerPath, fields{"icon_spacing": 1000, "danger_step": 1e-300}),
		base.With(scannerPath, fields{"line_spacing": 1e-300, "glow_width": 1e300, "darken_width": 1e-300}).
			With(scannerPath, fields{"danger_depth": 1e-300, "icon_lift": 1e300, "fade_duration": 0}),
		base.With(scannerPath, fields{"front_line": "snapped", "line_spacing": 1e300}),
		base.With("output.antialias", 16),
	}
	for _, r := range requests {
		result, plain := rendertest.PNG(t, model, r), rendertest.PNG(t, model, withoutEffects(r))
		if bounds := findDifferenceBounds(result, plain); bounds.Empty() || result.Pixel(6, 10) != plain.Pixel(6, 10) {
			t.Errorf("%v: the scan is visible in %v", r, bounds)
		}
	}

	if size := rendertest.PNG(t, model, base.WithSize(1, 1)).Bounds().Size(); size != image.Pt(1, 1) {
		t.Errorf("the size of a one-pixel image is %v", size)
	}
	if count, _ := rendertest.PNG(t, model, base.With("camera.target", []int{0, 60, -8})).Find(isNonBlack); count > 0 {
		t.Errorf("%d pixels are drawn with the scene out of view", count)
	}
}

func TestScanner_SampleCountsAgree(t *testing.T) {
	const size = 160
	model, r := newLandscapeModel(), withFirstPersonCamera(wideView.newRequest()).WithSize(size, size)
	expected := rendertest.PNG(t, model, r)
	for _, sampleCount := range []int{1, 16} {
		actual := rendertest.PNG(t, model, r.With("output.antialias", sampleCount))
		if count := actual.Differing(expected, 64); count > size*size/50 {
			t.Errorf("with %d samples, %d pixels differ", sampleCount, count)
		}
	}
}

func TestScanner_HasNoSeamBetweenBands(t *testing.T) {
	// The frame is rasterized in two bands. A seam would be a depth discontinuity.
	r := newWaveRequest(fields{"arc": 360, "range": 200}).WithSize(1500, 1500).WithStage("scanner.silhouette").
		With("time", 2, "camera.position", []int{0, 90, -8})
	model := rendertest.NewModel(newRamp("hill", 200, 60))
	if count, bounds := rendertest.PNG(t, model, r).Find(isNonBlack); count > 0 {
		t.Errorf("a plane has %d pixels of silhouette in %v", count, bounds)
	}
}

func TestScanner_PreservesTransparentBackground(t *testing.T) {
	result := rendertest.PNG(t, newLandscapeModel(), newDefaultRequest().With("output.background", "transparent"))
	for _, corner := range [][2]int{{0, 0}, {127, 0}, {0, 95}, {127, 95}} {
		result.Expect(t, corner[0], corner[1], color.NRGBA{}, 0)
	}
	if center := result.Pixel(64, 48); center.A != 255 {
		t.Errorf("the center is %v, expected an opaque color", center)
	}
}

func TestScanner_IsDeterministic(t *testing.T) {
	// From a low camera, many icons overlap.
	files := rendertest.Scene(newLandscapeModel())
	r := withFirstPersonCamera(wideView.newRequest()).
		With(scannerPath, fields{"icon_spacing": 0.3, "icon_size": 1, "danger_flash": 1})
	expected := rendertest.Render(t, files, r).Body
	for _, otherTime := range []float64{0.5, 1.5, 2.5} {
		rendertest.Render(t, files, wideView.newRequest().With("time", otherTime))
		if !bytes.Equal(rendertest.Render(t, files, r).Body, expected) {
			t.Fatal("the same request produced different bytes")
		}
	}
}

func TestScanner_StagesAreIndependentOfOtherOutputs(t *testing.T) {
	r := overheadView{z: -8, extent: 48, size: 48}.newRequest()
	rendertest.ExpectIndependentStages(t, newLandscapeModel(), r, "scanner", scanner.Stages)
}

func TestScanner_ValleySampleHasEveryIcon(t *testing.T) {
	found := map[string]bool{}
	r := newDefaultRequest().With("scene.sample", "valley", "lighting.shadows", false)
	for _, icon := range renderReport(t, nil, r).Icons {
		found[fmt.Sprint(icon.Surface, " ", icon.Level)] = true
	}
	expected := []string{"ground 0", "ground 1", "ground 2", "slippery 0", "water 0", "water 1", "water 2", "foliage 0"}
	for _, surfaceAndLevel := range expected {
		if !found[surfaceAndLevel] {
			t.Errorf("there is no icon of %s", surfaceAndLevel)
		}
	}
}

func TestScanner_DefaultsShowIconsOnCorpusModels(t *testing.T) {
	for _, name := range []string{"LowPolyTerrain/terrain.glb", "Apartment/dream-apartment.glb"} {
		files := rendertest.Files{"scene": corpus.Path(t, "models/production/"+name)}
		icons := rendertest.RenderImage(t, files, withIconsOnly(newDefaultRequest()))
		if count, _ := icons.Find(isNonBlack); count < 200 {
			t.Errorf("%s has %d pixels of icons", name, count)
		}
	}
}
