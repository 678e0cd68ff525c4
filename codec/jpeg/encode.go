//nolint:gocritic // It reports code that cgo generates.
package jpeg

/*
#cgo pkg-config: libturbojpeg
#include <turbojpeg.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"io"
	"unsafe"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height that libjpeg supports.
const MaxSide = 65500

// From minFullChromaQuality up, chroma subsampling would be the most visible loss.
const minFullChromaQuality = 90

// NewEncoder returns a JPEG encoder.
func NewEncoder(options encoding.Options) encoding.Encoder {
	layout := pixel.Layout{Format: pixel.RGBA8, Packing: pixel.Interleaved}
	return encoding.NewStillEncoder(layout, func(w io.Writer, im pixel.Image) error {
		return Encode(w, im, options.Quality)
	})
}

// getMCUSide returns the width and height of a minimum coded unit in pixels.
func getMCUSide(quality int) int {
	if quality >= minFullChromaQuality {
		return 8
	}
	return 16
}

// compressImage returns a baseline file with the standard Huffman tables.
func compressImage(im pixel.Image, quality int) ([]byte, error) {
	handle := C.tjInitCompress()
	if handle == nil {
		return nil, errors.New("jpeg: out of memory")
	}
	defer C.tjDestroy(handle)

	subsampling := C.int(C.TJSAMP_420)
	if quality >= minFullChromaQuality {
		subsampling = C.TJSAMP_444
	}
	var output *C.uchar
	var outputSize C.ulong
	status := C.tjCompress2(handle,
		(*C.uchar)(&im.Pix[0]), C.int(im.Width), C.int(im.RowStride()), C.int(im.Height), C.TJPF_RGBX,
		&output, &outputSize, subsampling, C.int(quality), C.TJFLAG_ACCURATEDCT)
	defer C.tjFree(output)
	if status != 0 {
		return nil, fmt.Errorf("jpeg: %s", C.GoString(C.tjGetErrorStr2(handle)))
	}
	return C.GoBytes(unsafe.Pointer(output), C.int(outputSize)), nil
}
