// Package encoding defines the interface between the renderer and the encoders of output formats.
package encoding

import (
	"context"
	"fmt"
	"image/color"
	"io"

	"glimpse/pixel"
)

// LosslessQuality is the value of Options.Quality that selects lossless compression in formats that support it.
const LosslessQuality = 100

// Options describes the content of one output file. An encoder ignores the options that its format lacks.
type Options struct {
	Width, Height int
	// PixelFormat is the format that preserves the content: RGBA8 for color, Gray16 for depth. An encoder whose file
	// format cannot store it requests 8-bit color instead.
	PixelFormat pixel.Format
	// Alpha is true if the image may have transparent pixels.
	Alpha bool
	// Palette lists every color of the image, at most 3. It is nil for a continuous-tone image.
	Palette []color.NRGBA
	// IsData is true if the channels are numbers instead of colors, so that the file must declare no color space.
	IsData bool
	// Quality ranges from 1 to LosslessQuality.
	Quality int
	// FrameCount and FPS apply to animated formats.
	FrameCount int
	FPS        float64
	// MaxConcurrency, if positive, bounds ConcurrentEncoder.Concurrency. It does not affect the output.
	MaxConcurrency int
}

// FrameSource renders the frame with the given index in the encoder's layout. If err is nil, the encoder calls release
// exactly once, when it no longer reads the frame.
//
// An encoder requests frames concurrently and in any order. It requests each once, except that GIF first requests a
// few for its palette, and that a format with a maximum frame rate skips some. It never holds a frame while it cannot
// proceed without another, so a buffer pool of any size can back the frames. A still format requests only frame 0.
type FrameSource func(ctx context.Context, index int) (frame pixel.Frame, release func(), err error)

// Encoder writes one output file. Its output depends only on the options and the frames, not on the core count.
type Encoder interface {
	// Layout returns the layout in which the source must deliver frames.
	Layout() pixel.Layout
	// Encode writes the file to w, which for an animated format must implement io.Seeker. When it returns, every call
	// of source has returned and every frame has been released.
	Encode(ctx context.Context, w io.Writer, source FrameSource) error
}

// ConcurrentEncoder is an Encoder that compresses several parts of one file at a time.
type ConcurrentEncoder interface {
	Encoder
	// Concurrency returns the number of those parts. Each takes the memory of a whole encoder.
	Concurrency() int
}

// Fetch calls source and checks that the frame has the type T.
func Fetch[T pixel.Frame](ctx context.Context, source FrameSource, index int) (frame T, release func(), err error) {
	untyped, release, err := source(ctx, index)
	if err != nil {
		return frame, nil, err
	}
	frame, ok := untyped.(T)
	if !ok {
		release()
		return frame, nil, fmt.Errorf("frame %d has type %T, expected %T", index, untyped, frame)
	}
	return frame, release, nil
}

// NewStillEncoder returns an encoder that passes frame 0, of type T, to encode.
func NewStillEncoder[T pixel.Frame](layout pixel.Layout, encode func(w io.Writer, frame T) error) Encoder {
	return stillEncoder[T]{layout: layout, encode: encode}
}

type stillEncoder[T pixel.Frame] struct {
	layout pixel.Layout
	encode func(w io.Writer, frame T) error
}

func (e stillEncoder[T]) Layout() pixel.Layout { return e.layout }

func (e stillEncoder[T]) Encode(ctx context.Context, w io.Writer, source FrameSource) error {
	frame, release, err := Fetch[T](ctx, source, 0)
	if err != nil {
		return err
	}
	defer release()
	return e.encode(w, frame)
}
