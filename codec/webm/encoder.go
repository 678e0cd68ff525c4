// Package webm encodes rendered frames as VP9 video in a WebM container.
package webm

import (
	"cmp"
	"context"
	"io"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height of a video.
const MaxSide = 16384

// A segment is one group of pictures.
const (
	targetSegmentCount = 8
	minSegmentFrames   = 12
	// At 1 frame per second, maxSegmentFrames still fits the 16-bit millisecond timestamps of a cluster.
	maxSegmentFrames = 32
	// A 4:2:0 encoder uses about 85 bytes per pixel, 48 of them for a token buffer that libvpx zeroes. This limits
	// the concurrent color encoders of a video to about 1.3 GiB. Alpha doubles that.
	maxConcurrentPixels = 16 << 20
)

type encoder struct {
	options encoding.Options
}

// NewEncoder returns a WebM encoder. Alpha is lossless at any quality. Only lossless video is 4:4:4, which is VP9
// profile 1.
func NewEncoder(options encoding.Options) encoding.Encoder { return encoder{options: options} }

func (e encoder) Layout() pixel.Layout {
	layout := pixel.Layout{Packing: pixel.Planar}
	switch fullChroma := e.options.Quality == encoding.LosslessQuality; {
	case fullChroma && e.options.Alpha:
		layout.Format = pixel.YUVA444
	case fullChroma:
		layout.Format = pixel.YUV444
	case e.options.Alpha:
		layout.Format = pixel.YUVA420
	default:
		layout.Format = pixel.YUV420
	}
	return layout
}

func (e encoder) splitIntoSegments() video.Segments {
	options := e.options
	framesPerSegment := (options.FrameCount + targetSegmentCount - 1) / targetSegmentCount
	maxConcurrency := max(maxConcurrentPixels/(options.Width*options.Height), 1)
	return video.Segments{
		FrameCount:       options.FrameCount,
		FramesPerSegment: min(max(framesPerSegment, minSegmentFrames), maxSegmentFrames),
		MaxConcurrency:   min(cmp.Or(options.MaxConcurrency, maxConcurrency), maxConcurrency),
	}
}

func (e encoder) Concurrency() int { return e.splitIntoSegments().Concurrency() }

func (e encoder) Encode(ctx context.Context, w io.Writer, source encoding.FrameSource) error {
	file, err := video.RequireSeeker(w)
	if err != nil {
		return err
	}
	muxer, err := newMuxer(file, e.options)
	if err != nil {
		return err
	}
	if err := e.splitIntoSegments().Compress(ctx, source, e.newCompressor, muxer.writeCluster); err != nil {
		return err
	}
	return muxer.finish()
}
