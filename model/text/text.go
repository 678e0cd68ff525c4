// Package text scans the lines, fields and numbers of text formats without allocating.
package text

import (
	"bytes"
	"fmt"

	"glimpse/internal/apperr"
)

// Scanner reads whitespace-separated fields. A byte up to the space character is whitespace.
type Scanner struct {
	Data   []byte
	Offset int
}

// SkipSpace advances past whitespace, and reports whether a field follows.
func (s *Scanner) SkipSpace() bool {
	data, offset := s.Data, s.Offset
	for offset < len(data) && data[offset] <= ' ' {
		offset++
	}
	s.Offset = offset
	return offset < len(data)
}

// ReadField returns the next field, which is empty at the end of the data.
func (s *Scanner) ReadField() []byte {
	s.SkipSpace()
	data, start := s.Data, s.Offset
	end := start
	for end < len(data) && data[end] > ' ' {
		end++
	}
	s.Offset = end
	return data[start:end]
}

// ReadRest returns the remaining data without surrounding whitespace.
func (s *Scanner) ReadRest() string {
	rest := bytes.TrimSpace(s.Data[s.Offset:])
	s.Offset = len(s.Data)
	return string(rest)
}

// ReadLine returns a scanner for the rest of the current line, and advances to the next line.
func (s *Scanner) ReadLine() Scanner {
	line := s.Data[s.Offset:]
	if length := bytes.IndexByte(line, '\n'); length >= 0 {
		line = line[:length+1]
	}
	s.Offset += len(line)
	return Scanner{Data: line}
}

// CountFields consumes the remaining fields, up to one that begins with '#', and returns their number.
func (s *Scanner) CountFields() int {
	count, isInField := 0, 0
	for _, character := range s.Data[s.Offset:] {
		if character == '#' {
			break
		}
		isText := int(uint(' '-int(character)) >> 63)
		count += isText &^ isInField
		isInField = isText
	}
	s.Offset = len(s.Data)
	return count
}

// TrimBOM removes a UTF-8 byte order mark.
func TrimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")) }

// WithLineNumber prefixes err with the number of the line of data that contains offset. It returns nil if err is nil.
func WithLineNumber(data []byte, offset int, err error) error {
	if err == nil {
		return nil
	}
	return apperr.WithFieldPath(fmt.Sprintf("line %d", 1+bytes.Count(data[:offset], []byte("\n"))), err)
}
