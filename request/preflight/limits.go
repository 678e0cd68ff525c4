package preflight

import (
	"cmp"

	"glimpse/codec"
	"glimpse/internal/limits"
	"glimpse/request"
)

// applyOutputDefaults sets the fields of r.Output that have a static default, and returns the output's format.
func applyOutputDefaults(r *request.Request) codec.Format {
	r.ApplySpriteDefaults()
	r.Output = request.WithDefaults(r.Output)
	return codec.SelectFormat(r.Output.Format, r.Output.Duration != nil)
}

// countPixelsAndFrames returns the pixel count of one view in all sizes, and the number of views or video frames.
func countPixelsAndFrames(r *request.Request, format codec.Format) (pixelCount, frameCount int64) {
	for _, size := range r.Output.ListSizes() {
		pixelCount += int64(size.X) * int64(size.Y)
	}
	if format.Animated && r.Output.Duration != nil {
		return pixelCount, int64(r.Output.CountVideoFrames())
	}
	return pixelCount, int64(max(r.CountViews(), 1))
}

func checkOutputLimits(r *request.Request, format codec.Format, maxima limits.Limits) error {
	sizes := r.Output.ListSizes()
	width, height := int64(sizes[0].X), int64(sizes[0].Y)
	pixelCount, frameCount := countPixelsAndFrames(r, format)
	frameNoun := "views"
	if format.Animated {
		frameNoun = "frames"
	}

	err := cmp.Or(
		limits.Check("max-output-side", "output.width", width, maxima.MaxOutputSide),
		limits.Check("max-output-side", "output.height", height, maxima.MaxOutputSide),
		limits.Check("max-frames", frameNoun, frameCount, maxima.MaxFrames),
		limits.Check("max-pixels", "pixels times frames", pixelCount*frameCount, maxima.MaxPixels),
		limits.Check("max-pixels", "pixels times frames times output.stages",
			pixelCount*frameCount*int64(len(r.Output.Stages)), maxima.MaxPixels),
		limits.Check("max-pixels", "pixels times frames times path_tracing.samples",
			pixelCount*frameCount*int64(r.PathTracing.CountSamples()), maxima.MaxPixels),
	)
	if err != nil || !r.IsSheet() || r.Output.Format == request.JSON {
		return err
	}
	grid := r.SheetGrid()
	return cmp.Or(
		limits.Check("max-output-side", "the sheet's width", int64(grid.X)*width, maxima.MaxOutputSide),
		limits.Check("max-output-side", "the sheet's height", int64(grid.Y)*height, maxima.MaxOutputSide),
	)
}
