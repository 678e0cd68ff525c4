// Package hdr decodes Radiance RGBE images (Greg Ward, "Real Pixels", Graphics Gems II).
package hdr

import (
	"bytes"
	"fmt"
	"math"

	"glimpse/internal/apperr"
	"glimpse/pixel"
)

type header struct {
	width, height int
	bottomUp      bool
	rightToLeft   bool
}

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	h, _, err := readHeader(data)
	return h.width, h.height, err
}

// Decode decodes an image. Like other renderers, it ignores the EXPOSURE header. The caller must first check Size,
// which determines the memory that Decode allocates.
func Decode(data []byte) (pixel.FloatImage, error) {
	h, data, err := readHeader(data)
	if err != nil {
		return pixel.FloatImage{}, err
	}

	// The exponent has a bias of 128, and the mantissas have 8 fractional bits. An exponent of 0 means black.
	var scales [256]float32
	for exponent := 1; exponent < len(scales); exponent++ {
		scales[exponent] = float32(math.Ldexp(1, exponent-128-8))
	}

	im := pixel.FloatImage{Width: h.width, Height: h.height, Pix: make([]float32, 3*h.width*h.height)}
	scanline := make([]byte, 4*h.width)
	for y := range h.height {
		data, err = readScanline(scanline, data)
		if err != nil {
			return pixel.FloatImage{}, apperr.Invalid("the .hdr image is corrupt in row %d: %v", y, err)
		}
		row := im.Pix[3*h.width*mirrorIf(h.bottomUp, y, h.height):]
		for x := range h.width {
			rgbe := scanline[4*x : 4*x+4]
			rgb := row[3*mirrorIf(h.rightToLeft, x, h.width):]
			scale := scales[rgbe[3]]
			rgb[0] = float32(rgbe[0]) * scale
			rgb[1] = float32(rgbe[1]) * scale
			rgb[2] = float32(rgbe[2]) * scale
		}
	}
	return im, nil
}

func mirrorIf(condition bool, index, count int) int {
	if condition {
		return count - 1 - index
	}
	return index
}

// readHeader parses the header and the resolution line, and returns the data that follows them.
func readHeader(data []byte) (h header, rest []byte, err error) {
	if !bytes.HasPrefix(data, []byte("#?")) {
		prefix := data[:min(len(data), 12)]
		return header{}, nil, apperr.Invalid("the image is not a Radiance .hdr file: it begins with %q", prefix)
	}

	line, rest := readLine(data)
	for len(line) > 0 {
		if format, ok := bytes.CutPrefix(line, []byte("FORMAT=")); ok && string(format) != "32-bit_rle_rgbe" {
			return header{}, nil, apperr.Invalid("the .hdr image has the format %q: save it as RGBE", format)
		}
		line, rest = readLine(rest)
	}

	resolution, rest := readLine(rest)
	var ySign, xSign rune
	_, err = fmt.Sscanf(string(resolution), "%cY %d %cX %d", &ySign, &h.height, &xSign, &h.width)
	if err != nil || h.width <= 0 || h.height <= 0 {
		return header{}, nil, apperr.Invalid(
			`the .hdr image has the resolution line %q: expected the form "-Y 1024 +X 2048"`, resolution)
	}
	h.bottomUp = ySign == '+'
	h.rightToLeft = xSign == '-'
	return h, rest, nil
}

// readLine returns the first line of data, trimmed and truncated to a length that suits an error message.
func readLine(data []byte) (line, rest []byte) {
	const maxLineLength = 80
	line, rest, _ = bytes.Cut(data, []byte("\n"))
	return bytes.TrimSpace(line[:min(len(line), maxLineLength)]), rest
}
