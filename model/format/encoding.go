package format

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ConvertUTF16 converts a file that has a UTF-16 byte order mark, as Windows editors write it, to UTF-8. It returns any
// other file unchanged.
func ConvertUTF16(data []byte) []byte {
	hasMark := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if !hasMark || HasBinarySTLSize(data) {
		return data
	}
	converted, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // The parser reports invalid text.
	return converted
}
