package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

var escapeSequencePattern = regexp.MustCompile(`(\\u[0-9a-f]{4})+`)

// Result is the output of a render.
type Result struct {
	// Content is valid only until the function that receives the Result returns. It returns an error other than io.EOF
	// if the response is incomplete, so nothing may be kept before it has been read to its end.
	Content     io.Reader
	ContentType string

	response *http.Response
}

// ListWarnings returns what the server ignored or repaired. The server truncates a long list. The list of a streamed
// archive is complete only when Content has been read to its end.
func (r Result) ListWarnings() []string {
	const name = "Glimpse-Warning"
	var warnings []string
	for _, warning := range slices.Concat(r.response.Header.Values(name), r.response.Trailer.Values(name)) {
		warnings = append(warnings, escapeSequencePattern.ReplaceAllStringFunc(warning, decodeEscapes))
	}
	return warnings
}

// Render calls POST /render and passes the output to consume, whose error it returns. If ctx is done, the server
// cancels the render.
func (c *Client) Render(ctx context.Context, body Body, consume func(Result) error) error {
	return c.readResult(ctx, http.MethodPost, "/render", body, consume)
}

func (c *Client) readResult(ctx context.Context, method, path string, body Body, consume func(Result) error) error {
	response, err := c.Do(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	err = consume(Result{Content: response.Body, ContentType: response.Header.Get("Content-Type"), response: response})
	if _, isTransportErr := errors.AsType[transportError](err); isTransportErr && ctx.Err() == nil {
		return fmt.Errorf("the response is incomplete (%w): the server's log has the cause, under the request ID %.64q",
			err, response.Header.Get("X-Request-Id"))
	}
	return err
}

// decodeEscapes decodes consecutive \uXXXX sequences, which are UTF-16 code units.
func decodeEscapes(escapes string) string {
	var units []uint16
	for digits := range strings.SplitSeq(strings.TrimPrefix(escapes, `\u`), `\u`) {
		unit, _ := strconv.ParseUint(digits, 16, 16) // escapeSequencePattern matches only hexadecimal digits.
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units))
}
