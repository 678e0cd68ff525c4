package pathtrace

import (
	"image"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

var pointsAndLinesShader = shaders.Load("pathtrace/points_lines.comp")

type pointsAndLinesParameters struct {
	RasterizedColor *gpu.Image
	Color           *gpu.Image
	ActiveRect      image.Rectangle
}

func hasPointsOrLines(layout *scene.Layout) bool {
	return slices.ContainsFunc(layout.Draws, func(draw scene.Draw) bool {
		return draw.Primitive.Topology != scene.Triangles
	})
}

// overlayPointsAndLines takes the pixels of points and lines from rasterized. Their width is in pixels, so no ray can
// hit them.
func overlayPointsAndLines(f *frame.Frame, rasterized, color *gpu.Image) {
	bindings := gpu.BindStrict(pointsAndLinesParameters{
		RasterizedColor: rasterized,
		Color:           color,
		ActiveRect:      f.ActiveRect,
	})
	pattern := raster.Patterns(min(f.Settings.SampleCount, 4))[0]
	for _, band := range raster.SplitIntoBands(f.CoveredRect, pattern) {
		job := raster.Job{Draws: f.Scene.AllDraws, View: f.View, Rect: band, Samples: pattern}
		visibility := raster.Rasterize(f.Arena, job)
		visibility.Dispatch(pointsAndLinesShader, bindings)
		visibility.Release()
	}
}
