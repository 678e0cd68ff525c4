package engine_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimpse/internal/testutil/rendertest"
)

func TestGolden_Samples(t *testing.T) {
	for name, patch := range map[string]string{
		"shapes":         `{"scene": {"sample": "shapes"}}`,
		"ship":           `{"scene": {"sample": "ship"}}`,
		"valley-scanner": `{"scene": {"sample": "valley"}, "effects": {"scanner": {}}}`,
		"warehouse-xray": `{"scene": {"sample": "warehouse"}, "effects": {"xray": {}}}`,
	} {
		body := rendertest.NewRequest(640, 360).With("output.background", "#1b1e24").WithJSON("%s", patch)
		rendertest.PNG(t, nil, body).ExpectGolden(t, name, 6, 0.005)
	}
}

// This checks only that the documentation's images are current, since `make gallery` generates them.
func TestExamples_MatchDocumentationImages(t *testing.T) {
	paths := rendertest.Must(filepath.Glob("../examples/*.json"))
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	if err := rendertest.InstallEffects(t, "../examples/effects"); err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		result := rendertest.Render(t, nil, string(rendertest.Must(os.ReadFile(path))))
		name := strings.TrimSuffix(filepath.Base(path), "json") + strings.TrimPrefix(result.ContentType, "image/")
		actual := rendertest.Decode(t, result.Body)
		expected := rendertest.Decode(t, rendertest.Must(os.ReadFile("../docs/images/"+name)))
		blockError := computeMeanBlockError(actual, expected)
		if len(result.Warnings) > 0 || actual.Bounds() != expected.Bounds() || blockError > 2 {
			t.Errorf("%s differs from %s by %.1f, with warnings %q; run `make gallery` and inspect the image",
				path, name, blockError, result.Warnings)
		}
	}
}

// computeMeanBlockError returns the mean absolute difference in gray level between blocks of a and b. It does not
// depend on the phase of a dither pattern.
func computeMeanBlockError(a, b rendertest.Image) float64 {
	const blockSide = 16
	toGray := func(c color.NRGBA) float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) }
	differences := map[image.Point]float64{}
	for point, c := range a.Pixels() {
		differences[point.Div(blockSide)] += (toGray(c) - toGray(b.Pixel(point.X, point.Y))) / (blockSide * blockSide)
	}
	total := 0.0
	for _, difference := range differences {
		total += math.Abs(difference)
	}
	return total / float64(len(differences))
}
