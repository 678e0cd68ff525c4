package format

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"glimpse/model/text"
)

// STL is the stereolithography format, binary or ASCII.
var STL = &Format{
	Name:           "STL",
	Extensions:     []string{".stl"},
	UpAxis:         "z",
	Detect:         detectSTL,
	FindReferences: findNoReferences,
}

// PLY is the Stanford polygon format, binary or ASCII.
var PLY = &Format{
	Name:       "PLY",
	Extensions: []string{".ply"},
	UpAxis:     "y",
	Detect: func(_ string, data []byte) bool {
		data = text.TrimBOM(data)
		return len(data) > 3 && bytes.EqualFold(data[:3], []byte("ply")) && data[3] <= ' '
	},
	FindReferences: func(data []byte) ([]string, error) {
		return slices.Compact(slices.Sorted(slices.Values(ListPLYTextures(data)))), nil
	},
}

// ThreeMF is the 3D Manufacturing Format. It is a zip, which package vfs tells from a zip of models by its entries.
var ThreeMF = &Format{
	Name:           "3MF",
	Extensions:     []string{".3mf"},
	UpAxis:         "z",
	Detect:         func(_ string, data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) },
	FindReferences: findNoReferences,
}

func findNoReferences([]byte) ([]string, error) { return nil, nil }

// The sizes in bytes of the parts of a binary STL file. The header ends with the number of triangles.
const (
	STLHeaderSize   = 84
	STLTriangleSize = 50
)

// HasBinarySTLSize reports whether the length of data matches its triangle count. That is the only signature of a
// binary STL file, whose header may begin with "solid" like an ASCII one.
func HasBinarySTLSize(data []byte) bool {
	return len(data) >= STLHeaderSize &&
		len(data) == STLHeaderSize+STLTriangleSize*int(binary.LittleEndian.Uint32(data[STLHeaderSize-4:]))
}

func detectSTL(name string, data []byte) bool {
	if HasBinarySTLSize(data) {
		return true
	}
	scanner := text.Scanner{Data: text.TrimBOM(data[:min(len(data), STLHeaderSize)])}
	if bytes.HasPrefix(bytes.ToLower(scanner.ReadField()), []byte("solid")) {
		return true
	}
	// A truncated or padded binary file. The high byte of its triangle count is zero, unlike text.
	return hasExtension(name, ".stl") && len(data) >= STLHeaderSize && data[STLHeaderSize-1] == 0 &&
		!bytes.HasPrefix(data, []byte("glTF"))
}

// ListPLYTextures returns the file name in each "comment TextureFile" line of a PLY header, which MeshLab writes.
func ListPLYTextures(data []byte) []string {
	header, _, _ := bytes.Cut(data, []byte("end_header"))
	var names []string
	for scanner := (text.Scanner{Data: header}); scanner.SkipSpace(); {
		line := scanner.ReadLine()
		if string(line.ReadField()) == "comment" && strings.EqualFold(string(line.ReadField()), "TextureFile") {
			names = append(names, trimFileName(line.ReadRest()))
		}
	}
	return names
}
