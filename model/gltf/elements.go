package gltf

import (
	"math"
	"unsafe"

	"glimpse/internal/apperr"
	"glimpse/internal/parallel"
	"glimpse/model/importer"
)

const (
	// decodedComponentSize is the size in bytes of a decodedComponent.
	decodedComponentSize = 4
	// elementsPerTask is the number of elements whose conversion amortizes the cost of a goroutine.
	elementsPerTask = 1 << 15
)

type (
	storedComponent interface {
		int8 | uint8 | int16 | uint16 | uint32 | float32
	}
	// decodedComponent is uint32 for indices and float32 for everything else.
	decodedComponent interface{ float32 | uint32 }
)

// elementArray is a strided array as the file stores it.
type elementArray struct {
	data           []byte // long enough for count elements, or nil if they are all zero
	count          int
	stride         int // in bytes
	componentCount int
	componentType  jsonInt
	normalized     bool
}

func (e elementArray) getElementSize() int { return e.componentCount * componentSizes[e.componentType] }

func isIndexType[T decodedComponent]() bool {
	_, isUint32 := any(T(0)).(uint32)
	return isUint32
}

// checkElementType checks that src can be decoded to elements of T in the given format.
func checkElementType[T decodedComponent](src elementArray, format accessorFormat) error {
	if componentSizes[src.componentType] == 0 {
		return apperr.Invalid("%d is not a valid componentType", src.componentType)
	}
	if isIndexType[T]() && src.componentType == componentFloat32 {
		return apperr.Invalid("indices must be unsigned integers, not floats")
	}

	isAccepted := src.componentCount == format.componentCount ||
		format.acceptVec3 && src.componentCount == 3 ||
		format.acceptVec4 && src.componentCount == 4
	if !isAccepted {
		return apperr.Invalid("its type must be %s here", accessorTypeNames[format.componentCount])
	}
	return nil
}

// decodeElements converts src, which has passed checkElementType, to a tightly packed slice.
func decodeElements[T decodedComponent](src elementArray, format accessorFormat, budget *importer.Budget) ([]T, error) {
	width := format.componentCount
	if err := budget.Reserve(decodedComponentSize * src.count * width); err != nil {
		return nil, err
	}
	src.normalized = (src.normalized || format.forceNormalize) &&
		src.componentType != componentFloat32 && !isIndexType[T]()

	values := make([]T, src.count*width)
	if src.data != nil {
		parallel.For(src.count, elementsPerTask, func(start, end int) {
			chunk := src
			chunk.data = src.data[start*src.stride:]
			convertElements(values[start*width:end*width], width, chunk)
		})
	}

	if src.componentCount < width { // RGB to RGBA
		for i := width - 1; i < len(values); i += width {
			values[i] = 1
		}
	}
	return values, nil
}

// convertElements fills dst, which is zeroed and has width components for each element, from the start of src.
func convertElements[T decodedComponent](dst []T, width int, src elementArray) {
	switch src.componentType {
	case componentInt8:
		convertComponents[int8](dst, width, src, math.MaxInt8)
	case componentUint8:
		convertComponents[uint8](dst, width, src, math.MaxUint8)
	case componentInt16:
		convertComponents[int16](dst, width, src, math.MaxInt16)
	case componentUint16:
		convertComponents[uint16](dst, width, src, math.MaxUint16)
	case componentUint32:
		convertComponents[uint32](dst, width, src, math.MaxUint32)
	case componentFloat32:
		convertComponents[float32](dst, width, src, 1)
	}
}

// convertComponents is convertElements for one stored type. maxValue is the stored value that normalizes to 1.
func convertComponents[Src storedComponent, Dst decodedComponent](
	dst []Dst, width int, src elementArray, maxValue float32,
) {
	componentSize := int(unsafe.Sizeof(Src(0)))
	componentCount := min(width, src.componentCount)
	_, isSameType := any(Src(0)).(Dst)
	if isSameType && componentCount == width && src.stride == componentSize*width {
		copy(importer.CastSlice[byte](dst), src.data)
		return
	}

	srcOffset := 0
	for dstOffset := 0; dstOffset < len(dst); dstOffset += width {
		element := dst[dstOffset : dstOffset+componentCount]
		for i := range element {
			element[i] = Dst(*(*Src)(unsafe.Pointer(&src.data[srcOffset+i*componentSize])))
		}
		srcOffset += src.stride
	}
	if src.normalized {
		normalizeValues(importer.CastSlice[float32](dst), maxValue)
	}
}

// normalizeValues maps integers to [-1, 1]. The most negative value of a signed type would fall below -1.
func normalizeValues(values []float32, maxValue float32) {
	for i, value := range values {
		normalized := value / maxValue
		if normalized < -1 {
			normalized = -1
		}
		values[i] = normalized
	}
}
