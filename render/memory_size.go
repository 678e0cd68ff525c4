package render

import (
	"glimpse/render/frame"
	"glimpse/render/raster"
)

// baseBytes is the size of the shadow maps, the occlusion maps and the rasterizer's queues.
const baseBytes = 44 << 20

// EstimateFrameBytes returns the approximate device memory that drawing one view takes, excluding the scene and the
// readback.
func (r *Renderer) EstimateFrameBytes() int64 { return baseBytes + r.estimateImageBytes() }

// EstimateBatchedViewBytes returns what each further view of a gpu.Context.Interleave adds to EstimateFrameBytes.
func (r *Renderer) EstimateBatchedViewBytes() int64 {
	byteCount := r.estimateImageBytes() + int64(raster.EstimateTileQueueBytes(r.plan.Scene.ClusterCount()))
	if r.plan.Scene.Layout.Animated() || r.plan.Settings.Lighting.FollowsCamera {
		byteCount += baseBytes // each view has its own shadow maps
	}
	return byteCount
}

func (r *Renderer) estimateImageBytes() int64 {
	const (
		colorBytesPerPixel  = 2*8 + 4 + 3 // frame.Color, frame.UnlitColor, frame.Final and the bloom pyramid
		aovBytesPerPixel    = 16 + 4      // as floats, and quantized
		effectBytesPerPixel = 32

		maxBandPixels     = 1 << 21
		bandBytesPerPixel = 5*32 + 8 // four visibility buffers while peeling, the rasterizer's keys, and opacity
	)
	settings := r.plan.Settings
	bytesPerPixel := 0
	for _, effect := range r.effects {
		if estimator, ok := effect.(frame.MemoryEstimator); ok {
			bytesPerPixel += estimator.EstimateBytesPerPixel()
		} else {
			bytesPerPixel += effectBytesPerPixel
		}
	}
	for _, output := range settings.Outputs {
		if output.AOV == frame.Final {
			bytesPerPixel += colorBytesPerPixel
		} else {
			bytesPerPixel += aovBytesPerPixel
		}
	}
	pixelCount := settings.Size.X * settings.Size.Y
	return int64(pixelCount*bytesPerPixel + min(pixelCount, maxBandPixels)*bandBytesPerPixel)
}
