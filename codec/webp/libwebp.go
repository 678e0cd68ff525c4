//nolint:gocritic // It reports code that cgo generates.
package webp

/*
#cgo pkg-config: libwebp
#include <webp/encode.h>

static int import_rgba(WebPPicture *picture, int use_argb, const uint8_t *rgba, int width, int height, int stride) {
	WebPPictureInit(picture);
	picture->use_argb = use_argb;
	picture->width = width;
	picture->height = height;
	return WebPPictureImportRGBA(picture, rgba, stride);
}

static WebPEncodingError encode_picture(const WebPConfig *config, WebPPicture *picture, WebPMemoryWriter *output) {
	picture->writer = WebPMemoryWrite;
	picture->custom_ptr = output;
	WebPEncode(config, picture);
	picture->custom_ptr = NULL; // picture is in Go memory, where cgo forbids this pointer
	return picture->error_code;
}
*/
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"glimpse/codec/encoding"
	"glimpse/internal/apperr"
	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height of a WebP image.
const MaxSide = C.WEBP_MAX_DIMENSION

// compressWithLibwebp returns a VP8L chunk at encoding.LosslessQuality, and otherwise a VP8 chunk, which has no alpha.
func compressWithLibwebp(im pixel.Image, quality int) ([]byte, error) {
	config, err := newConfig(quality)
	if err != nil {
		return nil, err
	}
	var output C.WebPMemoryWriter
	C.WebPMemoryWriterInit(&output)
	defer C.WebPMemoryWriterClear(&output)

	var picture C.WebPPicture
	defer C.WebPPictureFree(&picture)
	isImported := false
	if config.lossless != 0 {
		isImported = importRows(&picture, im, 0, im.Height, true)
	} else {
		isImported = convertToYUV(&picture, im)
	}
	if !isImported {
		return nil, errors.New("webp: libwebp could not allocate the picture")
	}

	switch status := C.encode_picture(&config, &picture, &output); status {
	case C.VP8_ENC_OK:
		return bytes.Clone(unsafe.Slice((*byte)(output.mem), output.size)[fileHeaderBytes:]), nil
	case C.VP8_ENC_ERROR_PARTITION0_OVERFLOW, C.VP8_ENC_ERROR_PARTITION_OVERFLOW:
		return nil, apperr.Invalid(
			"output: the image has too much detail for lossy webp; reduce the size, or use quality 100 or png")
	default:
		return nil, fmt.Errorf("webp: WebPEncode failed with error %d", status)
	}
}

// importRows initializes picture from rows [start, end) of im, and reports whether that succeeded.
func importRows(picture *C.WebPPicture, im pixel.Image, start, end int, isARGB bool) bool {
	var useARGB C.int
	if isARGB {
		useARGB = 1
	}
	rgba := (*C.uint8_t)(&im.Row(start)[0])
	return C.import_rgba(picture, useARGB, rgba, C.int(im.Width), C.int(end-start), C.int(im.RowStride())) != 0
}

// convertToYUV initializes picture with the colors of im, and reports whether that succeeded. It flattens the colors
// of transparent areas. This is a third of libwebp's time, and the only part that can run on many cores.
func convertToYUV(picture *C.WebPPicture, im pixel.Image) bool {
	const stripRows = 64 // a multiple of the blocks that libwebp flattens, so the result is that of the whole image
	*picture = C.WebPPicture{colorspace: C.WEBP_YUV420, width: C.int(im.Width), height: C.int(im.Height)}
	if C.WebPPictureAlloc(picture) == 0 {
		return false
	}

	var hasFailed atomic.Bool
	parallel.For(im.Height, stripRows, func(start, end int) {
		var strip C.WebPPicture
		defer C.WebPPictureFree(&strip)
		if !importRows(&strip, im, start, end, false) {
			hasFailed.Store(true)
			return
		}
		C.WebPCleanupTransparentArea(&strip)
		copyRows(picture.y, strip.y, strip.y_stride, start, end)
		copyRows(picture.u, strip.u, strip.uv_stride, start/2, (end+1)/2)
		copyRows(picture.v, strip.v, strip.uv_stride, start/2, (end+1)/2)
	})
	return !hasFailed.Load()
}

// copyRows copies the start of source to rows [start, end) of target. Planes of equal width have equal strides.
func copyRows(target, source *C.uint8_t, stride C.int, start, end int) {
	rowBytes := int(stride)
	copy(unsafe.Slice(target, end*rowBytes)[start*rowBytes:], unsafe.Slice(source, (end-start)*rowBytes))
}

func newConfig(quality int) (C.WebPConfig, error) {
	var config C.WebPConfig
	if C.WebPConfigPreset(&config, C.WEBP_PRESET_DEFAULT, C.float(quality)) == 0 {
		return config, errors.New("webp: WebPConfigPreset failed")
	}
	config.method = 0
	config.exact = 1
	config.thread_level = 1 // it analyzes half of the image on a second thread

	if quality == encoding.LosslessQuality {
		config.lossless = 1
		config.quality = 0
		config.method = 1
	}
	return config, nil
}
