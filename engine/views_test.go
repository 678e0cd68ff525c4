package engine_test

import (
	"encoding/json/v2"
	"image"
	"slices"
	"testing"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
)

func TestViews_ZipAndSheetShareOneScale(t *testing.T) {
	body := rendertest.NewRequest(120, 40).With("output.report", true).WithJSON(`{
		"camera": {"azimuth": 0, "elevation": 0, "projection": "orthographic"},
		"views": [
			{"name": "../start", "time": 0},
			{"name": "END", "time": 0.99},
			{"name": "end", "camera": {"azimuth": 90}}
		]
	}`)
	files := rendertest.Scene(newAnimatedModel())
	names, viewFiles := extractZip(rendertest.Render(t, files, body).Body)
	if expected := []string{"_._start.png", "END.png", "end-2.png", "report.json"}; !slices.Equal(names, expected) {
		t.Fatalf("the files are %q, expected %q", names, expected)
	}

	_, sheetFiles := extractZip(rendertest.Render(t, files, body.With("output.layout", "sheet")).Body)
	var report engine.Report
	if err := json.Unmarshal(sheetFiles["report.json"], &report); err != nil || len(report.Views) != 3 {
		t.Fatalf("%v in %s", err, sheetFiles["report.json"])
	}
	sheet := rendertest.Decode(t, sheetFiles["render.png"])
	if sheet.Bounds().Max != image.Pt(240, 80) || sheet.Pixel(180, 60).A != 0 {
		t.Errorf("the sheet's bounds are %v, and its unused cell is %v", sheet.Bounds(), sheet.Pixel(180, 60))
	}

	for index, width := range []int{18, 108, 10} { // 11.9 units cover 108 pixels
		view, cell := rendertest.Decode(t, viewFiles[names[index]]), report.Views[index].Rect
		if bounds := view.CoveredBounds(); bounds.Dy() != 10 || bounds.Dx() < width || bounds.Dx() > width+2 {
			t.Errorf("%s covers %v", names[index], bounds)
		}
		for point, c := range view.Pixels() {
			if sheet.Pixel(cell.X+point.X, cell.Y+point.Y) != c {
				t.Fatalf("%s differs from its cell at %v", names[index], point)
			}
		}
	}
}

func TestFormats_JPEGAndWebPMatchPNG(t *testing.T) {
	files := rendertest.Scene(newAnimatedModel())
	body := rendertest.NewRequest(96, 64).With("time", 0.1, "output.quality", 100)
	for format, defaultBackground := range map[string]string{"jpeg": "#ffffff", "webp": "transparent"} {
		expected := rendertest.RenderImage(t, files, body.With("output.background", defaultBackground))
		result := rendertest.Render(t, files, body.With("output.format", format))
		count := rendertest.Decode(t, result.Body).Differing(expected, 6)
		if result.ContentType != "image/"+format || count > 0 {
			t.Errorf("%s: %d pixels of the %s differ", format, count, result.ContentType)
		}
	}
}
