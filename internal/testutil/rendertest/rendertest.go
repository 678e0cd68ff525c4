// Package rendertest renders requests on a real device for tests, and checks the results. It prefers a GPU.
package rendertest

import (
	"context"
	"crypto/sha256"
	"encoding/json/v2"
	"fmt"
	"sync"
	"testing"

	"glimpse/engine"
	"glimpse/engine/local"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/model/gltf"
	"glimpse/model/vfs"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene"
)

var openSharedEngine = sync.OnceValues(func() (*engine.Engine, error) {
	device, err := engine.BestDevice()
	if err != nil {
		return nil, err
	}
	e, err := engine.Open(engine.Config{Device: device, Limits: limits.Default(), CacheBytes: 512 << 20, Debug: true})
	if err != nil {
		return nil, err
	}
	name, _ := e.Renderer()
	fmt.Println("renderer:", name)
	return e, nil
})

// SharedEngine returns the engine that all tests of one binary share.
func SharedEngine(tb testing.TB) *engine.Engine {
	tb.Helper()
	e, err := openSharedEngine()
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// Files holds a request's uploads by name. Each is a *scene.Model, a []byte, or the path of a file. The one called
// "scene" is the default scene; a source refers to the others by "file".
type Files map[string]any

// Scene returns the files of a request for model, or none if model is nil.
func Scene(model *scene.Model) Files {
	if model == nil {
		return nil
	}
	return Files{"scene": model}
}

// Body is the JSON of a request: a string or a Request.
type Body interface{ string | Request }

// NewTask parses body as the server does, and attaches files.
func NewTask[B Body](tb testing.TB, files Files, body B) (task.Task, error) {
	tb.Helper()
	sceneFile := ""
	if files["scene"] != nil {
		sceneFile = "scene"
	}
	parsed, err := parser.Parse(fmt.Append(nil, body), sceneFile)
	if err != nil {
		return task.Task{}, err
	}
	t := task.Task{Request: parsed.Request, Inputs: map[string]task.Input{}}
	for _, source := range t.Request.Sources() {
		t.Inputs[source.FieldPath], err = newInput(*source.Source, files)
		if err != nil {
			tb.Fatalf("the file of %s: %v", source.FieldPath, err)
		}
	}
	return t, nil
}

func newInput(source request.Source, files Files) (task.Input, error) {
	data := source.Data
	switch file := files[source.File].(type) {
	case string:
		return local.Input(file)
	case *scene.Model:
		data = Must(gltf.Write(file))
	case []byte:
		data = file
	}
	if data == nil {
		return task.Input{}, fmt.Errorf("no file is called %q", source.File)
	}
	open := func(context.Context) (vfs.Bundle, error) { return vfs.Bundle{{Name: source.File, Data: data}}, nil }
	return task.Input{Key: fmt.Sprintf("%x", sha256.Sum256(data)), Open: open}, nil
}

// RenderOrError renders a request that may fail.
func RenderOrError[B Body](tb testing.TB, files Files, body B) (engine.BufferedResult, error) {
	tb.Helper()
	t, err := NewTask(tb, files, body)
	if err != nil {
		return engine.BufferedResult{}, err
	}
	return SharedEngine(tb).RenderToMemory(tb.Context(), t)
}

// Render renders a request that must succeed.
func Render[B Body](tb testing.TB, files Files, body B) engine.BufferedResult {
	tb.Helper()
	result, err := RenderOrError(tb, files, body)
	if err != nil {
		tb.Fatalf("%v\nrequest: %.400v", err, body)
	}
	return result
}

// RenderImage renders a request for a still, and decodes it.
func RenderImage[B Body](tb testing.TB, files Files, body B) Image {
	tb.Helper()
	return Decode(tb, Render(tb, files, body).Body)
}

// PNG is RenderImage for one model, or for a request that names a sample if model is nil.
func PNG[B Body](tb testing.TB, model *scene.Model, body B) Image {
	tb.Helper()
	return RenderImage(tb, Scene(model), body)
}

// RenderRadiance returns the linear color of model before exposure, tone mapping and quantization.
func RenderRadiance[B Body](tb testing.TB, model *scene.Model, body B) FloatImage {
	tb.Helper()
	t := Must(NewTask(tb, Scene(model), body))
	images, err := SharedEngine(tb).RenderFrame(tb.Context(), t, render.Output{AOV: frame.Final, IsFloat: true})
	if err != nil {
		tb.Fatal(err)
	}
	return FloatImage{Image: images[0]}
}

// JSON renders a request for a report, and decodes it as a T. Names match in any case, so T needs no tags.
func JSON[T any, B Body](tb testing.TB, files Files, body B) T {
	tb.Helper()
	var report T
	if err := json.Unmarshal(Render(tb, files, body).Body, &report, json.MatchCaseInsensitiveNames(true)); err != nil {
		tb.Fatal(err)
	}
	return report
}
