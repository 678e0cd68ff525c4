package engine

import (
	"context"
	"time"

	"glimpse/internal/parallel"
	"glimpse/pixel"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/post"
)

// idLayout is that in which IDs are read to measure the visible objects.
var idLayout = pixel.Layout{Format: pixel.RGBA8, Packing: pixel.Interleaved}

// viewReader receives the outputs of the view at index, on the GL thread.
type viewReader func(index int, outputs []post.Image)

// drawViews draws the views in [start, end) as one batch, and waits until the device has finished.
func (r *renderTask) drawViews(ctx context.Context, start, end int, read viewReader) error {
	if r.visibleObjects == nil {
		return r.submitViews(ctx, start, end, read)
	}
	arena := r.engine.device.NewFrameArena()
	defer arena.Release()
	ids := make([]pixel.Image, end-start)
	err := r.submitViews(ctx, start, end, func(index int, outputs []post.Image) {
		last := len(outputs) - 1
		ids[index-start] = outputs[last].Read(arena, idLayout).(pixel.Image)
		read(index, outputs[:last])
	})
	if err == nil {
		parallel.For(len(ids), 1, func(offset, _ int) { r.recordVisibleObjects(start+offset, ids[offset]) })
	}
	return err
}

// drawAllViews draws one batch after another.
func (r *renderTask) drawAllViews(ctx context.Context, read viewReader) error {
	viewCount := len(r.plan.Settings.Views)
	for start := 0; start < viewCount; start += r.batchSize {
		if err := r.drawViews(ctx, start, min(start+r.batchSize, viewCount), read); err != nil {
			return err
		}
	}
	return nil
}

// drawSheet draws every view into its cell of one sprite sheet for each output, and calls read with the sheets.
func (r *renderTask) drawSheet(ctx context.Context, read viewReader) error {
	var sheets []post.Image
	return r.drawAllViews(ctx, func(viewIndex int, outputs []post.Image) {
		for outputIndex, output := range outputs {
			if viewIndex == 0 {
				sheets = append(sheets, output.NewSheet(r.plan.RequestArena, r.request.SheetSize()))
			}
			sheets[outputIndex].Paste(output, r.request.SheetCell(viewIndex))
		}
		if viewIndex == len(r.plan.Settings.Views)-1 {
			read(0, sheets)
		}
	})
}

func (r *renderTask) submitViews(ctx context.Context, start, end int, read viewReader) error {
	viewCount := len(r.plan.Settings.Views)
	planStart := time.Now()
	frames := make([]*frame.Frame, end-start)
	parallel.For(len(frames), 1, func(offset, _ int) { frames[offset] = r.renderer.NewFrame(ctx, start+offset) })
	r.timings.recordElapsed(planStage, planStart)

	if viewCount == 1 && r.task.Progress != nil {
		r.plan.ReportProgress = func(percent int) { r.task.Progress(percent, 100) }
	}

	timers := make([]render.Timer, len(frames))
	var submitTime time.Time
	err := r.engine.queue.Submit(ctx, gpu.Job{
		LowPriority: viewCount > 1,
		Group:       r,
		Run: func(device *gpu.Context) {
			uploadStart := time.Now()
			r.renderer.Upload()
			r.timings.recordElapsed(uploadStage, uploadStart)

			drawStart := time.Now()
			device.Interleave(len(frames), func(offset int) {
				readOutputs := func(outputs []post.Image) { read(start+offset, outputs) }
				r.renderer.Draw(ctx, frames[offset], &timers[offset], readOutputs)
			})
			r.timings.recordElapsed(drawStage, drawStart)
			submitTime = time.Now()
		},
		OnComplete: func() {
			for index := range timers {
				r.timings.recordFrame(timers[index].ReadDurations())
			}
			r.timings.recordElapsed(readbackStage, submitTime)
		},
	})
	if err != nil {
		return err
	}
	r.reportProgress(len(frames), viewCount*max(len(r.request.Output.Sizes), 1))
	return nil
}

func (r *renderTask) reportProgress(newViewCount, totalViewCount int) {
	if r.task.Progress == nil {
		return
	}
	r.progressMutex.Lock()
	defer r.progressMutex.Unlock()
	r.drawnViewCount += newViewCount
	r.task.Progress(min(r.drawnViewCount, totalViewCount), totalViewCount)
}
