package deferred

import (
	"image"
	"iter"

	"glimpse/render/frame"
	"glimpse/render/raster"
)

// samplesPerPattern is the number of samples that a visibility buffer holds for each pixel.
const samplesPerPattern = 4

// RasterizeTiles rasterizes the frame's view band by band, with each sample pattern in turn. A tile is valid until the
// next iteration.
func RasterizeTiles(f *frame.Frame) iter.Seq[*frame.Tile] {
	return func(yield func(*frame.Tile) bool) {
		patterns := raster.Patterns(f.Settings.SampleCount)
		for _, band := range raster.SplitIntoBands(f.CoveredRect, patterns[0]) {
			for _, pattern := range patterns {
				f.CheckCanceled()
				tile := rasterizeTile(f, band, pattern)
				tile.SampleWeight = 1 / float64(samplesPerPattern*len(patterns))
				shouldContinue := yield(tile)
				tile.Opaque.Release()
				tile.Blended.Release()
				if !shouldContinue {
					return
				}
			}
		}
	}
}

func rasterizeTile(f *frame.Frame, band image.Rectangle, pattern raster.Pattern) *frame.Tile {
	job := raster.Job{Draws: f.Scene.Opaque, View: f.View, Rect: band, Samples: pattern}
	if band == f.CoveredRect && needsCenterCandidates(f) {
		job.CenterCandidates = &f.CenterCandidates
	}
	opaque := raster.Rasterize(f.Arena, job)
	blendedJob := f.ClipJobToDraws(opaque.Job, f.Scene.Blended)
	blendedJob.MaxDepth = opaque
	return &frame.Tile{Opaque: opaque, Blended: f.RasterizeLayer(blendedJob)}
}
