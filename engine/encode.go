package engine

import (
	"context"
	"image"
	"io"
	"time"

	"glimpse/codec/encoding"
	"glimpse/pixel"
	"glimpse/render/frame"
)

// getFileSize returns the size in pixels of each image or video file.
func (r *renderTask) getFileSize() image.Point {
	if r.request.IsSheet() {
		return r.request.SheetSize()
	}
	return r.plan.Settings.Size
}

// createEncoders returns the encoder of each stage.
func (r *renderTask) createEncoders() ([]encoding.Encoder, error) {
	encoders := make([]encoding.Encoder, len(r.request.Output.ListStages()))
	for index := range encoders {
		var err error
		encoders[index], err = r.request.Format.NewEncoder(r.getEncodingOptions(r.plan.Settings.Outputs[index]))
		if err != nil {
			return nil, err
		}
	}
	return encoders, nil
}

func (r *renderTask) getEncodingOptions(output frame.Output) encoding.Options {
	description, size := r.renderer.DescribeOutput(output), r.getFileSize()
	options := encoding.Options{
		Width:          size.X,
		Height:         size.Y,
		PixelFormat:    chooseUnencodedFormat(output),
		Alpha:          description.HasAlpha,
		Palette:        description.Palette,
		IsData:         output.AOV.IsData(),
		Quality:        *r.request.Output.Quality,
		FrameCount:     len(r.plan.Settings.Views),
		FPS:            *r.request.Output.FPS,
		MaxConcurrency: r.streamCount,
	}
	if output.AOV.IsScalar() {
		options.Quality = encoding.LosslessQuality
	}
	if output.AOV == frame.Depth && !output.IsFloat {
		options.PixelFormat = pixel.Gray16
	}
	return options
}

// encode writes one file and records its encode time. For a video that time overlaps the other stages.
func (r *renderTask) encode(
	ctx context.Context, encoder encoding.Encoder, w io.Writer, source encoding.FrameSource,
) error {
	start := time.Now()
	defer func() { r.timings.recordElapsed(encodeStage, start) }()
	if r.request.IsVideo() {
		return encoder.Encode(ctx, w, source)
	}
	return encoder.Encode(ctx, w, func(ctx context.Context, index int) (pixel.Frame, func(), error) {
		defer func() { start = time.Now() }()
		return source(ctx, index)
	})
}
