// Package avif decodes still AVIF images with libavif.
package avif

/*
#cgo pkg-config: libavif
#include <avif/avif.h>

// decodeImage parses the container and sets *width and *height. If pixels is not NULL, it also decodes the first
// image into it as RGBA8, and *width and *height must be the size that an earlier call returned.
static avifResult decodeImage(const uint8_t *data, size_t size, uint8_t *pixels, uint32_t *width, uint32_t *height) {
	avifDecoder *decoder = avifDecoderCreate();
	decoder->strictFlags = AVIF_STRICT_DISABLED;
	decoder->ignoreExif = AVIF_TRUE;
	decoder->ignoreXMP = AVIF_TRUE;
	if (pixels != NULL) {
		// The AV1 stream can declare a larger frame than the container does.
		decoder->imageSizeLimit = *width * *height;
	}

	avifResult result = avifDecoderSetIOMemory(decoder, data, size);
	if (result == AVIF_RESULT_OK) result = avifDecoderParse(decoder);
	if (result == AVIF_RESULT_OK && pixels == NULL) {
		*width = decoder->image->width;
		*height = decoder->image->height;
	} else if (result == AVIF_RESULT_OK) {
		result = avifDecoderNextImage(decoder);
		if (result == AVIF_RESULT_OK && (decoder->image->width != *width || decoder->image->height != *height)) {
			result = AVIF_RESULT_ISPE_SIZE_MISMATCH;
		}
		if (result == AVIF_RESULT_OK) {
			avifRGBImage rgb;
			avifRGBImageSetDefaults(&rgb, decoder->image);
			rgb.depth = 8;
			rgb.format = AVIF_RGB_FORMAT_RGBA;
			rgb.pixels = pixels;
			rgb.rowBytes = 4 * *width;
			result = avifImageYUVToRGB(decoder->image, &rgb);
		}
	}
	avifDecoderDestroy(decoder);
	return result;
}
*/
import "C"

import (
	"errors"
	"unsafe"

	"glimpse/pixel"
)

// HasSignature reports whether data begins with a file type box that lists an AVIF brand.
func HasSignature(data []byte) bool {
	const maxHeaderSize = 64
	header := string(data[:min(len(data), maxHeaderSize)])
	if len(header) < 12 || header[4:8] != "ftyp" {
		return false
	}
	for brands := header[8:]; len(brands) >= 4; brands = brands[4:] {
		if brands[:4] == "avif" || brands[:4] == "avis" {
			return true
		}
	}
	return false
}

// Size reads the width and height from the container.
func Size(data []byte) (width, height int, err error) { return callDecoder(data, pixel.Image{}) }

// Decode decodes an image to RGBA8, in dst unless it is nil.
func Decode(dst, data []byte) (pixel.Image, error) {
	width, height, err := Size(data)
	if err != nil {
		return pixel.Image{}, err
	}
	image := pixel.NewImage(dst, width, height)
	if _, _, err := callDecoder(data, image); err != nil {
		return pixel.Image{}, err
	}
	return image, nil
}

// callDecoder returns the size of the image in data, and decodes it unless dst has no pixels.
func callDecoder(data []byte, dst pixel.Image) (width, height int, err error) {
	cWidth, cHeight := C.uint32_t(dst.Width), C.uint32_t(dst.Height)
	result := C.decodeImage((*C.uint8_t)(unsafe.SliceData(data)), C.size_t(len(data)),
		(*C.uint8_t)(unsafe.SliceData(dst.Pix)), &cWidth, &cHeight)
	if result != C.AVIF_RESULT_OK {
		return 0, 0, errors.New(C.GoString(C.avifResultToString(result)))
	}
	return int(cWidth), int(cHeight), nil
}
