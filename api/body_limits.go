package api

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

// minBytesPerSecond bounds how long a slow client can hold memory.
const minBytesPerSecond = 64 << 10

// minRateDuration returns the time to transfer byteCount bytes at minBytesPerSecond.
func minRateDuration(byteCount int64) time.Duration {
	return time.Duration(byteCount) * (time.Second / minBytesPerSecond)
}

// limitedBody enforces the limits on a request body's size and transfer rate. Its errors are safe to show.
type limitedBody struct {
	body         io.Reader
	controller   *http.ResponseController
	maxBytes     int64
	stallTimeout time.Duration

	start     time.Time
	bytesRead int64
	isAtEOF   bool
}

// openBody returns the request's body. It rejects an oversized Content-Length before reading anything.
func (s *server) openBody(c *gin.Context) (*limitedBody, error) {
	if encoding := c.GetHeader("Content-Encoding"); encoding != "" && encoding != "identity" {
		return nil, apperr.New(apperr.UnsupportedMediaType,
			"Content-Encoding %.20q is not supported: send the body unencoded, or the model as a .zip", encoding)
	}

	body := &limitedBody{
		body:         c.Request.Body,
		controller:   http.NewResponseController(c.Writer),
		maxBytes:     s.service.GetLimits().MaxUpload,
		stallTimeout: s.config.StallTimeout,
		start:        time.Now(),
	}
	if err := body.checkSize(c.Request.ContentLength); err != nil {
		return nil, err
	}
	return body, nil
}

func (b *limitedBody) checkSize(size int64) error {
	return limits.Check("max-upload", "bytes in the request", size, b.maxBytes)
}

func (b *limitedBody) Read(p []byte) (int, error) {
	if b.isAtEOF {
		return 0, io.EOF
	}
	if b.bytesRead > 0 { // instrumentRequest sets the first deadline
		b.extendDeadline()
	}

	n, err := b.body.Read(p)
	b.bytesRead += int64(n)
	switch {
	case errors.Is(err, io.EOF):
		b.isAtEOF = true
		// If the deadline expired during the render, net/http would treat that as a disconnect.
		_ = b.controller.SetReadDeadline(time.Time{})
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, apperr.New(apperr.UploadTimeout,
			"the upload stalled, or lagged behind %d bytes per second, for %v (--stall-timeout)",
			minBytesPerSecond, b.stallTimeout)
	case err != nil:
		return n, apperr.New(apperr.Malformed, "request body truncated after %d bytes", b.bytesRead)
	}

	if sizeErr := b.checkSize(b.bytesRead); sizeErr != nil {
		return n, sizeErr
	}
	return n, err
}

// extendDeadline allows stallTimeout from now, less any time by which the client lags behind minBytesPerSecond.
func (b *limitedBody) extendDeadline() {
	elapsed := min(time.Since(b.start), minRateDuration(b.bytesRead))
	_ = b.controller.SetReadDeadline(b.start.Add(elapsed + b.stallTimeout))
}

// deadlineWriter fails a write that takes stallTimeout longer than it would at minBytesPerSecond.
type deadlineWriter struct {
	writer       io.Writer
	controller   *http.ResponseController
	stallTimeout time.Duration
}

func (s *server) newDeadlineWriter(c *gin.Context) *deadlineWriter {
	controller := http.NewResponseController(c.Writer)
	return &deadlineWriter{writer: c.Writer, controller: controller, stallTimeout: s.config.StallTimeout}
}

// extendDeadline sets the deadline for writing the next byteCount bytes.
func (w *deadlineWriter) extendDeadline(byteCount int64) {
	_ = w.controller.SetWriteDeadline(time.Now().Add(w.stallTimeout + minRateDuration(byteCount)))
}

func (w *deadlineWriter) Write(p []byte) (int, error) {
	w.extendDeadline(int64(len(p)))
	return w.writer.Write(p)
}
