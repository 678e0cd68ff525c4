package engine

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"

	"glimpse/codec"
	"glimpse/codec/encoding"
	"glimpse/internal/memory"
	"glimpse/pixel"
	"glimpse/render/post"
	"glimpse/scene"
)

// residentPoseCount is the number of poses that a scene and a request memoize, apart from those of frames in flight.
const residentPoseCount = 3

// Limits on the views of a batch, whose buffers must fit in the device's pool of idle buffers to be reused.
const (
	maxBatchSize  = 16
	maxBatchBytes = 512 << 20
)

// beginLoad is called before the loader waits for a decode slot, or for another request's load of a cache entry.
func (l *loader) beginLoad() { l.memory.SetBlocked() }

// endLoad is called when the cache has returned an entry. It hands what the load reserved over to the cache.
func (l *loader) endLoad() {
	if l.engine.isCacheEnabled {
		l.memory.MoveToCache()
	}
}

// reserveImageMemory reserves a host and a device copy of the image in data. It leaves an image that is invalid or
// exceeds the limits to the decoder, which refuses it with a more specific error.
func (l *loader) reserveImageMemory(
	ctx context.Context, data []byte, readSize func([]byte) (width, height int, err error), format pixel.Format,
) error {
	if width, height, err := readSize(data); err == nil && codec.CheckSize(width, height, l.engine.limits) == nil {
		return l.memory.Reserve(ctx, 2*int64(format.RowBytes(width)*height), "an image")
	}
	return nil
}

// reserveLayoutMemory reserves the part of a layout's poses that no limit bounds: channels that share their keyframes
// take a few bytes each in a file, but each evaluates to its own list of morph weights.
func reserveLayoutMemory(ctx context.Context, account *memory.Account, placements []scene.Placement) error {
	const bytesPerWeight = 8
	var byteCount int64
	for _, placement := range placements {
		if placement.Clip == scene.None {
			continue
		}
		channels := placement.Model.Clips[placement.Clip].Channels
		for index := range channels {
			if channels[index].Property == scene.Weights {
				byteCount += bytesPerWeight * int64(channels[index].Width())
			}
		}
	}
	return account.Reserve(ctx, residentPoseCount*byteCount, "its animated morph weights")
}

func (r *renderTask) estimatePoseBytes() int64 {
	if !r.plan.Scene.Layout.Animated() {
		return 0
	}
	return r.plan.Scene.PoseBytes()
}

// estimateDrawBytes returns the memory of drawing, excluding readback and encoding.
func (r *renderTask) estimateDrawBytes() int64 {
	byteCount := r.renderer.EstimateFrameBytes() + residentPoseCount*r.estimatePoseBytes()
	byteCount += r.renderer.EstimatePathTracingBytes()
	if size := r.getFileSize(); r.request.IsSheet() && !r.request.IsReportOnly() {
		byteCount += int64(pixel.RGBA8.RowBytes(size.X) * size.Y * len(r.request.Output.ListStages()))
	}
	return byteCount
}

// reserveDrawMemory reserves the memory of a task that encodes no image.
func (r *renderTask) reserveDrawMemory(ctx context.Context) error {
	drawBytes := r.estimateDrawBytes()
	return r.loader.memory.Reserve(ctx, drawBytes+r.chooseBatchSize(drawBytes, 0), "its frames")
}

// chooseBatchSize sets r.batchSize, and returns the memory that batches take in addition to otherBytes. Each view of a
// batch beyond the first also takes readbackBytes. A batch never makes a request exceed half of the budget.
func (r *renderTask) chooseBatchSize(otherBytes, readbackBytes int64) (batchBytes int64) {
	r.batchSize = 1
	if !r.engine.device.Caps.CanInterleave() || r.plan.Settings.IsPathTraced() {
		return 0
	}
	viewBytes := r.renderer.EstimateBatchedViewBytes() + r.estimatePoseBytes()
	affordableCount := 1 + (r.loader.memory.AvailableBytes()/2-otherBytes)/(viewBytes+readbackBytes)
	batchSize := min(int(min(maxBatchBytes/viewBytes, affordableCount)), maxBatchSize)
	r.batchSize = max(min(batchSize, len(r.plan.Settings.Views)), 1)
	return int64(r.batchSize-1) * (viewBytes + readbackBytes)
}

// reserveOutputMemory reserves the memory of drawing and encoding every stage of stemCount views, sheets or videos.
// Those, or the segments of a video, are encoded in concurrent streams; it reduces their number before it refuses the
// request.
func (r *renderTask) reserveOutputMemory(ctx context.Context, stemCount int) error {
	encoders, err := r.createEncoders()
	if err != nil {
		return err
	}
	streamCount, framesPerStream := min(stemCount, runtime.GOMAXPROCS(0)), 1
	if concurrent, ok := encoders[0].(encoding.ConcurrentEncoder); ok {
		streamCount, framesPerStream = concurrent.Concurrency(), 2 // one frame is drawn while another is compressed
	}

	size, caps := r.getFileSize(), r.engine.device.Caps
	frameBytes, streamBytes := r.estimatePoseBytes(), int64(0)
	for _, encoder := range encoders {
		frameBytes += post.EstimateReadbackBytes(caps, encoder.Layout(), size)
		streamBytes += r.request.Format.EstimateEncoderBytes(encoder.Layout(), size)
	}
	if r.request.MeasuresObjects() {
		frameBytes += post.EstimateReadbackBytes(caps, idLayout, r.plan.Settings.Size)
	}
	streamBytes += int64(framesPerStream) * frameBytes
	drawBytes := r.estimateDrawBytes()
	// Half of the budget is left to other requests, unless a single stream needs it.
	streamCount = int(max(min(int64(streamCount), (r.loader.memory.AvailableBytes()/2-drawBytes)/streamBytes), 1))
	totalBytes := drawBytes + int64(streamCount)*streamBytes

	const stillBatchesAhead = 2 // one is recorded while the device draws another
	slotCount := streamCount * framesPerStream
	switch {
	case r.request.IsSheet():
		totalBytes += r.chooseBatchSize(totalBytes, 0)
	case r.request.IsVideo():
		totalBytes += r.chooseBatchSize(totalBytes, int64(streamCount)*frameBytes)
	default:
		totalBytes += r.chooseBatchSize(totalBytes, stillBatchesAhead*frameBytes)
		slotCount += stillBatchesAhead * (r.batchSize - 1)
	}
	if err := r.loader.memory.Reserve(ctx, totalBytes, "its frames and encoders"); err != nil {
		return err
	}

	r.frameSlots = semaphore.NewWeighted(int64(slotCount))
	r.streamCount = streamCount
	return nil
}
