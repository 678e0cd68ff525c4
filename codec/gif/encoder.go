// Package gif encodes rendered frames as a looping GIF with one palette.
package gif

import (
	"context"
	"io"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height of a GIF.
const MaxSide = 65535

const (
	ticksPerSecond = 100
	// Browsers show a frame whose delay is below minDelay ticks for 10 ticks.
	minDelay         = 2
	framesPerSegment = 12
	// The palette is built from every sampleInterval-th frame, within these counts. Those frames are rendered twice.
	sampleInterval = 8
	minSampleCount = 4
	maxSampleCount = 16
)

type encoder struct {
	video.Segments
	options encoding.Options
}

// NewEncoder returns a GIF encoder. A pixel is transparent if its alpha is below one half. Frames are exact if
// options has a palette, and dithered otherwise. Above 50 frames per second, it drops frames to keep the duration.
func NewEncoder(options encoding.Options) encoding.Encoder {
	segments := video.Segments{
		FrameCount:       options.FrameCount,
		FramesPerSegment: framesPerSegment,
		MaxConcurrency:   options.MaxConcurrency,
	}
	return encoder{Segments: segments, options: options}
}

func (e encoder) Layout() pixel.Layout {
	return pixel.Layout{Format: pixel.RGBA8, Packing: pixel.Interleaved}
}

func (e encoder) Encode(ctx context.Context, w io.Writer, source encoding.FrameSource) error {
	quantizer, err := e.buildQuantizer(ctx, source)
	if err != nil {
		return err
	}
	if _, err := w.Write(buildHeader(e.options, quantizer.palette)); err != nil {
		return err
	}

	schedule := video.NewSchedule(e.options, ticksPerSecond, minDelay)
	createCompressor := func() (video.Compressor[pixel.Image, []byte], error) {
		return newCompressor(e.options, quantizer), nil
	}
	writeSegment := func(firstFrame int, images [][]byte) error {
		var data []byte
		for i, image := range images {
			data = appendGraphicControl(data[:0], schedule[firstFrame+i].Duration, quantizer.palette, e.options.Alpha)
			data = append(data, image...)
			if _, err := w.Write(data); err != nil {
				return err
			}
		}
		return nil
	}
	e.FrameCount = len(schedule)
	if err := e.Compress(ctx, schedule.SelectFrames(source), createCompressor, writeSegment); err != nil {
		return err
	}
	_, err = w.Write([]byte{trailer})
	return err
}

func (e encoder) buildQuantizer(ctx context.Context, source encoding.FrameSource) (*quantizer, error) {
	if len(e.options.Palette) > 0 {
		return newExactQuantizer(e.options.Palette), nil
	}
	frameCount := e.options.FrameCount
	sampleCount := min(max(frameCount/sampleInterval, minSampleCount), maxSampleCount, frameCount)
	histogram := newHistogram()
	for sample := range sampleCount {
		// The samples are centered in their intervals, because a clip often starts and ends without its effect.
		index := (2*sample + 1) * frameCount / (2 * sampleCount)
		frame, release, err := encoding.Fetch[pixel.Image](ctx, source, index)
		if err != nil {
			return nil, err
		}
		histogram.addImage(frame)
		release()
	}
	return newDitheringQuantizer(histogram.buildPalette()), nil
}
