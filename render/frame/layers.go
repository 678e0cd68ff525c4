package frame

import (
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
)

// maxPeelLayers is the number of transparent surfaces that are drawn separately at one sample, nearest first.
const maxPeelLayers = 32

// ClipJobToDraws returns job with draws as its draw list, and its Rect reduced to the pixels that they may touch.
// That Rect may be empty.
func (f *Frame) ClipJobToDraws(job raster.Job, draws *gpuscene.DrawList) raster.Job {
	bounds := scene.EmptyBox()
	for _, draw := range draws.Draws {
		bounds = bounds.Union(f.Pose.DrawBounds(draw))
	}
	job.Draws = draws
	job.Rect = job.Rect.Intersect(job.View.BoxRect(bounds))
	return job
}

// RasterizeLayer rasterizes job, or returns nil if its Rect is empty.
func (f *Frame) RasterizeLayer(job raster.Job) *raster.Visibility {
	if job.Rect.Empty() {
		return nil
	}
	return raster.Rasterize(f.Arena, job)
}

// PeelDepthLayers calls visit with first, and then with each successive layer of first.Job behind it, until a layer
// is empty (Everitt 2001). The caller keeps ownership of first, which may be nil, and may be visited although empty.
func (f *Frame) PeelDepthLayers(first *raster.Visibility, visit func(layer *raster.Visibility)) {
	f.peelLayers(first, maxPeelLayers, visit)
}

// PeelAndMergeDepthLayers is like PeelDepthLayers, but if there are more than maxPeelLayers layers, it visits one more,
// whose Job.MergesLayers is set. That layer has the nearest of the remaining surfaces and the opacity of all of them.
func (f *Frame) PeelAndMergeDepthLayers(first *raster.Visibility, visit func(layer *raster.Visibility)) {
	f.peelLayers(first, maxPeelLayers+1, visit)
}

func (f *Frame) peelLayers(first *raster.Visibility, maxLayerCount int, visit func(layer *raster.Visibility)) {
	if first == nil {
		return
	}
	// IsEmpty forces a readback, which costs a GPU more than shading one empty layer.
	if f.GPU.Caps.SynchronousDispatch && first.IsEmpty() {
		return
	}
	visit(first)

	var layer *raster.Visibility
	defer func() { layer.Release() }()
	job := first.Job
	job.MinDepth = first
	for index := 1; index < maxLayerCount; index++ {
		job.MergesLayers = index == maxPeelLayers
		next := raster.Rasterize(f.Arena, job)
		layer.Release()
		layer = next
		if layer.IsEmpty() {
			return
		}
		visit(layer)
		job.MinDepth = layer
	}
}
