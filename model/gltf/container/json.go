package container

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
)

// HasSignature reports whether data is a GLB or begins like a JSON object in UTF-8 or UTF-16.
func HasSignature(data []byte) bool {
	if isGLB(data) {
		return true
	}
	// White space, the bytes of byte order marks, and the high byte of an ASCII character in UTF-16.
	const skippedBytes = " \t\r\n\xef\xbb\xbf\xfe\xff\x00"
	for _, b := range data {
		if strings.IndexByte(skippedBytes, b) < 0 {
			return b == '{'
		}
	}
	return false
}

// Decode returns the JSON of a .gltf or .glb file as UTF-8 with null for NaN and Infinity, and the binary chunk of a
// GLB.
func Decode(data []byte) (jsonText, binaryChunk []byte, err error) {
	jsonText = data
	if isGLB(data) {
		jsonText, binaryChunk, err = splitGLB(data)
		if err != nil {
			return nil, nil, err
		}
	}
	if bytes.HasPrefix(jsonText, []byte("{")) {
		return replaceNonFiniteLiterals(jsonText), binaryChunk, nil // no byte order mark, so skip the copy
	}

	jsonText, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), jsonText)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(jsonText), []byte("{")) {
		return nil, nil, apperr.Invalid("the glTF JSON is not an object in UTF-8, or in UTF-16 with a byte order mark")
	}
	return replaceNonFiniteLiterals(jsonText), binaryChunk, nil
}

// Unmarshal parses jsonText into dst. Its error names the line or the property path of the invalid value.
func Unmarshal(jsonText []byte, dst any, options ...json.Options) error {
	err := json.Unmarshal(jsonText, dst, jsonutil.Lenient, json.JoinOptions(options...))
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			path := cmp.Or(jsonutil.FormatPath(syntaxErr.JSONPointer), "the outermost object")
			return apperr.Invalid("the JSON is cut short, in %s", path)
		}
		offset := syntaxErr.ByteOffset
		line := 1 + bytes.Count(jsonText[:min(offset, int64(len(jsonText)))], []byte("\n"))
		return apperr.Invalid("the JSON is not valid at line %d, byte %d: %.200v", line, offset, syntaxErr.Err)
	}
	if typeErr, ok := errors.AsType[*json.SemanticError](err); ok {
		return apperr.Invalid("%s: must be %s", jsonutil.FormatPath(typeErr.JSONPointer), describeType(typeErr.GoType))
	}
	return err
}

// describeType names the JSON values that unmarshal into goType.
func describeType(goType reflect.Type) string {
	switch goType.Kind() {
	case reflect.Pointer:
		return describeType(goType.Elem())
	case reflect.Int:
		return "an integer from 0 to 2^40"
	case reflect.Float64:
		return "a finite number"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Array:
		return fmt.Sprintf("an array of %d numbers", goType.Len())
	case reflect.Slice:
		return "an array, as in glTF 2.0"
	default:
		return "an object"
	}
}
