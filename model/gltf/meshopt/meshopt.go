// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression. libmeshoptimizer
// decodes the former with SIMD; what the latter adds is implemented in Go.
package meshopt

// #cgo LDFLAGS: -lmeshoptimizer
// #include <meshoptimizer.h>
import "C"

import (
	"unsafe"

	"glimpse/internal/apperr"
)

// Values of the extension's "mode" property.
const (
	modeAttributes = "ATTRIBUTES"
	modeTriangles  = "TRIANGLES"
	modeIndices    = "INDICES"
)

// Values of the extension's "filter" property.
const (
	filterNone        = "NONE"
	filterOctahedral  = "OCTAHEDRAL"
	filterQuaternion  = "QUATERNION"
	filterExponential = "EXPONENTIAL"
	filterColor       = "COLOR"
)

const maxAttributeStride = 256

// Decode returns count elements of stride bytes each. An empty filter means "NONE". The caller must check
// count*stride against its memory budget.
func Decode(data []byte, count, stride int, mode, filter string) ([]byte, error) {
	// The library checks these conditions with assert, which aborts the process.
	if !isValidLayout(count, stride, mode, filter) {
		return nil, apperr.Invalid("mode %.40q and filter %.40q do not allow %d elements of %d bytes",
			mode, filter, count, stride)
	}

	decoded := make([]byte, count*stride)
	dst, elementCount, elementSize := unsafe.Pointer(&decoded[0]), C.size_t(count), C.size_t(stride)
	src, srcSize := (*C.uchar)(unsafe.SliceData(data)), C.size_t(len(data))
	var status C.int
	switch {
	case mode == modeAttributes && len(data) > 0 && data[0] == vertexHeaderV1:
		if !decodeVerticesV1(decoded, data, stride) {
			status = -1
		}
	case mode == modeAttributes:
		status = C.meshopt_decodeVertexBuffer(dst, elementCount, elementSize, src, srcSize)
	case mode == modeTriangles:
		status = C.meshopt_decodeIndexBuffer(dst, elementCount, elementSize, src, srcSize)
	case mode == modeIndices:
		status = C.meshopt_decodeIndexSequence(dst, elementCount, elementSize, src, srcSize)
	}
	if status != 0 {
		return nil, apperr.Invalid("the meshopt data is damaged, or does not contain %d elements of %d bytes",
			count, stride)
	}

	switch filter {
	case filterOctahedral:
		C.meshopt_decodeFilterOct(dst, elementCount, elementSize)
	case filterQuaternion:
		C.meshopt_decodeFilterQuat(dst, elementCount, elementSize)
	case filterExponential:
		C.meshopt_decodeFilterExp(dst, elementCount, elementSize)
	case filterColor:
		if stride == 4 {
			decodeColors[uint8, int8](decoded)
		} else {
			decodeColors[uint16, int16](unsafe.Slice((*uint16)(dst), len(decoded)/2))
		}
	}
	return decoded, nil
}

func isValidLayout(count, stride int, mode, filter string) bool {
	if count <= 0 || stride <= 0 {
		return false
	}
	isUnfiltered := filter == "" || filter == filterNone
	isIndexBuffer := isUnfiltered && (stride == 2 || stride == 4)
	switch mode {
	case modeIndices:
		return isIndexBuffer
	case modeTriangles:
		return isIndexBuffer && count%3 == 0
	case modeAttributes:
		return stride%4 == 0 && stride <= maxAttributeStride && (isUnfiltered || isValidFilter(filter, stride))
	default:
		return false
	}
}

func isValidFilter(filter string, stride int) bool {
	switch filter {
	case filterOctahedral, filterColor:
		return stride == 4 || stride == 8
	case filterQuaternion:
		return stride == 8
	default:
		return filter == filterExponential
	}
}
