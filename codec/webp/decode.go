// Package webp decodes still WebP images, and encodes stills and animations.
package webp

// #cgo pkg-config: libwebp
// #include <webp/decode.h>
import "C"

import (
	"errors"
	"unsafe"

	"glimpse/pixel"
)

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	var cWidth, cHeight C.int
	if C.WebPGetInfo((*C.uint8_t)(unsafe.SliceData(data)), C.size_t(len(data)), &cWidth, &cHeight) == 0 {
		return 0, 0, errors.New("invalid header")
	}
	return int(cWidth), int(cHeight), nil
}

// Decode decodes an image to RGBA8, in dst unless it is nil.
func Decode(dst, data []byte) (pixel.Image, error) {
	width, height, err := Size(data)
	if err != nil {
		return pixel.Image{}, err
	}
	im := pixel.NewImage(dst, width, height)
	result := C.WebPDecodeRGBAInto((*C.uint8_t)(&data[0]), C.size_t(len(data)),
		(*C.uint8_t)(&im.Pix[0]), C.size_t(len(im.Pix)), C.int(im.RowStride()))
	if result == nil {
		return pixel.Image{}, errors.New("the file does not contain one complete still image")
	}
	return im, nil
}
