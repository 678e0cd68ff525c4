package text

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"glimpse/internal/apperr"
)

// maxFastDigits is the number of decimal digits that always fit in a uint64.
const maxFastDigits = 19

// ReadFloat parses the next field. The result is accurate to float32 precision and exact for a 32-bit integer. It may
// be NaN or infinite. After an error the scanner is at the start of the field.
func (s *Scanner) ReadFloat() (float64, error) {
	s.SkipSpace()
	data, offset := s.Data, s.Offset
	sign := 1.0
	if offset < len(data) && data[offset] == '-' {
		sign = -1
		offset++
	}

	mantissa, end := accumulateDigits(data, offset, 0)
	digitCount, exponent := end-offset, 0
	if end < len(data) && data[end] == '.' {
		fractionStart := end + 1
		mantissa, end = accumulateDigits(data, fractionStart, mantissa)
		digitCount += end - fractionStart
		exponent = fractionStart - end
	}
	if end < len(data) && data[end]|0x20 == 'e' {
		exponentScanner := Scanner{Data: data, Offset: end + 1}
		if value, ok := exponentScanner.ReadInteger(); ok && max(value, -value) < 200 {
			exponent += value
			end = exponentScanner.Offset
		}
	}
	if digitCount == 0 || digitCount > maxFastDigits || end < len(data) && data[end] > ' ' {
		return s.readUnusualFloat()
	}

	s.Offset = end
	if exponent < 0 {
		return sign * float64(mantissa) / math.Pow10(-exponent), nil
	}
	return sign * float64(mantissa) * math.Pow10(exponent), nil
}

// readUnusualFloat also accepts a decimal comma, and the spellings of NaN in Microsoft's C library.
func (s *Scanner) readUnusualFloat() (float64, error) {
	start := s.Offset
	field := s.ReadField()
	if len(field) == 0 {
		return 0, apperr.Invalid("a number is missing")
	}
	if bytes.Contains(field, []byte("1.#")) || bytes.Contains(field, []byte("nan")) {
		return math.NaN(), nil
	}
	value, err := strconv.ParseFloat(string(bytes.Replace(field, []byte(","), []byte("."), 1)), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		s.Offset = start
		return 0, apperr.Invalid("%.40q is not a number", field)
	}
	return value, nil
}

// ReadFloats fills dst with the next fields.
func (s *Scanner) ReadFloats(dst []float32) error {
	for i := range dst {
		value, err := s.ReadFloat()
		if err != nil {
			return err
		}
		dst[i] = float32(value)
	}
	return nil
}

// ReadInteger parses an optional sign and the digits at the current offset. It does not skip whitespace.
func (s *Scanner) ReadInteger() (value int, ok bool) {
	data, offset := s.Data, s.Offset
	sign := 1
	if offset < len(data) && (data[offset] == '-' || data[offset] == '+') {
		if data[offset] == '-' {
			sign = -1
		}
		offset++
	}
	magnitude, end := accumulateDigits(data, offset, 0)
	if end == offset || end-offset >= maxFastDigits {
		return 0, false
	}
	s.Offset = end
	return sign * int(magnitude), true
}

func accumulateDigits(data []byte, offset int, value uint64) (result uint64, end int) {
	for ; offset < len(data) && data[offset]-'0' <= 9; offset++ {
		value = 10*value + uint64(data[offset]-'0')
	}
	return value, offset
}
