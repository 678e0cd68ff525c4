package ply

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/text"
)

// scalarType is the storage type of a number.
type scalarType int

const (
	noType scalarType = iota
	int8Type
	uint8Type
	int16Type
	uint16Type
	int32Type
	uint32Type
	float32Type
	float64Type
)

var scalarTypes = map[string]scalarType{
	"char": int8Type, "int8": int8Type, "uchar": uint8Type, "uint8": uint8Type,
	"short": int16Type, "int16": int16Type, "ushort": uint16Type, "uint16": uint16Type,
	"int": int32Type, "int32": int32Type, "uint": uint32Type, "uint32": uint32Type,
	"float": float32Type, "float32": float32Type, "double": float64Type, "float64": float64Type,
}

// scalarSizes holds the size in bytes of each type.
var scalarSizes = [...]int{0, 1, 1, 2, 2, 4, 4, 4, 8}

// The values of the "format" statement.
const (
	asciiEncoding        = "ascii"
	littleEndianEncoding = "binary_little_endian"
	bigEndianEncoding    = "binary_big_endian"
)

// maxHeaderLength is far above the size of a real header, and bounds the memory of a parsed one.
const maxHeaderLength = 1 << 20

type property struct {
	name       string // in lower case
	valueType  scalarType
	lengthType scalarType // noType unless the property is a list
}

type element struct {
	name       string
	count      int
	properties []property
}

type header struct {
	encoding   string
	elements   []element
	bodyOffset int
}

func parseHeader(data []byte) (*header, error) {
	h := &header{}
	scanner := text.Scanner{Data: data[:min(len(data), maxHeaderLength)]}
	for scanner.SkipSpace() {
		offset := scanner.Offset
		line := scanner.ReadLine()
		fields := strings.Fields(strings.ToLower(line.ReadRest()))
		if len(fields) > 0 && fields[0] == "end_header" && h.encoding != "" {
			h.bodyOffset = scanner.Offset
			return h, nil
		}
		if err := h.addStatement(fields); err != nil {
			return nil, text.WithLineNumber(data, offset, err)
		}
	}
	return nil, apperr.Invalid(`the PLY header ends at byte %d without "format" and "end_header"`, scanner.Offset)
}

// addStatement ignores comments and unknown statements.
func (h *header) addStatement(fields []string) error {
	fields = append(fields, "", "", "", "", "") // so that a missing field is an invalid one
	switch fields[0] {
	case "format":
		h.encoding = fields[1]
		if !slices.Contains([]string{asciiEncoding, littleEndianEncoding, bigEndianEncoding}, h.encoding) {
			return apperr.Invalid("%.40q is not a PLY format", h.encoding)
		}
	case "element":
		count, err := strconv.ParseUint(fields[2], 10, 32)
		if err != nil {
			return apperr.Invalid("%.40q is not an element count", fields[2])
		}
		h.elements = append(h.elements, element{name: fields[1], count: int(count)})
	case "property":
		parsed := property{name: fields[2], valueType: scalarTypes[fields[1]]}
		if fields[1] == "list" && scalarTypes[fields[2]] != noType {
			parsed = property{name: fields[4], valueType: scalarTypes[fields[3]], lengthType: scalarTypes[fields[2]]}
		}
		if parsed.valueType == noType || len(h.elements) == 0 {
			return apperr.Invalid("the property has an unknown type, or precedes the first element")
		}
		last := &h.elements[len(h.elements)-1]
		last.properties = append(last.properties, parsed)
	}
	return nil
}

// findProperty returns the index of the first property that has one of names, or -1.
func (e *element) findProperty(names ...string) int {
	return slices.IndexFunc(e.properties, func(p property) bool { return slices.Contains(names, p.name) })
}

// findProperties returns the indices of the first group of names that is complete, or nil.
func (e *element) findProperties(groups ...string) []int {
	for _, group := range groups {
		var indices []int
		for name := range strings.FieldsSeq(group) {
			indices = append(indices, e.findProperty(name))
		}
		if !slices.Contains(indices, -1) {
			return indices
		}
	}
	return nil
}

// getMinRecordSize returns the size in bytes of a binary record whose lists are empty, and whether it has no lists.
func (e *element) getMinRecordSize() (size int, isFixed bool) {
	isFixed = true
	for _, p := range e.properties {
		size += scalarSizes[cmp.Or(p.lengthType, p.valueType)]
		isFixed = isFixed && p.lengthType == noType
	}
	return size, isFixed
}
