package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// stillQueue draws the views or the sheet of a task in order, ahead of their encoders as far as its frame slots allow.
// Each still is drawn once for the files of all its stages.
type stillQueue struct {
	task           *renderTask
	encoders       []encoding.Encoder
	stills         []*readback
	releasedCounts []atomic.Int64 // for each still, the number of stages that have been encoded

	cancel  context.CancelFunc
	drawing sync.WaitGroup
}

// startStillQueue starts to draw count stills. The caller must close the queue.
func (r *renderTask) startStillQueue(ctx context.Context, count int, encoders []encoding.Encoder) *stillQueue {
	q := &stillQueue{task: r, encoders: encoders, releasedCounts: make([]atomic.Int64, count)}
	for range count {
		q.stills = append(q.stills, r.newReadback())
	}
	ctx, q.cancel = context.WithCancel(ctx)
	q.drawing.Go(func() { q.drawBatches(ctx) })
	return q
}

// drawBatches submits each batch without waiting for the previous one, so that the host and the device overlap.
func (q *stillQueue) drawBatches(ctx context.Context) {
	r := q.task
	for start := 0; start < len(q.stills); start += r.batchSize {
		batch := q.stills[start:min(start+r.batchSize, len(q.stills))]
		if r.frameSlots.Acquire(ctx, int64(len(batch))) != nil {
			return
		}
		if start+len(batch) < len(q.stills) {
			q.drawing.Go(func() { r.fillReadbacks(ctx, start, batch, q.encoders) })
		} else {
			r.fillReadbacks(ctx, start, batch, q.encoders)
		}
	}
}

// newSource returns the source of one stage of a still. Its frames are released after every stage has been encoded.
func (q *stillQueue) newSource(stillIndex, stageIndex int) encoding.FrameSource {
	still := q.stills[stillIndex]
	release := func() {
		if q.releasedCounts[stillIndex].Add(1) == int64(len(q.encoders)) {
			still.release()
			q.task.frameSlots.Release(1)
		}
	}
	return func(ctx context.Context, _ int) (pixel.Frame, func(), error) {
		if err := still.wait(ctx); err != nil {
			return nil, nil, err
		}
		return still.frames[stageIndex], release, nil
	}
}

// close stops drawing, and frees the stills that were not encoded because of an error.
func (q *stillQueue) close() {
	q.cancel()
	q.drawing.Wait()
	for _, still := range q.stills {
		still.release()
	}
}
