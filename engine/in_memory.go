package engine

import (
	"bytes"
	"context"
	"io"
	"slices"

	"glimpse/engine/task"
	"glimpse/pixel"
	"glimpse/render"
	"glimpse/render/post"
)

// BufferedResult is a result with its output.
type BufferedResult struct {
	task.Result

	Body []byte
}

// RenderToMemory is Render for a caller that needs the output as bytes. It ignores t.CreateOutput.
func (e *Engine) RenderToMemory(ctx context.Context, t task.Task) (BufferedResult, error) {
	var output bytes.Buffer
	t.CreateOutput = func(bool) (io.Writer, error) {
		output.Reset()
		return &output, nil
	}
	result, err := e.Render(ctx, t)
	return BufferedResult{Result: result, Body: output.Bytes()}, err
}

// RenderFrame draws the first view of t once, and returns one unencoded image for each of outputs, which default to
// those of the request. An image is RGBA8 unless its output is float: then a scalar is Gray32F, and others RGBA32F.
func (e *Engine) RenderFrame(ctx context.Context, t task.Task, outputs ...render.Output) ([]pixel.Image, error) {
	return e.newRenderTask(t).renderFrame(ctx, outputs)
}

func (r *renderTask) renderFrame(ctx context.Context, outputs []render.Output) ([]pixel.Image, error) {
	r.outputs = outputs
	defer r.loader.releaseAll()
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	defer r.renderer.Close()
	if err := r.reserveDrawMemory(ctx); err != nil {
		return nil, err
	}
	return r.readFirstView(ctx)
}

// readFirstView draws the first view, and returns a copy of each output.
func (r *renderTask) readFirstView(ctx context.Context) ([]pixel.Image, error) {
	arena := r.engine.device.NewFrameArena()
	defer arena.Release()

	var images []pixel.Image
	err := r.drawViews(ctx, 0, 1, func(_ int, outputs []post.Image) {
		for _, output := range outputs {
			layout := pixel.Layout{Format: chooseUnencodedFormat(output.Output), Packing: pixel.Interleaved}
			images = append(images, output.Read(arena, layout).(pixel.Image))
		}
	})
	if err != nil {
		return nil, err
	}
	for index := range images {
		images[index].Pix = slices.Clone(images[index].Pix)
	}
	return images, nil
}

func chooseUnencodedFormat(output render.Output) pixel.Format {
	switch {
	case !output.IsFloat:
		return pixel.RGBA8
	case output.AOV.IsScalar():
		return pixel.Gray32F
	default:
		return pixel.RGBA32F
	}
}
