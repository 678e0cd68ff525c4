package xray

import (
	"image"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/shaders"
)

const (
	// maxMeasuredTargets limits the cost of countTargetPixels, which rasterizes each target separately.
	maxMeasuredTargets = 256
	countBlockSize     = 8 // BLOCK_SIZE in count_pixels.comp
)

var countPixelsShader = shaders.From(files, "count_pixels.comp")

// pixelCounts is the result of count_pixels.comp for one target. The minimum of the bounds is stored with its bits
// inverted, so that all fields start at zero and are reduced with atomicMax.
type pixelCounts struct {
	total, occluded            uint32
	invertedMinX, invertedMinY int32
	maxX, maxY                 int32
}

func (c pixelCounts) occludedFraction() float64 {
	return float64(c.occluded) / float64(max(c.total, 1))
}

func (c pixelCounts) bounds() image.Rectangle {
	return image.Rect(int(^c.invertedMinX), int(^c.invertedMinY), int(c.maxX), int(c.maxY))
}

type countPixelsParameters struct {
	Counts      *gpu.Buffer `glsl:"Counts"`
	TargetIndex int
	Target      gpu.Bindings
	Occluders   gpu.Bindings
	View        gpu.Bindings
}

// countTargetPixels tests the whole silhouette of each of targets against occluders. It waits for the device.
func countTargetPixels(
	f *frame.Frame, view *raster.View, occluders *gpuscene.DrawList, targets []target,
) []pixelCounts {
	counts := make([]pixelCounts, len(targets))
	rects := make([]image.Rectangle, len(targets))
	var unionRect image.Rectangle
	for index, target := range targets {
		rects[index] = view.BoxRect(computeBounds(f.Pose.Pose, target.draws))
		unionRect = unionRect.Union(rects[index])
	}
	if unionRect.Empty() {
		return counts
	}

	countsBuffer := f.Arena.BufferOf(gpu.Bytes(counts))
	occluderDepths := raster.RasterizeDepth(f.Arena, raster.Job{Draws: occluders, View: view, Rect: unionRect})
	defer occluderDepths.Release()
	for index, target := range targets {
		f.CheckCanceled()
		if rects[index].Empty() {
			continue
		}
		draws := f.Scene.NewDrawList(f.Arena, target.containsDraw, true)
		depths := raster.RasterizeDepth(f.Arena, raster.Job{Draws: draws, View: view, Rect: rects[index]})
		gridSize := rects[index].Size().Add(image.Pt(countBlockSize-1, countBlockSize-1)).Div(countBlockSize)
		f.GPU.Dispatch2D(countPixelsShader, gridSize, gpu.BindStrict(countPixelsParameters{
			Counts:      countsBuffer,
			TargetIndex: index,
			Target:      depths.Bindings("visibility"),
			Occluders:   occluderDepths.Bindings("occluder"),
			View:        view.Bindings,
		}))
		depths.Release()
	}
	countsBuffer.Read(gpu.Bytes(counts))
	return counts
}

func (t target) containsDraw(draw int) bool {
	_, isFound := slices.BinarySearch(t.draws, draw)
	return isFound
}
