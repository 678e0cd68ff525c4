// Package format lists the supported model file formats, detects the format of a file, and finds the files that a
// model references. It uses no cgo and no decoder, so the client can import it.
package format

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/gltf/container"
)

// Format describes one model file format.
type Format struct {
	Name string
	// Extensions lists the file name extensions in lower case, with the leading dot.
	Extensions []string
	// UpAxis is the vertical axis by the convention of the format, "y" or "z".
	UpAxis string
	// Detect reports whether a file has this format. The name may be empty or misleading, so it is only a fallback
	// for formats without a signature.
	Detect func(name string, data []byte) bool
	// FindReferences returns the distinct URIs of the external files that data references.
	FindReferences func(data []byte) ([]string, error)
}

// GLTF is glTF 2.0, as JSON or as a binary GLB.
var GLTF = &Format{
	Name:           "glTF",
	Extensions:     []string{".glb", ".gltf"},
	UpAxis:         "y",
	Detect:         func(_ string, data []byte) bool { return container.HasSignature(data) },
	FindReferences: container.FindURIs,
}

// All lists the supported formats in detection order.
var All = []*Format{GLTF, PLY, ThreeMF, STL, OBJ}

// Detect returns the format of a model file.
func Detect(name string, data []byte) (*Format, error) {
	// The header of a binary STL file is arbitrary, so it may imitate any signature.
	if HasBinarySTLSize(data) {
		return STL, nil
	}
	for _, format := range All {
		if format.Detect(name, data) {
			return format, nil
		}
	}

	if len(data) == 0 {
		return nil, apperr.Invalid("the file is empty")
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, apperr.Invalid(`the file is a Git LFS pointer: run "git lfs pull" to get the model`)
	}
	if hasConvertedSignature(data) {
		return nil, apperr.Invalid("%s", ConversionHint)
	}
	const maxQuotedBytes = 24
	return nil, apperr.Invalid("the file is not a %s model, or a .zip that contains one: it begins with %q",
		DescribeExtensions(), data[:min(len(data), maxQuotedBytes)])
}

// FindReferences returns the URIs, as written, of the external files that a model references. The model may load
// without some of them, such as an image that no material uses. A file that is not a valid model has no references;
// model.Load reports the cause. The caller must also pass each referenced file for which IsMaterialLibrary is true.
func FindReferences(name string, data []byte) []string {
	data = ConvertUTF16(data)
	if IsMaterialLibrary(name) {
		return findMTLTextures(data)
	}
	format, err := Detect(name, data)
	if err != nil {
		return nil
	}
	uris, err := format.FindReferences(data)
	if err != nil {
		return nil
	}
	return uris
}

// HasModelExtension reports whether name ends in the extension of a supported format, in any letter case.
func HasModelExtension(name string) bool {
	return slices.Contains(listExtensions(), strings.ToLower(path.Ext(name)))
}

// DescribeExtensions lists the extensions of all formats for a message, as in ".glb, .gltf or .obj".
func DescribeExtensions() string {
	extensions := listExtensions()
	last := len(extensions) - 1
	return strings.Join(extensions[:last], ", ") + " or " + extensions[last]
}

func listExtensions() []string {
	var extensions []string
	for _, format := range All {
		extensions = append(extensions, format.Extensions...)
	}
	return extensions
}
