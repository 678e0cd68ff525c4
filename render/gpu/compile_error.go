package gpu

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// CompileError reports that the driver rejected a shader.
type CompileError struct {
	Shader      string
	Diagnostics []Diagnostic
}

// Diagnostic is one message of a compiler or linker log.
type Diagnostic struct {
	Message string
	// File, Line and SourceLine are zero if the message has no location in a file. Line starts at 1.
	File       string
	Line       int
	SourceLine string
}

// Error lists the diagnostics, each followed by its source line.
func (e *CompileError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "compiling %s:", e.Shader)
	for _, d := range e.Diagnostics {
		if d.File == "" {
			fmt.Fprintf(&text, "\n%s", d.Message)
		} else {
			fmt.Fprintf(&text, "\n%s:%d: %s\n\t%s", d.File, d.Line, d.Message, d.SourceLine)
		}
	}
	return text.String()
}

// linesPerFile is the range of line numbers that each source file has. Mesa 22.3 reports source string 0 for most
// errors, whatever a #line directive says, so the file index is encoded in the line number.
const linesPerFile = 100_000

// FormatLineDirective returns a #line directive that attributes the next line to line number line, starting at 1,
// of Source.Files[fileIndex].
func FormatLineDirective(fileIndex, line int) string {
	return fmt.Sprintf("#line %d\n", (fileIndex+1)*linesPerFile+line)
}

// logLocation matches the location that starts a message: "0:12(3): " from Mesa, or "0(12) : " from NVIDIA.
var logLocation = regexp.MustCompile(`^\d+[:(](\d+)(?:\(\d+)?\) ?: `)

func newCompileError(shaderName, log string, files []SourceFile) *CompileError {
	err := &CompileError{Shader: shaderName}
	for line := range strings.Lines(log) {
		if message := strings.TrimSpace(line); message != "" {
			err.Diagnostics = append(err.Diagnostics, parseDiagnostic(message, files))
		}
	}
	return err
}

func parseDiagnostic(message string, files []SourceFile) Diagnostic {
	match := logLocation.FindStringSubmatch(message)
	if match == nil {
		return Diagnostic{Message: message}
	}
	encodedLine, err := strconv.Atoi(match[1])
	fileIndex := encodedLine/linesPerFile - 1
	if err != nil || fileIndex < 0 || fileIndex >= len(files) {
		return Diagnostic{Message: message}
	}

	file := files[fileIndex]
	lines := strings.Split(file.Text, "\n")
	line := min(max(encodedLine%linesPerFile, 1), len(lines))
	return Diagnostic{
		Message:    strings.TrimPrefix(message, match[0]),
		File:       file.Name,
		Line:       line,
		SourceLine: strings.TrimSpace(lines[line-1]),
	}
}
