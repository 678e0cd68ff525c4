// Package mp4 encodes rendered frames as H.264 video in an MP4 container.
package mp4

import (
	"context"
	"io"
	"math"

	"glimpse/codec/encoding"
	"glimpse/codec/h264"
	"glimpse/codec/internal/video"
	"glimpse/internal/apperr"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height of a video.
const MaxSide = h264.MaxSide

// A segment is one group of pictures.
const (
	targetSegmentCount = 12
	minSegmentFrames   = 15
	maxSegmentFrames   = 32
)

// The quantizers of qualities 100 and 1. The default quality of 80 maps to 23.
const (
	minQuantizer = 12
	maxQuantizer = 48
)

// CheckSize returns an error if H.264 cannot store frames of the given size.
func CheckSize(width, height int) error {
	countMacroblocks := func(side int) int { return (side + h264.MacroblockSide - 1) / h264.MacroblockSide }
	if min(width, height) < h264.MinSide || countMacroblocks(width)*countMacroblocks(height) > h264.MaxMacroblockCount {
		return apperr.Invalid("output: the video is %d by %d pixels, but mp4 holds from %d pixels a side "+
			"to the area of 4096 by 2304; change the size, or use webm", width, height, h264.MinSide)
	}
	return nil
}

type encoder struct {
	video.Segments
	config h264.Config
}

// NewEncoder returns an MP4 encoder. H.264 in 4:2:0 cannot have an odd width or height, so an odd side gains one pixel,
// which repeats the last column or row.
func NewEncoder(options encoding.Options) encoding.Encoder {
	framesPerSegment := (options.FrameCount + targetSegmentCount - 1) / targetSegmentCount
	return encoder{
		Segments: video.Segments{
			FrameCount:       options.FrameCount,
			FramesPerSegment: min(max(framesPerSegment, minSegmentFrames), maxSegmentFrames),
			MaxConcurrency:   options.MaxConcurrency,
		},
		config: h264.Config{
			Width:     (options.Width + 1) &^ 1,
			Height:    (options.Height + 1) &^ 1,
			FPS:       options.FPS,
			Quantizer: chooseQuantizer(options),
		},
	}
}

func chooseQuantizer(options encoding.Options) int {
	loss := float64(encoding.LosslessQuality-options.Quality) / (encoding.LosslessQuality - 1)
	quantizer := minQuantizer + (maxQuantizer-minQuantizer)*math.Pow(loss, 0.75)
	if len(options.Palette) > 0 {
		const referenceContrast = 64 // dither of this contrast needs the quantizer of a shaded image
		contrast := video.MeasureContrast(options.Palette)
		quantizer += h264.QuantizerStepsPerDoubling * math.Log2(contrast/referenceContrast)
	}
	return min(max(int(math.Round(quantizer)), minQuantizer), maxQuantizer)
}

func (e encoder) Layout() pixel.Layout {
	return pixel.Layout{Format: pixel.YUV420, Packing: pixel.Planar}
}

func (e encoder) Encode(ctx context.Context, w io.Writer, source encoding.FrameSource) error {
	file, err := video.RequireSeeker(w)
	if err != nil {
		return err
	}
	muxer := newMuxer(file, e.config, e.Segments)
	if err := e.Compress(ctx, source, e.newCompressor, muxer.writeSegment); err != nil {
		return err
	}
	return muxer.finish()
}

// compressor compresses one segment.
type compressor struct {
	*h264.Encoder
	config     h264.Config
	paddedLuma []byte
}

func (e encoder) newCompressor() (video.Compressor[pixel.PlanarImage, h264.Packet], error) {
	codec, err := h264.NewEncoder(e.config)
	return &compressor{Encoder: codec, config: e.config}, err
}

func (c *compressor) Compress(frame pixel.PlanarImage) (h264.Packet, error) {
	if frame.Width != c.config.Width || frame.Height != c.config.Height {
		frame = c.padToEvenSize(frame)
	}
	return c.Encode(frame)
}

// padToEvenSize replaces the luma plane. The size of the chroma planes is already rounded up.
func (c *compressor) padToEvenSize(frame pixel.PlanarImage) pixel.PlanarImage {
	width, height := c.config.Width, c.config.Height
	if c.paddedLuma == nil {
		c.paddedLuma = make([]byte, width*height)
	}
	for y := range height {
		row := c.paddedLuma[y*width:][:width]
		copy(row, frame.Planes[0][min(y, frame.Height-1)*frame.Strides[0]:][:frame.Width])
		row[width-1] = row[frame.Width-1]
	}
	frame.Width, frame.Height = width, height
	frame.Planes[0], frame.Strides[0] = c.paddedLuma, width
	return frame
}
