// Package pathtrace is the path-tracing integrator. It shares the rasterizer's scene tables, surface record, BSDF and
// lights, and replaces only frame.Color and frame.UnlitColor.
package pathtrace

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// maxRegionSide bounds the film, so that memory does not grow with the image. Each region is traced with a margin that
// covers the denoiser's kernel. Samples depend only on the pixel, so regions meet without a seam.
const maxRegionSide = 2048

// NewPass returns the pass that traces frame.Color. It must follow the rasterizer's passes, which it makes unnecessary.
func NewPass(plan *frame.Plan) frame.Pass {
	var reads []graph.Resource
	if hasPointsOrLines(plan.Scene.Layout) {
		reads = append(reads, frame.Color, frame.UnlitColor)
	}
	return frame.Pass{
		Name:   "path_trace",
		Phase:  graph.Lighting,
		Reads:  reads,
		Writes: []graph.Resource{frame.Color, frame.UnlitColor},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			traced := target{color: f.NewImage(gpu.RGBA16F).Clear(), unlitColor: f.NewUnlitColorImage()}
			if rect := findTracedRect(f); !rect.Empty() {
				traceRect(f, rect, traced)
			}
			if len(reads) > 0 {
				overlayPointsAndLines(f, resources.Get(frame.Color), traced.color)
				if traced.unlitColor != nil {
					overlayPointsAndLines(f, resources.Get(frame.UnlitColor), traced.unlitColor)
				}
			}
			resources.Set(frame.UnlitColor, traced.unlitColor)
			resources.Set(frame.Color, traced.color)
		},
	}
}

// EstimateFrameBytes returns the device memory of the paths and the film of one frame.
func EstimateFrameBytes(caps gpu.Caps, size image.Point) int64 {
	const paddedSide = maxRegionSide + 2*denoiserRadius
	pixelCount := min(size.X, paddedSide) * min(size.Y, paddedSide)
	return int64(getBatchCapacity(caps)*bytesPerPath + pixelCount*(filmBytesPerPixel+denoiserBytesPerPixel))
}

// findTracedRect returns the pixels whose camera rays may hit something.
func findTracedRect(f *frame.Frame) image.Rectangle {
	if f.Settings.Lighting.HasGroundShadow || f.View.Camera.Aperture > 0 {
		return f.ActiveRect
	}
	return f.CoveredRect
}

func traceRect(f *frame.Frame, rect image.Rectangle, target target) {
	tracer := newTracer(f, rect)
	for top := rect.Min.Y; top < rect.Max.Y; top += maxRegionSide {
		for left := rect.Min.X; left < rect.Max.X; left += maxRegionSide {
			region := image.Rect(left, top, left+maxRegionSide, top+maxRegionSide).Intersect(rect)
			traceRegion(tracer, region, region.Inset(-denoiserRadius).Intersect(rect), target)
		}
	}
}

func traceRegion(tracer *tracer, region, paddedRegion image.Rectangle, target target) {
	arena := tracer.frame.GPU.NewFrameArena()
	defer arena.Release()
	film := newFilm(tracer.frame, arena, paddedRegion)
	tracer.fillFilm(film)
	film.resolve(region, target)
}
