package source

import (
	"glimpse/internal/memfile"
	"glimpse/model/format"
)

// findReferences returns the URIs of the files that a model refers to. An unreadable model has none, and the
// worker reports its error.
func findReferences(buffer *memfile.Buffer, name string, model memfile.Entry) ([]string, error) {
	data, unmap, err := memfile.Map(buffer.File(), model)
	if err != nil {
		return nil, err
	}
	defer unmap()

	uris := format.FindReferences(name, data)
	if len(uris) > maxFileCount {
		return nil, errTooManyFiles
	}
	return uris, nil
}
