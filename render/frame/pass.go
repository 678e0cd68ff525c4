package frame

import (
	"image/color"

	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/raster"
)

// Color is the scene's radiance: RGBA16F, linear and premultiplied by coverage.
var Color = graph.NewHandle[*gpu.Image]("color")

// UnlitColor is the part of Color that bypasses tone mapping. It is nil if Settings.ToneMapsUnlit is set, or if the
// scene has no unlit surface.
var UnlitColor = graph.NewHandle[*gpu.Image]("unlit color")

// Pass is one step of a frame. Its functions run on the GL thread.
type Pass struct {
	graph.Declaration
	Execute func(*Frame, graph.Scope)
	// ExecuteTile is set exactly in the passes of phase graph.Tiled, which share one rasterization. It is called for
	// each tile, after the Execute of all of those passes.
	ExecuteTile func(*Frame, graph.Scope, *Tile)
}

// Tile is one band of the camera's view, rasterized with one sample pattern.
type Tile struct {
	// Opaque holds the opaque and alpha-tested draws. Copy its Job to rasterize other draws for the same tile.
	Opaque *raster.Visibility
	// Blended holds the nearest blended surfaces in front of Opaque. It is nil if the tile can have none.
	Blended *raster.Visibility
	// SampleWeight is the contribution of each of the four samples to its pixel.
	SampleWeight float64
}

// Effect adds passes to the frames of one request.
type Effect interface {
	// Prepare is called once on the GL thread, before any frame is drawn, with the scene in the first frame's pose.
	// It does the work that all frames share, and returns the passes of each frame.
	Prepare(first *Frame) []Pass
	// Report returns the resolved "parameters" and any measurements, for encoding as JSON. It is called after the last
	// frame, if Settings.CollectReport is set.
	Report() any
}

// PaletteProvider is an Effect that can restrict Final to two colors, with transparency as a third.
type PaletteProvider interface {
	// Palette returns those colors, or nil if the image may have others.
	Palette() []color.NRGBA
}

// MemoryEstimator is an Effect whose images may be larger than those of a typical effect.
type MemoryEstimator interface {
	// EstimateBytesPerPixel returns their total size per output pixel.
	EstimateBytesPerPixel() int
}

// NewUnlitColorImage returns the initial value of UnlitColor: a cleared image, or nil.
func (f *Frame) NewUnlitColorImage() *gpu.Image {
	if f.Settings.ToneMapsUnlit || !f.Scene.AllDraws.HasUnlit {
		return nil
	}
	return f.NewImage(gpu.RGBA16F).Clear()
}
