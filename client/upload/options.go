package upload

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"glimpse/internal/jsonutil"
)

// Options holds the flags from which the render request is built. Each field overrides the preceding ones.
type Options struct {
	Request string   `type:"existingfile" placeholder:"FILE" help:"A JSON request. The other flags override its values."`
	Size    string   `placeholder:"WxH" help:"Size of one view in pixels, such as 512x512."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Set any request parameter, such as camera.azimuth=90. A value that is not valid JSON is a string."`
}

// BuildRequest returns the request with the named effects enabled and, unless format is empty, with that output format.
func (options Options) BuildRequest(effects []string, format string) (Request, error) {
	r, err := readRequestFile(options.Request)
	if err != nil {
		return nil, err
	}

	var errs []error
	for _, effect := range effects {
		errs = append(errs, r.enableEffect(effect))
	}
	if options.Size != "" {
		errs = append(errs, r.setSize(options.Size))
	}
	if format != "" {
		errs = append(errs, r.SetValue("output.format", NormalizeFormat(format)))
	}
	for _, assignment := range options.Set {
		errs = append(errs, r.applyAssignment(assignment))
	}
	return r, errors.Join(errs...)
}

// readRequestFile parses the JSON object in a file. An empty path yields an empty request.
func readRequestFile(path string) (Request, error) {
	if path == "" {
		return Request{}, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	content = decodeByBOM(content)
	value, err := jsonutil.UnmarshalUntyped(content)
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line, column := jsonutil.FindLineAndColumn(content[:syntaxErr.ByteOffset])
		return nil, fmt.Errorf("%s is not a JSON object: line %d, column %d: %w", path, line, column, syntaxErr.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a JSON object: %w", path, err)
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("%s is not a JSON object: its top-level value must be enclosed in { }", path)
	}
	return object, nil
}

// decodeByBOM converts text that starts with a byte order mark to plain UTF-8, and removes trailing NUL bytes.
func decodeByBOM(text []byte) []byte {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // The JSON parser reports invalid text.
	return bytes.TrimRight(text, "\x00")
}

// enableEffect adds an effect with default parameters, unless the request already configures it.
func (r Request) enableEffect(name string) error {
	path := "effects." + strings.ReplaceAll(strings.ToLower(name), "-", "_")
	if r.GetValue(path) != nil {
		return nil
	}
	return r.SetValue(path, map[string]any{})
}

func (r Request) setSize(size string) error {
	var width, height int
	// The newline makes Sscanf reject trailing text.
	if _, err := fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n", &width, &height); err != nil {
		return fmt.Errorf("--size %s: expected WIDTHxHEIGHT, such as 512x512", size)
	}
	return errors.Join(r.SetValue("output.width", width), r.SetValue("output.height", height))
}

func (r Request) applyAssignment(assignment string) error {
	path, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return fmt.Errorf("--set %s: expected KEY=VALUE, such as camera.azimuth=90", assignment)
	}
	value, err := jsonutil.UnmarshalUntyped([]byte(text))
	if err != nil {
		value = text
	}
	return r.SetValue(path, value)
}
