package engine_test

import (
	"archive/zip"
	"bytes"
	"io"
	"testing"

	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var (
	thumbnail     = rendertest.NewRequest(96, 96)
	reportRequest = rendertest.NewRequest(16, 16).With("output.format", "json")
	whiteUnlit    = rendertest.NewUnlitMaterial(1, 1, 1, 1)
)

// newAnimatedModel returns a red and a blue unit cube that move 10 units apart in one second.
func newAnimatedModel() *scene.Model {
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(1, 0, 0, 1)),
		rendertest.NewPart(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(0, 0, 1, 1)),
	)
	model.Clips = []scene.Clip{{
		Name:     "separate",
		Duration: 1,
		Channels: []scene.Channel{
			{Node: 0, Times: []float32{0, 1}, Values: []float32{-0.5, 0, 0, -5.5, 0, 0}},
			{Node: 1, Times: []float32{0, 1}, Values: []float32{0.5, 0, 0, 5.5, 0, 0}},
		},
	}}
	return model
}

func openEngine(t *testing.T, cacheBytes int64) *engine.Engine {
	t.Helper()
	config := engine.Config{
		Device:     rendertest.Must(engine.BestDevice()),
		Limits:     limits.Default(),
		CacheBytes: cacheBytes,
	}
	e := rendertest.Must(engine.Open(config))
	t.Cleanup(e.Close)
	return e
}

func mustCreateTask(t *testing.T, files rendertest.Files, body rendertest.Request) task.Task {
	t.Helper()
	return rendertest.Must(rendertest.NewTask(t, files, body))
}

func mustRender(t *testing.T, e *engine.Engine, renderTask task.Task) []byte {
	t.Helper()
	return rendertest.Must(e.RenderToMemory(t.Context(), renderTask)).Body
}

// extractZip returns the names of an archive's files in order, and their contents.
func extractZip(data []byte) (names []string, contents map[string][]byte) {
	contents = map[string][]byte{}
	for _, file := range rendertest.Must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		names = append(names, file.Name)
		contents[file.Name] = rendertest.Must(io.ReadAll(rendertest.Must(file.Open())))
	}
	return names, contents
}
