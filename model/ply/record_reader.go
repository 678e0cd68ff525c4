package ply

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"glimpse/internal/apperr"
	"glimpse/model/text"
)

// maxListLength bounds the memory of one record.
const maxListLength = 1 << 20

var errTruncated = apperr.Invalid("the PLY is cut short")

// recordReader reads the records of the body. After an error it reads zeros.
type recordReader struct {
	scanner   text.Scanner
	isASCII   bool
	isSwapped bool // big-endian
	err       error

	// The current record, indexed by property. scalars holds the length of a list.
	scalars []float64
	lists   [][]float64
}

// beginElement checks that the remaining data can contain the records of e, which bounds the memory for them.
func (r *recordReader) beginElement(e *element) error {
	minSize, _ := e.getMinRecordSize()
	if r.isASCII {
		minSize = len(e.properties)
	}
	if e.count*minSize > len(r.scanner.Data)-r.scanner.Offset {
		return apperr.Invalid("the PLY is cut short at byte %d: it declares %d %.40q elements",
			len(r.scanner.Data), e.count, e.name)
	}
	r.scalars = make([]float64, len(e.properties))
	r.lists = make([][]float64, len(e.properties))
	return nil
}

func (r *recordReader) readRecord(e *element) {
	for i := range e.properties {
		p := &e.properties[i]
		if p.lengthType == noType {
			r.scalars[i] = r.readScalar(p.valueType)
			continue
		}

		length := r.readScalar(p.lengthType)
		if !(length >= 0 && length <= maxListLength) {
			r.err = apperr.Invalid("%v is not a valid list length", length)
			return
		}
		r.scalars[i] = length
		list := r.lists[i][:0]
		for len(list) < int(length) && r.err == nil {
			list = append(list, r.readScalar(p.valueType))
		}
		r.lists[i] = list
	}
}

func (r *recordReader) readScalar(valueType scalarType) float64 {
	if r.err != nil {
		return 0
	}
	if r.isASCII {
		var value float64
		value, r.err = r.scanner.ReadFloat()
		return value
	}

	size, remaining := scalarSizes[valueType], r.scanner.Data[r.scanner.Offset:]
	var word uint64
	switch {
	case len(remaining) >= 8:
		word = binary.LittleEndian.Uint64(remaining)
	case len(remaining) >= size:
		word = binary.LittleEndian.Uint64(append(remaining[:size:size], make([]byte, 8)...))
	default:
		r.err = errTruncated
	}
	r.scanner.Offset += min(size, len(remaining))
	if r.isSwapped {
		word = bits.ReverseBytes64(word) >> (64 - 8*size)
	}
	return convertScalar(word, valueType)
}

// convertScalar interprets the low bytes of word.
func convertScalar(word uint64, valueType scalarType) float64 {
	switch valueType {
	case int8Type:
		return float64(int8(word))
	case uint8Type:
		return float64(uint8(word))
	case int16Type:
		return float64(int16(word))
	case uint16Type:
		return float64(uint16(word))
	case int32Type:
		return float64(int32(word))
	case uint32Type:
		return float64(uint32(word))
	case float32Type:
		return float64(math.Float32frombits(uint32(word)))
	default:
		return math.Float64frombits(word)
	}
}

// withLocation prefixes err with the current line or byte offset, and with the record's element and index.
func (r *recordReader) withLocation(e *element, index int, err error) error {
	err = apperr.WithFieldPath(fmt.Sprintf("%.40s %d", e.name, index), err)
	if r.isASCII {
		return text.WithLineNumber(r.scanner.Data, r.scanner.Offset, err)
	}
	return apperr.WithFieldPath(fmt.Sprintf("byte %d", r.scanner.Offset), err)
}

// forEachRecord reads the records of e from index start to index end, and calls process after each.
func (r *recordReader) forEachRecord(e *element, start, end int, process func(index int) error) error {
	for index := start; index < end; index++ {
		r.readRecord(e)
		if r.err == nil {
			r.err = process(index)
		}
		if r.err != nil {
			return r.withLocation(e, index, r.err)
		}
	}
	return nil
}
