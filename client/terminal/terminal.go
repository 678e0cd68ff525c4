// Package terminal prepares untrusted text for output to a terminal.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Sanitize replaces control characters, so that text from a model or a server cannot inject escape sequences.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintMessage writes one line about the file with the given name. label is a word such as "warning".
func PrintMessage(output io.Writer, name, label, message string) {
	fmt.Fprintf(output, "%s: %s: %s\n", Sanitize(name), label, Sanitize(message))
}
