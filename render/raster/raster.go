// Package raster computes visibility buffers: the nearest triangle at each sample of a view. It rasterizes in compute
// shaders; shaders/raster/setup.glsl describes the rasterization rules.
//
// Storage is organized in elements. An element is four samples: those of one pixel or, with one sample per pixel,
// those of a 2x2 block of pixels.
package raster

import (
	"fmt"
	"image"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

const (
	// maxElements bounds the size of a job, so that its buffers, and the bins of any one cluster, each fit in a
	// storage block.
	maxElements = 1 << 21
	// binSize is the width and height of a bin in elements. A job's rectangle is rounded outward to whole bins.
	binSize = 4

	wordBytes  = 4
	uvec4Bytes = 16
)

// Job describes what to rasterize.
type Job struct {
	Draws   *gpuscene.DrawList // its scene must be in the required pose
	View    *View
	Rect    image.Rectangle // the pixels to fill, no larger than a band from SplitIntoBands
	Samples Pattern
	// MinDepth excludes its own surfaces and all that are nearer, which peels the next layer. MaxDepth excludes what
	// is farther than its surfaces. Each may be nil; otherwise it must have the same Samples and cover Rect.
	MinDepth, MaxDepth *Visibility
	TwoSided           bool // disables back-face culling for all materials
	OpensShells        bool // exempts scene.InvertedShells from TwoSided
	// MergesLayers ignores samples whose alpha is 0, and computes Visibility.OpticalDepths, so that the nearest surface
	// can stand for all of them.
	MergesLayers bool
	// CenterCandidates, if not nil, may be filled. Its buffer belongs to the arena of the job.
	CenterCandidates *Candidates
	// Candidates, if it is filled, speeds up a job that has one sample per pixel and is not TwoSided. It must come from
	// a job with the same triangles, pose, View and Rect.
	Candidates *Candidates

	depthOnly bool
	culling   cullPolicy
}

// SplitIntoBands splits a rectangle of pixels into horizontal bands that are small enough for Rasterize.
func SplitIntoBands(rect image.Rectangle, samples Pattern) []image.Rectangle {
	if rect.Empty() {
		return nil
	}
	elements := getElementRect(rect, samples)
	binRowsPerBand := maxElements / elements.Dx() / binSize
	bandHeight := binRowsPerBand * binSize * samples.elementSize()

	var bands []image.Rectangle
	for top := elements.Min.Y * samples.elementSize(); top < rect.Max.Y; top += bandHeight {
		bands = append(bands, image.Rect(rect.Min.X, top, rect.Max.X, top+bandHeight).Intersect(rect))
	}
	return bands
}

// getElementRect returns the elements that contain a rectangle of pixels, rounded outward to whole bins.
func getElementRect(rect image.Rectangle, samples Pattern) image.Rectangle {
	binPixels := binSize * samples.elementSize()
	return image.Rectangle{
		Min: rect.Min.Div(binPixels).Mul(binSize),
		Max: rect.Max.Add(image.Pt(binPixels-1, binPixels-1)).Div(binPixels).Mul(binSize),
	}
}

// Rasterize executes job with buffers from arena. Among triangles of equal depth, the lowest ID wins.
func Rasterize(arena *gpu.Arena, job Job) *Visibility {
	if elements := getElementRect(job.Rect, job.Samples); elements.Dx()*elements.Dy() > maxElements {
		gpu.Abort(fmt.Errorf("rectangle %v exceeds %d elements; use SplitIntoBands", job.Rect, maxElements))
	}
	v := newVisibility(arena, job)

	job.Draws.EnsureAlphaMaskMipmaps()
	if job.MergesLayers {
		job.Draws.EnsureTextureMipmaps(gpuscene.NewSlotMask(scene.BaseColorMap))
	}
	var draws *gpuscene.DrawList
	if job.Candidates.IsFilled() {
		draws = job.Candidates.draws
	} else if draws = selectClusters(arena, job); draws != job.Draws {
		defer arena.ReleaseBuffers(draws.ClusterIndices)
	}

	r := &rasterizer{arena: arena, target: v, draws: draws, jobBindings: bindJob(v, draws)}
	// The atomic method may emit a sample twice, which only a depth test tolerates.
	if arena.Context.Caps.FastAtomics && !job.MergesLayers {
		r.rasterizeAtomic()
	} else {
		r.rasterizeBinned()
	}
	v.CenterCandidates = nil // so that a copy of the job does not refill it
	return v
}

// RasterizeDepth is a faster Rasterize that writes no IDs. It accepts a rectangle of any size.
func RasterizeDepth(arena *gpu.Arena, job Job) *Visibility {
	job.depthOnly = true
	bands := SplitIntoBands(job.Rect, job.Samples)
	if len(bands) <= 1 {
		return Rasterize(arena, job)
	}

	result := newVisibility(arena, job)
	offset := 0
	for _, rect := range bands {
		job.Rect = rect
		band := Rasterize(arena, job)
		result.Depths.CopyFrom(offset, band.Depths, band.Bytes())
		offset += band.Bytes()
		band.Release()
	}
	return result
}
