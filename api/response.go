package api

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"unicode/utf16"

	"github.com/gin-gonic/gin"

	"glimpse/service"
)

const (
	warningHeader = "Glimpse-Warning"
	// maxWarningHeaderBytes keeps a response's headers within the default buffer sizes of proxies.
	maxWarningHeaderBytes = 2500
	// warningHeaderOverhead approximates the bytes in a header line other than its value.
	warningHeaderOverhead = 20
	maxWarningRunes       = 300

	minSendfileBytes = 32 << 10
	// sendfileChunkBytes is how much a client must receive for each extension of the deadline.
	sendfileChunkBytes = 256 << 10
)

// writeFile sends file as the response. It fails if the client reads too slowly.
func (s *server) writeFile(c *gin.Context, file service.File) error {
	setWarningHeaders(c.Writer.Header(), file.Warnings)
	c.Header("Content-Type", file.ContentType)
	if file.Version != "" {
		return s.serveVersionedFile(c, file)
	}
	c.Header("Content-Length", strconv.FormatInt(file.Size, 10))
	if c.Request.Method == http.MethodHead {
		return nil
	}

	writer := s.newDeadlineWriter(c)
	if err := copyBody(c, writer, file); err != nil {
		return err
	}
	return writer.controller.Flush() // so that the client does not wait for cleanup and logging
}

// copyBody uses sendfile for a large file, which halves the CPU time for 1 MiB. For a small file it saves nothing.
func copyBody(c *gin.Context, writer *deadlineWriter, file service.File) error {
	limited, isLimited := file.Content.(*io.LimitedReader)
	if !isLimited || file.Size < minSendfileBytes {
		_, err := io.Copy(writer, file.Content)
		return err
	}

	// net/http uses sendfile only for its own writer, and for an *os.File within at most one io.LimitedReader.
	c.Writer.WriteHeaderNow()
	rawWriter := c.Writer.(interface{ Unwrap() http.ResponseWriter }).Unwrap()
	var sentBytes int64
	defer func() { c.Set(unwrappedBytesKey{}, int(sentBytes)) }()
	for sentBytes < file.Size {
		chunkBytes := min(file.Size-sentBytes, sendfileChunkBytes)
		writer.extendDeadline(chunkBytes)
		byteCount, err := io.CopyN(rawWriter, limited.R, chunkBytes)
		sentBytes += byteCount
		if err != nil {
			return err
		}
	}
	return nil
}

// setWarningHeaders adds one header per warning, up to maxWarningHeaderBytes in total.
func setWarningHeaders(header http.Header, warnings []string) {
	remainingBytes := maxWarningHeaderBytes
	for i, warning := range warnings {
		value := escapeWarning(warning)
		remainingBytes -= len(value) + warningHeaderOverhead
		if remainingBytes < 0 {
			header.Add(warningHeader, fmt.Sprintf("and %d more: see the report", len(warnings)-i))
			return
		}
		header.Add(warningHeader, value)
	}
}

// escapeWarning truncates warning and escapes every character that is not printable ASCII, as JSON does.
func escapeWarning(warning string) string {
	var escaped []byte
	for _, r := range fmt.Sprintf("%.*s", maxWarningRunes, warning) {
		if r >= ' ' && r <= '~' {
			escaped = append(escaped, byte(r))
			continue
		}
		for _, codeUnit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, codeUnit)
		}
	}
	return string(escaped)
}
