package e2e

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"glimpse/api"
	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/servertest"
)

// parameterSets together use most request parameters. Each ends inside the "output" object, so that the image size can
// be appended after mutation and stays small.
var parameterSets = []string{
	`"camera": {"azimuth": 30, "elevation": 20, "margin": 0.1, "fov": 45}, "time": 0.5, "seed": 1,
		"output": {"antialias": 4, "stage": "final"`,
	`"camera": {"position": [0, 0, 5], "target": [0, 0, 0], "up": [0, 1, 0]},
		"output": {"background": "environment", "report": true`,
	`"camera": {"projection": "orthographic", "height": 3, "distance": 5, "target": [0, 1, 0]},
		"output": {"stage": "depth"`,
	`"lighting": {"environment": {"preset": "outdoor", "intensity": 1, "rotation": 10},
		"sun": {"azimuth": 5, "elevation": 50, "intensity": 2},
		"ground_shadow": true, "exposure": 1, "bloom": 0.5, "haze": 1, "tone_map": "agx"},
		"output": {"format": "jpeg", "quality": 80`,
	`"views": [{"name": "a", "camera": {"azimuth": 0}, "time": 0}, {"camera": {"position": [1, 2, 3]}}],
		"output": {"layout": "sheet", "columns": 2`,
	`"camera": {"path": [{"time": 0, "position": [0, 1, 5]}, {"time": 1, "position": [5, 1, 0], "target": [0, 1, 0]}]},
		"output": {"format": "webm", "fps": 2, "duration": 1`,
	`"camera": {"turntable": 90}, "time": 1,
		"output": {"format": "webm", "fps": 3, "duration": 1, "background": "transparent"`,
	`"effects": {"scanner": {"origin": [0, 0, 0], "range": 5, "arc": 120, "line_spacing": 0.5, "icon_spacing": 0.2}},
		"time": 1, "output": {"format": "webp"`,
	`"effects": {"xray": {"targets": ["placed"]}, "obra_dinn": {}}, "output": {"format": "json"`,
}

// buildRequestPrefix returns a request that formatRequestSuffix completes.
func buildRequestPrefix(source, parameters string) string {
	return fmt.Sprintf(`{"scene": {%s, "index": 0, "add": [
		{"sample": "shapes", "name": "placed", "translation": [1, 0, 2], "rotation": [0, 90, 0], "scale": 0.5}]}, %s`,
		source, parameters)
}

func formatRequestSuffix(width, height int) string {
	return fmt.Sprintf(`, "width": %d, "height": %d}}`, width, height)
}

// readSmallModels returns the contents of the corpus's GLB files below 1 MiB.
func readSmallModels(t *testing.T) [][]byte {
	var models [][]byte
	err := filepath.WalkDir(corpus.Path(t, "models"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".glb" {
			return err
		}
		info, err := os.Stat(path)
		if err != nil || info.Size() >= 1<<20 {
			return err
		}
		model, err := os.ReadFile(path)
		models = append(models, model)
		return err
	})
	if err != nil || len(models) == 0 {
		t.Fatalf("found %d models, error %v", len(models), err)
	}
	return models
}

// Each seed is a subtest that -run can select. If GLIMPSE_KEEP is set, failing inputs are saved in that directory.
func TestRender_MutatedInput(t *testing.T) {
	server := asTenant(startParallelServer(t, getMixFlags(t, "--max-frames", "16", "--max-pixels", "500000")...), 0)
	suffix := formatRequestSuffix(48, 32)

	t.Run("Requests", func(t *testing.T) {
		runMutations(t, server, func(random *rand.Rand) []servertest.Part {
			prefix := buildRequestPrefix(shapesSource, pickRandom(random, mixParameterSets))
			return []servertest.Part{newRequestPart(string(mutateJSON(random, []byte(prefix))) + suffix)}
		})
	})
	t.Run("Models", func(t *testing.T) {
		models := readSmallModels(t)
		runMutations(t, server, func(random *rand.Rand) []servertest.Part {
			return []servertest.Part{
				newScenePart("a.glb", string(mutateGLB(random, pickRandom(random, models)))),
				newRequestPart(`{"time": 0.4, "output": {"antialias": 4` + suffix),
			}
		})
	})
	t.Run("OtherModelFormats", func(t *testing.T) {
		runMutations(t, server, func(random *rand.Rand) []servertest.Part {
			model := pickRandom(random, listMixModels())
			file := &model.files[random.IntN(len(model.files))]
			file.content = string(mutateModelFile(random, []byte(file.content)))
			return []servertest.Part{
				newScenePart(model.name, model.encode()),
				newRequestPart(`{` + pickRandom(random, mixParameterSets) + suffix),
			}
		})
	})
}

// runMutations renders one generated input per seed. At least 1/8 must be rendered and 1/8 rejected, so that
// the test exercises both the renderer and validation.
func runMutations(t *testing.T, server *servertest.Server, generateInput func(*rand.Rand) []servertest.Part) {
	seedCount := selectCount(60, 1000)
	var renderedCount, rejectedCount int
	for seed := range seedCount {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			parts := generateInput(rand.New(rand.NewPCG(uint64(seed), 11)))
			defer saveInputIfFailed(t, parts)
			if renderMutatedInput(t, server, parts) {
				renderedCount++
			} else {
				rejectedCount++
			}
		})
	}

	t.Logf("%d rendered, %d rejected", renderedCount, rejectedCount)
	ranAllSeeds := renderedCount+rejectedCount == seedCount
	if minimum := seedCount / 8; ranAllSeeds && min(renderedCount, rejectedCount) < minimum {
		t.Errorf("expected at least %d rendered and %[1]d rejected", minimum)
	}
}

// renderMutatedInput checks that the input yields either an output or a 4xx with a cause, and that no worker crashes.
func renderMutatedInput(t *testing.T, server *servertest.Server, parts []servertest.Part) (isRendered bool) {
	const minDetailLength = 10
	restartCount := server.Metric(restartsMetric)
	response := server.Upload("/render", parts...)
	if server.Metric(restartsMetric) != restartCount {
		t.Errorf("the worker crashed: status %d, body %.300q", response.Status, response.Body)
	}

	if response.Status == 200 && len(response.Body) > 0 {
		return true
	}
	if response.Status/100 != 4 || len(servertest.Decode[api.Problem](t, response).Detail) < minDetailLength {
		t.Errorf("status = %d, expected 200 or a 4xx with a cause: %.300q", response.Status, response.Body)
	}
	return false
}

func saveInputIfFailed(t *testing.T, parts []servertest.Part) {
	directory := os.Getenv("GLIMPSE_KEEP")
	if !t.Failed() || directory == "" {
		return
	}
	for _, part := range parts {
		writeFile(t, directory, t.Name()+"."+part.Field, string(part.Data))
	}
}
