package manifest

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strings"

	"glimpse/internal/jsonutil"
)

// fieldError is an invalid or absent value in a manifest.
type fieldError struct {
	pointer jsontext.Pointer
	message string
}

func newFieldError(pointer jsontext.Pointer, format string, args ...any) error {
	return &fieldError{pointer: pointer, message: fmt.Sprintf(format, args...)}
}

func (e *fieldError) Error() string {
	if e.pointer == "" {
		return e.message
	}
	return jsonutil.FormatPath(e.pointer) + ": " + e.message
}

// locateError prefixes an error in the JSON document text with path and a line number.
func locateError(path, text string, err error) error {
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		err = newFieldError(mismatch.JSONPointer, "the value has the wrong type")
		if errors.Is(mismatch, json.ErrUnknownName) {
			err = newFieldError(mismatch.JSONPointer, "unknown field")
		}
	}

	offset := 0
	if invalid, ok := errors.AsType[*fieldError](err); ok {
		offset = findOffset(text, invalid.pointer)
	} else if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = int(malformed.ByteOffset)
		err = fmt.Errorf("invalid JSON: %w", malformed.Err)
	}
	return fmt.Errorf("%s:%d: %w", path, getLineNumber(text, offset), err)
}

// findOffset returns the offset of the value at pointer or, if it is absent, of its nearest ancestor.
func findOffset(text string, pointer jsontext.Pointer) int {
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	var nearest jsontext.Pointer
	offset := 0
	for {
		if _, err := decoder.ReadToken(); err != nil {
			return offset
		}
		if current := decoder.StackPointer(); len(current) > len(nearest) && current.Contains(pointer) {
			nearest = current
			offset = int(decoder.InputOffset())
		}
	}
}

func getLineNumber(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}
