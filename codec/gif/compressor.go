package gif

import (
	"bytes"
	"image"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
	"glimpse/pixel"
)

// minUnchangedRunBits is the information that a run of unchanged pixels must hold to become transparent. Shorter runs
// are mostly coincidences, and replacing them would break the strings that LZW has learned.
const minUnchangedRunBits = 64

// compressor compresses one segment. It stores the part of each frame that differs from the canvas.
type compressor struct {
	quantizer *quantizer
	hasAlpha  bool
	isFirst   bool
	// canvas holds the indices that are visible before a frame is drawn. It is transparent where they are unknown.
	canvas  []byte
	indices []byte // of the current frame
	stored  []byte // of the current image block
}

func newCompressor(options encoding.Options, quantizer *quantizer) *compressor {
	pixelCount := options.Width * options.Height
	return &compressor{
		quantizer: quantizer,
		hasAlpha:  options.Alpha,
		isFirst:   true,
		canvas:    bytes.Repeat([]byte{quantizer.palette.getTransparentIndex()}, pixelCount),
		indices:   make([]byte, pixelCount),
		stored:    make([]byte, 0, pixelCount),
	}
}

func (c *compressor) Compress(frame pixel.Image) ([]byte, error) {
	width := frame.Width
	for y := range frame.Height {
		c.quantizer.quantizeRow(c.indices[y*width:][:width], frame.Row(y), y)
	}

	rect := image.Rectangle{Max: frame.Size()} // some decoders take the size of the animation from its first image
	if !c.isFirst {
		rect = video.FindChangedRect(frame.Height, 1, func(y int) (row, previousRow []byte) {
			return c.indices[y*width:][:width], c.canvas[y*width:][:width]
		})
	}
	if rect.Empty() {
		rect = image.Rect(0, 0, 1, 1)
	}
	c.isFirst = false

	c.stored = c.stored[:0]
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		start, end := y*width+rect.Min.X, y*width+rect.Max.X
		c.stored = append(c.stored, c.indices[start:end]...)
		if !c.hasAlpha {
			c.eraseUnchangedRuns(c.stored[len(c.stored)-rect.Dx():], c.canvas[start:end])
		}
	}
	if !c.hasAlpha {
		c.canvas, c.indices = c.indices, c.canvas
	}
	return buildImage(rect, c.stored, c.quantizer.palette.getIndexBits())
}

// eraseUnchangedRuns makes the long runs of row that equal canvasRow transparent.
func (c *compressor) eraseUnchangedRuns(row, canvasRow []byte) {
	transparentIndex := c.quantizer.palette.getTransparentIndex()
	minRunLength := minUnchangedRunBits / c.quantizer.palette.getIndexBits()
	for start := 0; start < len(row); {
		end := start
		for end < len(row) && row[end] == canvasRow[end] {
			end++
		}
		if end-start >= minRunLength {
			for x := start; x < end; x++ {
				row[x] = transparentIndex
			}
		}
		start = end + 1
	}
}

func (c *compressor) Close() {}
