package engine

import (
	"context"
	"sync"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// videoSource draws frames as a video's encoder requests them. The encoder reads several segments at a time, each in
// order, so a request that continues a sequence also draws the frames that follow it, as one batch.
type videoSource struct {
	task     *renderTask
	encoders []encoding.Encoder

	mutex     sync.Mutex
	isClaimed []bool            // for each frame, whether it has been or is being drawn
	readAhead map[int]*readback // by index, the frames that have not been requested; they take no frame slot
}

// newVideoSource returns a source that the caller must close.
func (r *renderTask) newVideoSource(encoder encoding.Encoder) *videoSource {
	return &videoSource{
		task:      r,
		encoders:  []encoding.Encoder{encoder},
		isClaimed: make([]bool, len(r.plan.Settings.Views)),
		readAhead: map[int]*readback{},
	}
}

// getFrame is an encoding.FrameSource.
func (s *videoSource) getFrame(ctx context.Context, index int) (pixel.Frame, func(), error) {
	if err := s.task.frameSlots.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	requested, batch := s.claimFrames(index)
	if len(batch) > 0 {
		s.task.fillReadbacks(ctx, index, batch, s.encoders)
	}
	release := func() {
		requested.release()
		s.task.frameSlots.Release(1)
	}
	<-requested.isReady // another request may still be drawing it
	if requested.err != nil {
		release()
		return nil, nil, requested.err
	}
	return requested.frames[0], release, nil
}

// claimFrames returns the frame at index and, unless it was read ahead, the batch that the caller must draw.
func (s *videoSource) claimFrames(index int) (requested *readback, batch []*readback) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if requested = s.readAhead[index]; requested != nil {
		delete(s.readAhead, index)
		return requested, nil
	}

	end := index + 1
	if r := s.task; index > 0 && s.isClaimed[index-1] {
		end += min(r.batchSize-1, r.streamCount*(r.batchSize-1)-len(s.readAhead), len(s.isClaimed)-end)
	}
	s.isClaimed[index] = true
	batch = []*readback{s.task.newReadback()}
	for next := index + 1; next < end && !s.isClaimed[next]; next++ {
		s.isClaimed[next] = true
		s.readAhead[next] = s.task.newReadback()
		batch = append(batch, s.readAhead[next])
	}
	return batch[0], batch
}

// close frees the frames that the encoder, which must have returned, did not request.
func (s *videoSource) close() {
	for _, unused := range s.readAhead {
		unused.release()
	}
}
