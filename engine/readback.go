package engine

import (
	"context"

	"glimpse/codec/encoding"
	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/render/post"
)

// readback is the frames of a view or a sheet in host memory: one for each stage, in the layout of its encoder.
type readback struct {
	// isReady is closed when frames or err has been set.
	isReady chan struct{}
	arena   *gpu.Arena
	frames  []pixel.Frame
	err     error
}

func (r *renderTask) newReadback() *readback {
	return &readback{isReady: make(chan struct{}), arena: r.engine.device.NewFrameArena()}
}

// wait blocks until the readback has been filled or ctx has ended.
func (b *readback) wait(ctx context.Context) error {
	select {
	case <-b.isReady:
		return b.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// release frees the frames. It is idempotent.
func (b *readback) release() {
	b.arena.Release()
	b.frames = nil
}

// fillReadbacks draws the sheet, or consecutive views from the index start on as one batch.
func (r *renderTask) fillReadbacks(ctx context.Context, start int, readbacks []*readback, encoders []encoding.Encoder) {
	read := func(index int, outputs []post.Image) {
		target := readbacks[index-start]
		for outputIndex, encoder := range encoders {
			target.frames = append(target.frames, outputs[outputIndex].Read(target.arena, encoder.Layout()))
		}
	}
	var err error
	if r.request.IsSheet() {
		err = r.drawSheet(ctx, read)
	} else {
		err = r.drawViews(ctx, start, start+len(readbacks), read)
	}

	for offset, target := range readbacks {
		if target.err = err; err != nil {
			target.release()
		}
		for _, frame := range target.frames {
			r.hasContent.record(min(start+offset, len(r.hasContent)-1), frame)
		}
		close(target.isReady)
	}
}
