package stl

import (
	"bytes"
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
)

// The layout of a triangle record: a normal, three positions and a 16-bit attribute.
const (
	positionsOffset = 12
	attributeOffset = 48
	colorFlag       = 1 << 15
)

func decodeBinary(data []byte, document *mesh.Document) error {
	if len(data) < format.STLHeaderSize {
		return apperr.Invalid("the STL is cut short at byte %d, inside its header", len(data))
	}
	header, records := data[:format.STLHeaderSize], data[format.STLHeaderSize:]
	count := int(binary.LittleEndian.Uint32(header[format.STLHeaderSize-4:]))
	if storedCount := len(records) / format.STLTriangleSize; count == 0 {
		count = storedCount // an exporter that streams its output cannot fill in the count
	} else if count > storedCount {
		return apperr.Invalid("the STL is cut short at byte %d: it declares %d triangles but has %d",
			len(data), count, storedCount)
	}
	if err := document.CheckCounts(1, count); err != nil {
		return err
	}
	if err := document.Session.Budget.Reserve(bytesPerTriangle * count); err != nil {
		return err
	}

	records = records[:count*format.STLTriangleSize]
	w := newWelder(count)
	var attributeBits uint16
	for offset := 0; offset < len(records); offset += format.STLTriangleSize {
		record := records[offset:][:format.STLTriangleSize]
		for _, position := range importer.CastSlice[mgl32.Vec3](record[positionsOffset:attributeOffset]) {
			w.addCorner(position)
		}
		attributeBits |= binary.LittleEndian.Uint16(record[attributeOffset:])
	}
	return addSolid(document, "", w, readColors(header, records, attributeBits))
}

// readColors returns the facet colors, if there are any. attributeBits is the union of all attributes.
//
// There are two conventions for the 5-bit components. In Materialise Magics, "COLOR=" in the header precedes the
// default color, red is in the low bits, and a clear colorFlag marks a facet color. In VisCAM and SolidView, blue is in
// the low bits and a set colorFlag marks a facet color.
func readColors(header, records []byte, attributeBits uint16) mesh.Attribute[mgl32.Vec4] {
	_, stored, isMagics := bytes.Cut(header[:len(header)-4], []byte("COLOR="))
	isMagics = isMagics && len(stored) >= 3
	if !isMagics && attributeBits&colorFlag == 0 {
		return mesh.Attribute[mgl32.Vec4]{}
	}

	colors := mesh.Attribute[mgl32.Vec4]{Values: []mgl32.Vec4{mesh.NeutralColor}}
	if isMagics {
		colors.Values[0] = mesh.DecodeSRGB(mgl32.Vec3{float32(stored[0]), float32(stored[1]), float32(stored[2])}, 255)
	}
	colors.Indices = make([]uint32, 0, 3*len(records)/format.STLTriangleSize)
	colorIndices := make([]uint32, colorFlag) // by packed color; 0 until it is used
	for offset := attributeOffset; offset < len(records); offset += format.STLTriangleSize {
		attribute := binary.LittleEndian.Uint16(records[offset:])
		// Exporters that write "COLOR=" but no facet colors leave every attribute at zero, which would be black.
		if hasFlag := attribute&colorFlag != 0; hasFlag == isMagics || attributeBits == 0 {
			colors.Indices = append(colors.Indices, 0, 0, 0)
			continue
		}
		index := &colorIndices[attribute&^colorFlag]
		if *index == 0 {
			*index = uint32(len(colors.Values))
			colors.Values = append(colors.Values, unpackColor(attribute, isMagics))
		}
		colors.Indices = append(colors.Indices, *index, *index, *index)
	}
	return colors
}

func unpackColor(packed uint16, isRedLow bool) mgl32.Vec4 {
	low, middle, high := float32(packed&31), float32(packed>>5&31), float32(packed>>10&31)
	if isRedLow {
		return mesh.DecodeSRGB(mgl32.Vec3{low, middle, high}, 31)
	}
	return mesh.DecodeSRGB(mgl32.Vec3{high, middle, low}, 31)
}
