// Package jpeg decodes and encodes JPEG images with libjpeg-turbo.
package jpeg

// #cgo pkg-config: libjpeg
// #include "decode.h"
import "C"

import (
	"cmp"
	"errors"
	"image/color"
	"slices"
	"unsafe"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// A large image is decoded in parallel strips. Each decoder must still entropy-decode the rows above its strip, so
// this pays off only with idle cores, and only for a few strips.
const (
	minCoresForStrips = 3
	maxStripCount     = 4
	minStripPixels    = 1 << 18
	maxMCUHeight      = 32
)

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	info, err := readHeader(data)
	return int(info.width), int(info.height), err
}

// Decode decodes an image to RGBA8, in dst unless it is nil, on at most coreCount cores. The pixels do not depend on
// coreCount.
func Decode(dst, data []byte, coreCount int) (pixel.Image, error) {
	info, err := readHeader(data)
	if err != nil {
		return pixel.Image{}, err
	}
	im := pixel.NewImage(dst, int(info.width), int(info.height))

	stripCount := 1
	if info.is_single_scan != 0 && coreCount >= minCoresForStrips {
		stripCount = max(1, min(coreCount, maxStripCount, im.Width*im.Height/minStripPixels))
	}
	stripRows := (im.Height/stripCount/maxMCUHeight + 1) * maxMCUHeight
	errs := make([]error, stripCount)
	parallel.For(im.Height, stripRows, func(top, bottom int) {
		_, errs[top/stripRows] = decodeRows(im.Pix, data, top, bottom)
	})
	if err := cmp.Or(errs...); err != nil {
		return pixel.Image{}, err
	}

	if info.is_cmyk != 0 {
		convertCMYK(im.Pix, info.is_inverted != 0)
	}
	return im, nil
}

func readHeader(data []byte) (C.jpeg_info, error) { return decodeRows(nil, data, 0, 0) }

// decodeRows reads the header and, unless pix is nil, decodes rows [top, bottom) into it.
func decodeRows(pix, data []byte, top, bottom int) (C.jpeg_info, error) {
	var info C.jpeg_info
	status := C.jpeg_decode((*C.uint8_t)(unsafe.SliceData(data)), C.size_t(len(data)),
		(*C.uint8_t)(unsafe.SliceData(pix)), C.uint(top), C.uint(bottom), &info)
	if status == 0 {
		return info, errors.New(C.GoString(&info.message[0]))
	}
	return info, nil
}

// convertCMYK converts pix to opaque RGBA in place.
func convertCMYK(pix []byte, isInverted bool) {
	var mask byte
	if isInverted {
		mask = 0xff
	}
	for p := range slices.Chunk(pix, 4) {
		p[0], p[1], p[2] = color.CMYKToRGB(p[0]^mask, p[1]^mask, p[2]^mask, p[3]^mask)
		p[3] = 0xff
	}
}
