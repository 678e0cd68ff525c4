package gltf

import "glimpse/model/importer"

// mapSlice converts each element of src. It returns nil if src is empty.
func mapSlice[Src, Dst any](src []Src, convert func(*Src) Dst) []Dst {
	if len(src) == 0 {
		return nil
	}
	dst := make([]Dst, len(src))
	for i := range src {
		dst[i] = convert(&src[i])
	}
	return dst
}

// convertIndices applies checkIndex to each of indices, and returns them as ints.
func convertIndices(property string, indices []jsonInt, array string, length int) ([]int, error) {
	return convertArray(property, indices, func(index *jsonInt) (int, error) {
		return int(*index), checkIndex("", index, array, length)
	})
}

// convertArray converts each element of src. Its error names the first element that fails.
func convertArray[Src, Dst any](array string, src []Src, convert func(*Src) (Dst, error)) ([]Dst, error) {
	if len(src) == 0 {
		return nil, nil
	}
	dst := make([]Dst, len(src))
	for i := range src {
		var err error
		dst[i], err = convert(&src[i])
		if err != nil {
			return nil, withElement(array, i, err)
		}
	}
	return dst, nil
}

// newConversionJobs is the deferred form of convertArray: each job fills one element of the returned slice.
func newConversionJobs[Src, Dst any](array string, src []Src, convert func(*Src) (Dst, error)) ([]Dst, []importer.Job) {
	if len(src) == 0 {
		return nil, nil
	}
	dst := make([]Dst, len(src))
	jobs := make([]importer.Job, len(src))
	for i := range src {
		jobs[i] = func() error {
			var err error
			dst[i], err = convert(&src[i])
			return withElement(array, i, err)
		}
	}
	return dst, jobs
}
