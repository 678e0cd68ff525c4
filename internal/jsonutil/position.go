package jsonutil

import "bytes"

// FindLineAndColumn returns the 1-based position of the byte that follows precedingText. The column counts bytes.
func FindLineAndColumn(precedingText []byte) (line, column int) {
	line = 1 + bytes.Count(precedingText, []byte("\n"))
	column = len(precedingText) - bytes.LastIndexByte(precedingText, '\n')
	return line, column
}
