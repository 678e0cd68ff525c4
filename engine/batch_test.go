package engine_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/gpu"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// openHardwareEngine returns an engine with the code paths of a GPU, whose jobs end only at their cost budget.
func openHardwareEngine(tb testing.TB, config engine.Config) *engine.Engine {
	caps := gpu.HardwareCaps()
	caps.SliceDuration = time.Hour
	config.Device, config.Limits, config.CacheBytes = rendertest.Must(engine.BestDevice()), limits.Default(), 1<<30
	e := rendertest.Must(engine.Open(config.WithCaps(caps)))
	tb.Cleanup(e.Close)
	return e
}

// newBatchModel returns a sphere that moves past a box, which is blended if alpha is below 1.
func newBatchModel(alpha float32) *scene.Model {
	boxMaterial := rendertest.NewMatteMaterial(0, 0, 1)
	if alpha < 1 {
		boxMaterial.BaseColor[3], boxMaterial.AlphaMode = alpha, scene.Blend
	}
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Sphere(1, 12), rendertest.NewMatteMaterial(1, 0, 0)),
		rendertest.NewPart(shape.Box(3, 0.2, 2), boxMaterial).At(0, -1, 0),
	)
	model.Clips = []scene.Clip{{
		Duration: 1,
		Channels: []scene.Channel{{Times: []float32{0, 1}, Values: []float32{-1, 0, 0, 1, 0, 0}}},
	}}
	return model
}

func TestBatch_OnHardwarePaths(t *testing.T) {
	e := openHardwareEngine(t, engine.Config{Debug: true})
	t.Run("EachViewEqualsItsCameraAlone", func(t *testing.T) { testBatchedViewsEqualStills(t, e) })
	t.Run("ChangesNoByte", func(t *testing.T) { testBatchChangesNoByte(t, e) })
	t.Run("SharesBarriersAndFences", func(t *testing.T) { testBatchSharesBarriersAndFences(t, e) })
	t.Run("StopsWhenCanceled", func(t *testing.T) { testBatchStopsWhenCanceled(t, e) })
}

func TestBatch_ShrinksToFitMemoryBudget(t *testing.T) {
	const viewCount = 16
	e := openHardwareEngine(t, engine.Config{MemoryBytes: 64 << 20}) // enough for a still
	renderTask := mustCreateTask(t, rendertest.Scene(newBatchModel(1)),
		rendertest.NewRequest(32, 32).With("view_set.count", viewCount))
	if names, _ := extractZip(mustRender(t, e, renderTask)); len(names) != viewCount {
		t.Errorf("%d files, expected %d", len(names), viewCount)
	}
}

func testBatchStopsWhenCanceled(t *testing.T, e *engine.Engine) {
	const viewCount = 200
	renderTask := mustCreateTask(t, nil,
		rendertest.NewRequest(32, 32).With("view_set.count", viewCount, "scene.sample", "shapes"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	drawnCount := 0
	renderTask.Progress = func(done, _ int) {
		drawnCount = done
		cancel()
	}
	if _, err := e.RenderToMemory(ctx, renderTask); !errors.Is(err, context.Canceled) || drawnCount == viewCount {
		t.Errorf("drew %d of %d views and returned %v, expected context.Canceled", drawnCount, viewCount, err)
	}
}

func testBatchedViewsEqualStills(t *testing.T, e *engine.Engine) {
	const viewCount = 18 // more than one batch
	files, still := rendertest.Scene(newBatchModel(1)), rendertest.NewRequest(32, 32).With("time", 0.5)
	var views []any
	for index := range viewCount {
		camera := map[string]any{"azimuth": 20 * index, "elevation": 30, "distance": 9, "target": []int{0, 0, 0}}
		views = append(views, map[string]any{"camera": camera})
	}

	batch := still.With("views", views, "output.report", true)
	names, contents := extractZip(mustRender(t, e, mustCreateTask(t, files, batch)))
	// The default lighting depends on the first camera.
	report := decodeJSON[struct{ Request struct{ Lighting any } }](t, contents["report.json"])
	still = still.With("lighting", report.Request.Lighting)
	for index, view := range views {
		expected := mustRender(t, e, mustCreateTask(t, files, still.With("camera", view.(map[string]any)["camera"])))
		if !bytes.Equal(contents[names[index]], expected) {
			t.Errorf("view %d differs from its camera alone", index)
		}
	}
}

func testBatchChangesNoByte(t *testing.T, e *engine.Engine) {
	base := rendertest.NewRequest(32, 32)
	views, video := base.With("view_set.count", 5), base.With("output.fps", 20, "output.duration", 0.5)
	opaque, blended := rendertest.Scene(newBatchModel(1)), rendertest.Scene(newBatchModel(0.5))
	for name, renderTask := range map[string]task.Task{
		"stages":     mustCreateTask(t, opaque, views.With("output.stages", []string{"final", "depth", "ids"})),
		"moving sun": mustCreateTask(t, opaque, views.With("lighting.follow_camera", true)),
		"sheet":      mustCreateTask(t, opaque, views.With("output.layout", "sheet")),
		"blended":    mustCreateTask(t, blended, views),
		"webm":       mustCreateTask(t, opaque, video.With("output.format", "webm")),
		"gif":        mustCreateTask(t, opaque, video.With("output.format", "gif", "output.fps", 60)),
	} {
		e.Caps().SliceDuration = time.Hour
		batched := renderToFile(t, e, renderTask)
		e.Caps().SliceDuration = 0 // a suspension before each dispatch issues the previous one
		if !bytes.Equal(batched, renderToFile(t, e, renderTask)) {
			t.Errorf("%s: the output differs when its views are interleaved", name)
		}
	}
	e.Caps().SliceDuration = time.Hour
}

func testBatchSharesBarriersAndFences(t *testing.T, e *engine.Engine) {
	const viewCount = 8
	body := rendertest.NewRequest(32, 32).With("view_set.count", viewCount, "scene.sample", "shapes")
	renderTask := mustCreateTask(t, nil, body)
	mustRender(t, e, renderTask) // fills the scene's caches

	before := e.GetCommandCounts()
	result := rendertest.Must(e.RenderToMemory(t.Context(), renderTask))
	after := e.GetCommandCounts()
	dispatchCount, barrierCount := after.Dispatches-before.Dispatches, after.Barriers-before.Barriers
	if fenceCount := after.Fences - before.Fences; barrierCount*viewCount != dispatchCount || fenceCount != 1 {
		t.Errorf("%d dispatches took %d barriers and %d fences, expected %d and 1",
			dispatchCount, barrierCount, fenceCount, dispatchCount/viewCount)
	}
	if len(result.Frames) != viewCount || result.Frames[viewCount-1] <= 0 {
		t.Errorf("frame times = %v, expected %d positive ones", result.Frames, viewCount)
	}
}

// BenchmarkViewSet_HardwarePaths counts the GL commands of a view on a GPU. Its times mean nothing on llvmpipe.
func BenchmarkViewSet_HardwarePaths(b *testing.B) {
	e := openHardwareEngine(b, engine.Config{})
	for _, c := range []struct{ viewCount, side int }{{viewCount: 64, side: 128}, {viewCount: 24, side: 512}} {
		body := rendertest.NewRequest(c.side, c.side).
			With("view_set.count", c.viewCount, "scene.sample", "shapes", "lighting.ambient_occlusion", 0)
		b.Run(fmt.Sprint(c.viewCount, "x", c.side), func(b *testing.B) {
			renderTask := rendertest.Must(rendertest.NewTask(b, nil, body))
			rendertest.Must(e.RenderToMemory(b.Context(), renderTask))
			before, callsBefore := e.GetCommandCounts(), runtime.NumCgoCall()
			for b.Loop() {
				rendertest.Must(e.RenderToMemory(b.Context(), renderTask))
			}
			after, viewCount := e.GetCommandCounts(), float64(b.N*c.viewCount)
			b.ReportMetric(float64(runtime.NumCgoCall()-callsBefore)/viewCount, "calls/view")
			b.ReportMetric(float64(after.Dispatches-before.Dispatches)/viewCount, "dispatches/view")
			b.ReportMetric(float64(after.Barriers-before.Barriers)/viewCount, "barriers/view")
			b.ReportMetric(float64(after.Fences-before.Fences)/viewCount, "fences/view")
		})
	}
}
