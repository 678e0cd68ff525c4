package gltf

import (
	"cmp"
	"slices"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
)

// maxByteStride is far above the 252 that glTF allows, and only prevents overflow.
const maxByteStride = 1 << 16

// accessorFormat is the form in which a caller needs the elements of an accessor.
type accessorFormat struct {
	componentCount int
	acceptVec3     bool // a missing fourth component is 1, and an extra third one is ignored
	acceptVec4     bool // the extra components are ignored
	forceNormalize bool // normalize integers even if the exporter omitted "normalized"
	keepNonFinite  bool // for positions, whose NaNs and infinities model.Load handles
	requireFinite  bool // reject a NaN or an infinity instead of replacing it with 0
}

var scalarFormat = accessorFormat{componentCount: 1}

type floatCacheKey struct {
	accessor jsonInt
	format   accessorFormat
}

func (a *accessorDef) countComponents() int { return slices.Index(accessorTypeNames, a.Type) }

// getSharedFloats returns the values of an accessor in a slice that all callers share and must not modify.
func (r *reader) getSharedFloats(index jsonInt, format accessorFormat) ([]float32, error) {
	key := floatCacheKey{accessor: index, format: format}
	return r.floatCache.getOrCompute(key, func() ([]float32, error) { return r.readFloats(index, format) })
}

// readFloats returns the values of an accessor in a new slice.
func (r *reader) readFloats(index jsonInt, format accessorFormat) ([]float32, error) {
	values, err := r.readAccessor[float32](index, format)
	if err != nil {
		return nil, err
	}
	if err := r.handleNonFinite(values, format); err != nil {
		return nil, flattenPath(withElement("accessors", index, err))
	}
	return values, nil
}

// handleNonFinite rejects or replaces NaNs and infinities, according to format.
func (r *reader) handleNonFinite(values []float32, format accessorFormat) error {
	if format.keepNonFinite || !importer.ZeroNonFinite(values) {
		return nil
	}
	if format.requireFinite {
		return apperr.Invalid("it contains a NaN or an infinity")
	}
	r.session.Warnings.Addf("replaced NaNs or infinities among the vertex attributes with 0")
	return nil
}

func (r *reader) readAccessor[T decodedComponent](index jsonInt, format accessorFormat) ([]T, error) {
	if err := checkIndex("", &index, "accessors", len(r.doc.Accessors)); err != nil {
		return nil, err
	}
	accessor := &r.doc.Accessors[index]
	layout := elementArray{
		count:          int(accessor.Count),
		componentCount: accessor.countComponents(),
		componentType:  accessor.ComponentType,
		normalized:     accessor.Normalized,
	}

	values, err := r.readElements[T](accessor.viewOffset, layout, format)
	if err == nil && accessor.Sparse != nil {
		err = withProperty("sparse", r.applySparse(values, accessor.Sparse, layout, format))
	}
	return values, flattenPath(withElement("accessors", index, err))
}

// applySparse overwrites the elements of dst that sparse lists. dense is the layout of the whole accessor.
func (r *reader) applySparse[T decodedComponent](
	dst []T, sparse *sparseDef, dense elementArray, format accessorFormat,
) error {
	indexLayout := elementArray{
		count:          int(sparse.Count),
		componentCount: 1,
		componentType:  sparse.Indices.ComponentType,
	}
	indices, err := r.readElements[uint32](sparse.Indices.viewOffset, indexLayout, scalarFormat)
	if err != nil {
		return withProperty("indices", err)
	}

	valueLayout := dense
	valueLayout.count = int(sparse.Count)
	values, err := r.readElements[T](sparse.Values, valueLayout, format)
	if err != nil {
		return withProperty("values", err)
	}

	width := format.componentCount
	for i, index := range indices {
		if int(index) >= dense.count {
			err := apperr.Invalid("index %d is out of range: the accessor has %d elements", index, dense.count)
			return withProperty("indices", err)
		}
		copy(dst[int(index)*width:], values[i*width:][:width])
	}
	return nil
}

// readElements decodes the elements at location. layout has no data or stride yet. Without a buffer view, the
// elements are zero.
func (r *reader) readElements[T decodedComponent](
	location viewOffset, layout elementArray, format accessorFormat,
) ([]T, error) {
	if err := checkElementType[T](layout, format); err != nil {
		return nil, err
	}
	if location.BufferView != nil && layout.count > 0 {
		if err := r.attachData(&layout, *location.BufferView, int(location.ByteOffset)); err != nil {
			return nil, err
		}
	}
	return decodeElements[T](layout, format, r.session.Budget)
}

// attachData sets the data and stride of elements, after checking that they fit in the buffer view.
func (r *reader) attachData(elements *elementArray, view jsonInt, byteOffset int) error {
	data, err := r.getBufferView(view)
	if err != nil {
		return err
	}

	elementSize := elements.getElementSize()
	stride := cmp.Or(int(r.doc.BufferViews[view].ByteStride), elementSize)
	if stride < elementSize || stride > maxByteStride {
		return apperr.Invalid("its elements of %d bytes cannot have the byteStride %d of bufferViews[%d]",
			elementSize, stride, view)
	}
	if end := byteOffset + (elements.count-1)*stride + elementSize; end > len(data) {
		return apperr.Invalid("its %d elements end at byte %d, but bufferViews[%d] has only %d",
			elements.count, end, view, len(data))
	}

	elements.data = data[byteOffset:]
	elements.stride = stride
	return nil
}
