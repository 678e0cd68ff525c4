package engine_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/gpu"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newSharedStateTasks returns tasks that share one animated scene, and differ in their poses, shadows and backdrops.
func newSharedStateTasks(t *testing.T) []task.Task {
	glass := rendertest.NewMatteMaterial(1, 1, 1)
	glass.Transmission = 1
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Sphere(1, 12), rendertest.NewMatteMaterial(1, 0, 0)),
		rendertest.NewPart(shape.Box(3, 2, 0.1), glass).At(0, 0, 2),
	)
	model.Clips = []scene.Clip{{
		Duration: 1,
		Channels: []scene.Channel{{Times: []float32{0, 1}, Values: []float32{-1, 0, 0, 1, 0, 0}}},
	}}

	files := rendertest.Scene(model)
	base := rendertest.NewRequest(48, 48).With("lighting.ground_shadow", true)
	video := base.With("output.format", "webm", "output.fps", 4, "output.duration", 0.5)
	var tasks []task.Task
	for _, body := range []rendertest.Request{
		base.With("time", 0.2), base.With("time", 0.9).WithSun(200, 30), video, video.With("output.quality", 50),
	} {
		tasks = append(tasks, mustCreateTask(t, files, body))
	}
	return tasks
}

func renderConcurrently(t *testing.T, e *engine.Engine, tasks []task.Task) [][]byte {
	bodies := make([][]byte, len(tasks))
	var group sync.WaitGroup
	for index, renderTask := range tasks {
		group.Go(func() { bodies[index] = renderToFile(t, e, renderTask) })
	}
	group.Wait()
	return bodies
}

func TestSlices_InterleavingChangesNoByte(t *testing.T) {
	e := openEngine(t, 1<<30)
	tasks := newSharedStateTasks(t)
	deviceCaps := *e.Caps()
	asynchronousCaps := deviceCaps
	asynchronousCaps.SynchronousDispatch = false
	asynchronousCaps.FastAtomics = true
	asynchronousCaps.TimerQueries = true

	for _, caps := range []gpu.Caps{deviceCaps, asynchronousCaps} {
		*e.Caps() = caps
		e.Caps().SliceDuration = 0 // the smallest parts, with a suspension before each
		actual := renderConcurrently(t, e, tasks)

		e.Caps().SliceDuration = time.Hour
		for index, renderTask := range tasks {
			if !bytes.Equal(actual[index], renderToFile(t, e, renderTask)) {
				t.Errorf("with %+v, task %d differs when it is interleaved", caps, index)
			}
		}
	}
}

func TestSlices_ThumbnailOvertakesAndCancellationStopsLongFrame(t *testing.T) {
	e := rendertest.SharedEngine(t)
	quads := shape.Box(1, 1, 0.01)
	quads.Indices = slices.Repeat(quads.Indices, 3000)
	model := rendertest.NewSingleMeshModel(quads, rendertest.NewUnlitMaterial(1, 1, 1, 0.01))
	body := rendertest.NewRequest(2048, 2048).With("output.antialias", 16)
	longTask := mustCreateTask(t, rendertest.Scene(model), body)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	isStarted, result := make(chan struct{}), make(chan error)
	longTask.CreateOutput = func(bool) (io.Writer, error) {
		close(isStarted)
		return io.Discard, nil
	}
	go func() {
		_, err := e.Render(ctx, longTask)
		result <- err
	}()

	<-isStarted
	for range 3 {
		rendertest.PNG(t, nil, thumbnail.With("scene.sample", "shapes"))
	}
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("the long frame returned %v, expected context.Canceled", err)
	}
}

// renderToFile returns the output of renderTask, which may be a video.
func renderToFile(t *testing.T, e *engine.Engine, renderTask task.Task) []byte {
	file := rendertest.Must(os.CreateTemp(t.TempDir(), "output"))
	defer file.Close()
	renderTask.CreateOutput = func(bool) (io.Writer, error) { return file, nil }
	rendertest.Must(e.Render(t.Context(), renderTask))
	return rendertest.Must(os.ReadFile(file.Name()))
}
