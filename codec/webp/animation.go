package webp

import (
	"context"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
	"glimpse/internal/apperr"
	"glimpse/pixel"
)

const (
	ticksPerSecond = 1000
	// Browsers show a frame whose duration is below minDuration ticks for 100 ticks.
	minDuration = 11
	// Frames are compressed independently, so a segment costs only the unchanged margins of its first frame.
	framesPerSegment = 6
	// A frame's offset must be even. Aligning it to macroblocks also gives static regions the same errors in every
	// frame, so that they do not flicker.
	rectAlignment = 16
)

type animationEncoder struct {
	video.Segments
	options encoding.Options
}

// NewAnimationEncoder returns an encoder of looping WebP animations. Above 90 frames per second, it drops frames to
// keep the duration.
func NewAnimationEncoder(options encoding.Options) encoding.Encoder {
	segments := video.Segments{
		FrameCount:       options.FrameCount,
		FramesPerSegment: framesPerSegment,
		MaxConcurrency:   options.MaxConcurrency,
	}
	return animationEncoder{Segments: segments, options: options}
}

func (e animationEncoder) Layout() pixel.Layout { return layout }

func (e animationEncoder) Encode(ctx context.Context, w io.Writer, source encoding.FrameSource) error {
	file, err := video.RequireSeeker(w)
	if err != nil {
		return err
	}
	header := e.buildHeader()
	if _, err := file.Write(header); err != nil {
		return err
	}

	fileSize := int64(len(header))
	schedule := video.NewSchedule(e.options, ticksPerSecond, minDuration)
	writeSegment := func(firstFrame int, frames []animationFrame) error {
		for i, frame := range frames {
			chunk := frame.buildChunk(schedule[firstFrame+i].Duration)
			if fileSize += int64(len(chunk)); fileSize > math.MaxUint32 {
				return apperr.Invalid("output: the animation exceeds the 4 GiB that webp holds; use webm or mp4")
			}
			if _, err := file.Write(chunk); err != nil {
				return err
			}
		}
		return nil
	}
	e.FrameCount = len(schedule)
	if err := e.Compress(ctx, schedule.SelectFrames(source), e.newCompressor, writeSegment); err != nil {
		return err
	}
	binary.LittleEndian.PutUint32(header[len("RIFF"):], uint32(fileSize-chunkHeaderBytes))
	return video.RewriteHeader(file, header, fileSize)
}

func (e animationEncoder) buildHeader() []byte {
	flags := byte(animationFlag)
	if e.options.Alpha {
		flags |= alphaFlag
	}
	var backgroundAndLoopCount [6]byte // transparent, and infinite
	size := image.Pt(e.options.Width, e.options.Height)
	return buildFile(buildExtendedHeader(flags, size), buildChunk("ANIM", backgroundAndLoopCount[:]))
}

// animationFrame replaces one rectangle of the canvas.
type animationFrame struct {
	rect   image.Rectangle
	chunks []byte
}

func (f animationFrame) buildChunk(duration int) []byte {
	const doNotBlend = 2
	header := appendUint24(nil, f.rect.Min.X/2, f.rect.Min.Y/2, f.rect.Dx()-1, f.rect.Dy()-1, duration)
	return buildChunk("ANMF", append(header, doNotBlend), f.chunks)
}

// frameCompressor compresses one segment. It stores the part of each frame that differs from the previous one.
type frameCompressor struct {
	quality  int
	previous pixel.Image
}

func (e animationEncoder) newCompressor() (video.Compressor[pixel.Image, animationFrame], error) {
	return &frameCompressor{quality: chooseQuality(e.options)}, nil
}

func (c *frameCompressor) Compress(frame pixel.Image) (animationFrame, error) {
	rect := image.Rectangle{Max: frame.Size()}
	if c.previous.Pix == nil {
		c.previous = pixel.NewImage(nil, frame.Width, frame.Height)
	} else {
		changed := video.FindChangedRect(frame.Height, frame.Format.RowBytes(1), func(y int) (row, previous []byte) {
			return frame.Row(y), c.previous.Row(y)
		})
		rect = rect.Intersect(alignRect(changed))
	}
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		copy(c.previous.Row(y), frame.Row(y))
	}
	compressed, err := compressImage(frame.Crop(rect), c.quality)
	return animationFrame{rect: rect, chunks: slices.Concat(compressed.alphaChunk, compressed.colorChunk)}, err
}

func (c *frameCompressor) Close() {}

// alignRect returns the aligned rectangle that contains rect, or one block if rect is empty.
func alignRect(rect image.Rectangle) image.Rectangle {
	one := image.Pt(1, 1)
	return image.Rectangle{
		Min: rect.Min.Div(rectAlignment).Mul(rectAlignment),
		Max: rect.Max.Sub(one).Div(rectAlignment).Add(one).Mul(rectAlignment),
	}
}
