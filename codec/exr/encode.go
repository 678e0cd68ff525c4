// Package exr writes single-part scan line OpenEXR files with ZIP compression, as "OpenEXR File Layout" specifies them.
package exr

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height, at which the size of a block still fits in its 32-bit field.
const MaxSide = 1 << 22

const (
	rowsPerBlock   = 16 // fixed by the compression method
	bytesPerFloat  = 4
	bytesPerOffset = 8
)

// NewEncoder returns an encoder that stores color as half floats and data as 32-bit floats. It writes the channel Y if
// options.PixelFormat is pixel.Gray32F, and otherwise R, G, B and A, premultiplied as the format requires.
func NewEncoder(options encoding.Options) encoding.Encoder {
	layout := pixel.Layout{Format: pixel.RGBA32F, Packing: pixel.Interleaved}
	channelNames := "ABGR" // in alphabetical order, which is the reverse of that in a pixel
	if options.PixelFormat == pixel.Gray32F {
		layout.Format, channelNames = pixel.Gray32F, "Y"
	}
	return encoding.NewStillEncoder(layout, func(w io.Writer, frame pixel.Image) error {
		if frame.Format != layout.Format {
			return fmt.Errorf("exr: the frame is %v, expected %v", frame.Format, layout.Format)
		}
		return file{image: frame, channelNames: channelNames, isHalf: !options.IsData}.write(w)
	})
}

type file struct {
	image        pixel.Image
	channelNames string // one letter for each channel
	isHalf       bool
}

func (f file) write(w io.Writer) error {
	header := f.buildHeader()
	blockCount := (f.image.Height + rowsPerBlock - 1) / rowsPerBlock
	firstOffset := len(header) + blockCount*bytesPerOffset

	var compressor blockCompressor
	var blocks, samples []byte
	for top := 0; top < f.image.Height; top += rowsPerBlock {
		samples = samples[:0]
		for y := top; y < min(top+rowsPerBlock, f.image.Height); y++ {
			samples = f.appendRow(samples, y)
		}
		data, err := compressor.compress(samples)
		if err != nil {
			return err
		}
		header = binary.LittleEndian.AppendUint64(header, uint64(firstOffset+len(blocks)))
		blocks = append(appendInt32s(blocks, top, len(data)), data...)
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	_, err := w.Write(blocks)
	return err
}

// appendRow appends row y of each channel in turn.
func (f file) appendRow(dst []byte, y int) []byte {
	channelCount := len(f.channelNames)
	pixelBytes := channelCount * bytesPerFloat
	row := f.image.Pix[y*f.image.RowStride():][:f.image.Width*pixelBytes]
	readFloat := func(offset int) float32 { return math.Float32frombits(binary.NativeEndian.Uint32(row[offset:])) }
	for channel := channelCount - 1; channel >= 0; channel-- {
		for offset := 0; offset < len(row); offset += pixelBytes {
			value := readFloat(offset + channel*bytesPerFloat)
			if channel < channelCount-1 {
				value *= readFloat(offset + pixelBytes - bytesPerFloat)
			}
			if f.isHalf {
				dst = binary.LittleEndian.AppendUint16(dst, convertToHalf(value))
			} else {
				dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(value))
			}
		}
	}
	return dst
}

// convertToHalf rounds value to the nearest finite half float.
func convertToHalf(value float32) uint16 {
	const maxHalf, minNormalHalf, exponentBiasDifference, droppedBits = 65504, 0x1p-14, 127 - 15, 13
	sign := uint16(math.Float32bits(value)>>16) & 0x8000
	magnitude := min(float32(math.Abs(float64(value))), maxHalf)
	if !(magnitude >= minNormalHalf) {
		return sign | uint16(magnitude*0x1p24+0.5)
	}
	return sign | uint16((math.Float32bits(magnitude)-exponentBiasDifference<<23+1<<(droppedBits-1))>>droppedBits)
}

// blockCompressor keeps its buffers between blocks.
type blockCompressor struct {
	predicted  []byte
	compressed bytes.Buffer
	writer     *zlib.Writer
}

// compress returns the stored form of a block. A reader takes a block that has not shrunk as uncompressed.
func (c *blockCompressor) compress(samples []byte) ([]byte, error) {
	// The even bytes precede the odd ones, and each is replaced by its difference from the one before.
	c.predicted = append(c.predicted[:0], samples...)
	half := len(samples) / 2
	for index := range half {
		c.predicted[index], c.predicted[half+index] = samples[2*index], samples[2*index+1]
	}
	for index := len(c.predicted) - 1; index > 0; index-- {
		c.predicted[index] += 128 - c.predicted[index-1]
	}

	c.compressed.Reset()
	if c.writer == nil {
		c.writer, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an invalid level
	}
	c.writer.Reset(&c.compressed)
	if _, err := c.writer.Write(c.predicted); err != nil {
		return nil, err
	}
	if err := c.writer.Close(); err != nil || c.compressed.Len() >= len(samples) {
		return samples, err
	}
	return c.compressed.Bytes(), nil
}
