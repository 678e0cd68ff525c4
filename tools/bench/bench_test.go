package main

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// newStillsTable returns a table whose two rows have speedups of 2 and 8.
func newStillsTable() table {
	stills := table{Name: "Stills, cached", Method: "Method."}
	for _, peerMilliseconds := range []float64{8, 32} {
		result := row{Name: "a <b>"}
		result.addTiming(measurement{milliseconds: 4, stages: []metric{{Name: "draw", Value: 0.126}}})
		result.addRatio(speedupColumn, peerMilliseconds, 4)
		stills.Rows = append(stills.Rows, result)
	}
	return stills
}

func TestFormatMarkdown_EndsWithGeometricMeans(t *testing.T) {
	const expected = "| a <b> | 4.00 | 8.00x | draw 0.13 |\n| **Geometric mean** |  | 4.00x |  |\n"
	if actual := newStillsTable().formatMarkdown(); !strings.HasSuffix(actual, expected) {
		t.Errorf("formatMarkdown = %q; expected the suffix %q", actual, expected)
	}
}

func TestWriteChart_WritesWellFormedSVG(t *testing.T) {
	var svg bytes.Buffer
	if err := writeChart(&svg, results{Tables: []table{newStillsTable()}}); err != nil {
		t.Fatal(err)
	}
	var chart struct {
		Labels []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &chart); err != nil {
		t.Fatal(err)
	}

	for _, expected := range []string{"a <b>", "4.00 vs 32.0 ms"} {
		if !slices.Contains(chart.Labels, expected) {
			t.Errorf("labels = %q; expected one to be %q", chart.Labels, expected)
		}
	}
}

func TestMeasureMedian_ExcludesWarmupRuns(t *testing.T) {
	// Run indices count down, so the last two elements are the warm-up runs.
	totalTimes := []float64{3, 70, 5, 900, 900}
	drawTimes := []string{"9", "1", "2", "500", "500"}

	actual, err := measureMedian(3, func(runIndex int) (measurement, error) {
		header := http.Header{"Server-Timing": {"cache, draw;desc=x;dur=" + drawTimes[runIndex]}}
		return measurement{
			milliseconds: totalTimes[runIndex],
			stages:       parseServerTiming(header),
			output:       []byte{byte(runIndex)},
		}, nil
	})
	if err != nil {
		t.Fatal(err)
	}

	expectedStages := []metric{{Name: "draw", Value: 2}}
	if actual.milliseconds != 5 || !slices.Equal(actual.stages, expectedStages) || actual.output[0] != 0 {
		t.Errorf("measureMedian = %+v; expected 5 ms, stages %v and the output of run 0", actual, expectedStages)
	}
}

func TestDrawStillCases_IsReproducibleAndRepeatsNoModel(t *testing.T) {
	modelNames := []string{"a.glb", "b.glb", "c.glb"}
	drawCases := func(seed uint64) []stillCase { return drawStillCases(rand.New(rand.NewPCG(seed, 0)), modelNames, 5) }
	cases := drawCases(1)
	if !slices.Equal(cases, drawCases(1)) || slices.Equal(cases, drawCases(2)) {
		t.Errorf("drawStillCases = %v; expected the same cases for an equal seed only", cases)
	}

	var drawnNames []string
	for _, c := range cases {
		drawnNames = append(drawnNames, c.modelName)
		if side := math.Sqrt(float64(c.size.pixelCount())); side < minRandomSide-2 || side > maxRandomSide {
			t.Errorf("size %s is out of range", c.size)
		}
	}
	if slices.Sort(drawnNames); !slices.Equal(drawnNames, modelNames) {
		t.Errorf("models = %v; expected each of %v once", drawnNames, modelNames)
	}
}

func TestComputePSNR_WholeFrameAndModelBounds(t *testing.T) {
	// The model is one of 100 pixels, and has an error of 1.
	reference := make([]byte, 100)
	reference[34] = 9
	decoded := bytes.Clone(reference)
	decoded[34]++

	actual := computePSNR(decoded, reference, newSquareSize(10))
	if math.Abs(actual.modelBounds-48.13) > 0.01 || math.Abs(actual.wholeFrame-68.13) > 0.01 {
		t.Errorf("computePSNR = %+v; expected 68.13 and 48.13 dB", actual)
	}
}

func TestConvertToI420_MatchesFFmpeg(t *testing.T) {
	size := imageSize{width: 16, height: 64}
	var rgba []byte
	for y := range size.height {
		for x := range size.width {
			rgba = append(rgba, byte(4*y), 200, byte(2*x), 255)
		}
	}
	ffmpeg := exec.Command("ffmpeg", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size.String(), "-i", "-",
		"-vf", "vflip", "-pix_fmt", "yuv420p", "-f", "rawvideo", "-")
	ffmpeg.Stdin = bytes.NewReader(rgba)
	expected, err := ffmpeg.Output()
	if err != nil {
		t.Fatal(err)
	}

	actual := make([]byte, len(expected))
	convertToI420(actual, rgba, size)
	for i := range actual {
		if difference := int(actual[i]) - int(expected[i]); difference < -1 || difference > 1 {
			t.Fatalf("byte %d = %d; expected %d", i, actual[i], expected[i])
		}
	}
}

func TestRunSuites_MeasuresStillsAndReportsMissingModels(t *testing.T) {
	opts := options{
		Suites: []string{"stills"},
		Runs:   1,
		Only:   []string{"Mixer", "CesiumMan"},
		Sizes:  []imageSize{{width: 64, height: 48}},
		Cases:  []cacheMode{uncached, cached},
		Server: servertest.Binary(t),
		Models: []string{t.TempDir()},
		Out:    t.TempDir(),
	}
	if err := writeModel(filepath.Join(opts.Models[0], mixerModel), newSphereGridModel(9, 3)); err != nil {
		t.Fatal(err)
	}
	if err := runSuites(t.Context(), opts); err != nil {
		t.Fatal(err)
	}

	actual, err := readResults(filepath.Join(opts.Out, "results.json"))
	if err != nil || len(actual.Tables) != 2 || actual.Renderer == "" {
		t.Fatalf("readResults = %+v, %v; expected a renderer and 2 tables", actual, err)
	}
	for _, stills := range actual.Tables {
		measured, missing := stills.Rows[0], stills.Rows[1]
		duration, _ := findMetric(measured.Metrics, timeColumn)
		memory, _ := findMetric(measured.Metrics, "MiB")
		if duration.Value <= 0 || memory.Value < 10 || len(measured.Stages) == 0 {
			t.Errorf("%s: incomplete row %+v", stills.Name, measured)
		}
		if !strings.Contains(missing.Note, "not found") {
			t.Errorf("%s: the row of a missing model is %+v", stills.Name, missing)
		}
	}
	if _, err := os.Stat(filepath.Join(opts.Out, "Mixer-64x48-cached-glimpse.png")); err != nil {
		t.Error(err)
	}
}
