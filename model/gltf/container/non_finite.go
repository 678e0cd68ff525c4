package container

import "bytes"

// nonFiniteLiterals are not valid JSON, but Python's json module and others write them.
var nonFiniteLiterals = [][]byte{[]byte("NaN"), []byte("Infinity")}

// replaceNonFiniteLiterals replaces each NaN and Infinity outside a string, and its sign, with null. It returns
// jsonText itself if there is none.
func replaceNonFiniteLiterals(jsonText []byte) []byte {
	if !bytes.Contains(jsonText, nonFiniteLiterals[0]) && !bytes.Contains(jsonText, nonFiniteLiterals[1]) {
		return jsonText
	}

	var result []byte
	copiedLength := 0
	for offset := 0; offset < len(jsonText); offset++ {
		if jsonText[offset] == '"' {
			offset = findStringEnd(jsonText, offset)
			continue
		}
		for _, literal := range nonFiniteLiterals {
			if jsonText[offset] == literal[0] && bytes.HasPrefix(jsonText[offset:], literal) {
				result = append(result, bytes.TrimSuffix(jsonText[copiedLength:offset], []byte("-"))...)
				result = append(result, "null"...)
				copiedLength = offset + len(literal)
				offset = copiedLength - 1
				break
			}
		}
	}
	if result == nil {
		return jsonText
	}
	return append(result, jsonText[copiedLength:]...)
}

// findStringEnd returns the offset of the quote that closes the string at start, or len(jsonText).
func findStringEnd(jsonText []byte, start int) int {
	for offset := start + 1; ; offset++ {
		length := bytes.IndexByte(jsonText[offset:], '"')
		if length < 0 {
			return len(jsonText)
		}
		segment := jsonText[offset : offset+length]
		offset += length
		if backslashCount := length - len(bytes.TrimRight(segment, `\`)); backslashCount%2 == 0 {
			return offset
		}
	}
}
