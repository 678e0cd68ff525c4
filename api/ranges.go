package api

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service"
)

// serveVersionedFile sends a file that has a Version, and handles range and conditional requests for it.
func (s *server) serveVersionedFile(c *gin.Context, file service.File) error {
	c.Header("ETag", `"`+file.Version+`"`)
	c.Header("Cache-Control", "private, no-cache")
	if strings.Contains(c.GetHeader("Range"), ",") {
		c.Request.Header.Del("Range") // RFC 9110 permits this. Each range could read the file from its start.
	}

	content := &errorRecorder{ReadSeeker: file.Content.(io.ReadSeeker)}
	writer := &contentWriter{ResponseWriter: c.Writer, body: s.newDeadlineWriter(c)}
	http.ServeContent(writer, c.Request, "", time.Time{}, content)
	switch writer.errorStatus {
	case http.StatusRequestedRangeNotSatisfiable:
		return apperr.New(apperr.RangeNotSatisfiable, "Range: expected bytes within the file's %d", file.Size)
	case http.StatusPreconditionFailed:
		return apperr.New(apperr.PreconditionFailed, "If-Match: the file has a different ETag")
	}
	if content.err != nil {
		c.Writer.Header().Del("Content-Range")
	}
	return content.err
}

// errorRecorder keeps the read error that http.ServeContent ignores.
type errorRecorder struct {
	io.ReadSeeker
	err error
}

func (r *errorRecorder) Read(p []byte) (int, error) {
	n, err := r.ReadSeeker.Read(p)
	if !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}

// contentWriter sends the body through a deadlineWriter, and withholds the plain-text errors of http.ServeContent.
type contentWriter struct {
	http.ResponseWriter
	body        io.Writer
	errorStatus int
}

func (w *contentWriter) WriteHeader(status int) {
	if status >= http.StatusBadRequest {
		w.errorStatus = status
		return
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *contentWriter) Write(p []byte) (int, error) {
	if w.errorStatus != 0 {
		return len(p), nil
	}
	return w.body.Write(p)
}
