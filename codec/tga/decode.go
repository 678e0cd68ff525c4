// Package tga decodes Truevision TGA images: color-mapped, true-color and grayscale, raw or run-length encoded.
package tga

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"glimpse/pixel"
)

// Values and bits of header.ImageType.
const (
	typeColorMapped = 1
	typeTrueColor   = 2
	typeGrayscale   = 3
	runLengthFlag   = 8
)

// Bits of header.Descriptor.
const (
	alphaBitsMask   = 0x0f
	rightToLeftFlag = 0x10
	topToBottomFlag = 0x20
	interleaveMask  = 0xc0
)

const headerSize = 18

var errInvalidHeader = errors.New("invalid header")

type header struct {
	IDLength, ColorMapType, ImageType uint8
	FirstMapIndex, MapLength          uint16
	MapDepth                          uint8
	OriginX, OriginY, Width, Height   uint16
	Depth, Descriptor                 uint8
}

func parseHeader(data []byte) (header, error) {
	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, errInvalidHeader
	}
	isColorDepth := func(depth uint8) bool { return slices.Contains([]uint8{15, 16, 24, 32}, depth) }

	var hasValidDepth bool
	switch h.ImageType &^ runLengthFlag {
	case typeColorMapped:
		hasValidDepth = h.Depth == 8 && h.ColorMapType == 1 && isColorDepth(h.MapDepth)
	case typeTrueColor:
		hasValidDepth = isColorDepth(h.Depth)
	case typeGrayscale:
		hasValidDepth = h.Depth == 8 || h.Depth == 16
	}
	if !hasValidDepth || h.ColorMapType > 1 || h.Width == 0 || h.Height == 0 || h.Descriptor&interleaveMask != 0 {
		return h, errInvalidHeader
	}
	return h, nil
}

// HasValidHeader reports whether data may be a TGA image. The format has no signature.
func HasValidHeader(data []byte) bool {
	_, err := parseHeader(data)
	return err == nil
}

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	h, err := parseHeader(data)
	return int(h.Width), int(h.Height), err
}

// Decode decodes an image to RGBA8, in dst unless it is nil.
func Decode(dst, data []byte) (pixel.Image, error) {
	h, err := parseHeader(data)
	if err != nil {
		return pixel.Image{}, err
	}
	mapOffset := headerSize + int(h.IDLength)
	pixelOffset := mapOffset + int(h.ColorMapType)*int(h.MapLength)*toByteCount(h.MapDepth)
	if pixelOffset > len(data) {
		return pixel.Image{}, io.ErrUnexpectedEOF
	}

	reader := pixelReader{
		data:        data[pixelOffset:],
		pixelSize:   toByteCount(h.Depth),
		isRunLength: h.ImageType&runLengthFlag != 0,
	}
	convert := h.newConverter(data[mapOffset:pixelOffset])
	image := pixel.NewImage(dst, int(h.Width), int(h.Height))
	var alphaBits byte
	for y := range image.Height {
		for x := range image.Width {
			stored := reader.readPixel()
			if stored == nil {
				return pixel.Image{}, io.ErrUnexpectedEOF
			}
			color := convert(stored)
			alphaBits |= color[3]
			*(*[4]byte)(image.Pix[h.getPixelOffset(x, y):]) = color
		}
	}

	// Some writers leave an unused alpha channel at zero.
	for i := 3; alphaBits == 0 && i < len(image.Pix); i += 4 {
		image.Pix[i] = 0xff
	}
	return image, nil
}

func toByteCount(bitCount uint8) int { return (int(bitCount) + 7) / 8 }

// getPixelOffset returns the offset in the output of the pixel at column x of stored row y.
func (h *header) getPixelOffset(x, y int) int {
	if h.Descriptor&rightToLeftFlag != 0 {
		x = int(h.Width) - 1 - x
	}
	if h.Descriptor&topToBottomFlag == 0 {
		y = int(h.Height) - 1 - y
	}
	return 4 * (y*int(h.Width) + x)
}

// newConverter returns the function that converts a stored pixel to RGBA.
func (h *header) newConverter(colorMap []byte) func(stored []byte) [4]byte {
	switch h.ImageType &^ runLengthFlag {
	case typeColorMapped:
		var palette [256][4]byte
		entrySize := toByteCount(h.MapDepth)
		for i := range min(int(h.MapLength), len(palette)-int(h.FirstMapIndex)) {
			palette[int(h.FirstMapIndex)+i] = h.convertColor(colorMap[i*entrySize:][:entrySize])
		}
		return func(stored []byte) [4]byte { return palette[stored[0]] }
	case typeGrayscale:
		return func(stored []byte) [4]byte {
			color := [4]byte{stored[0], stored[0], stored[0], 0xff}
			copy(color[3:], stored[1:])
			return color
		}
	default:
		return h.convertColor
	}
}

// convertColor converts ARGB1555, BGR or BGRA.
func (h *header) convertColor(stored []byte) [4]byte {
	if len(stored) > 2 {
		color := [4]byte{stored[2], stored[1], stored[0], 0xff}
		copy(color[3:], stored[3:])
		return color
	}

	packed := binary.LittleEndian.Uint16(stored)
	expand := func(shift int) byte { return byte((packed >> shift & 31) * 255 / 31) }
	color := [4]byte{expand(10), expand(5), expand(0), 0xff}
	if h.Descriptor&alphaBitsMask != 0 && packed>>15 == 0 {
		color[3] = 0
	}
	return color
}

// pixelReader reads stored pixels. A run-length packet may span rows.
type pixelReader struct {
	data           []byte
	pixelSize      int
	isRunLength    bool
	remainingCount int  // pixels in the current packet
	isRun          bool // the current packet repeats one pixel
}

// readPixel returns nil at the end of the data.
func (r *pixelReader) readPixel() []byte {
	if r.isRunLength && r.remainingCount == 0 && len(r.data) > 0 {
		r.isRun = r.data[0]&0x80 != 0
		r.remainingCount = int(r.data[0]&0x7f) + 1
		r.data = r.data[1:]
	}
	if len(r.data) < r.pixelSize {
		return nil
	}
	stored := r.data[:r.pixelSize]
	r.remainingCount--
	if !r.isRun || r.remainingCount == 0 {
		r.data = r.data[r.pixelSize:]
	}
	return stored
}
