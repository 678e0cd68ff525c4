package api

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/service"
)

const streamBufferBytes = 128 << 10

// canStream reports whether the response to request can be aborted in a way that its client detects. HTTP/1.0 has no
// chunked encoding, so there a closed connection also ends a complete body.
func canStream(request *http.Request) bool {
	return request.ProtoAtLeast(1, 1) && request.Method != http.MethodHead
}

// streamRendering sends a rendering that is still in progress. The timings, and the warnings that arise while it is
// drawn, follow as trailers.
func (s *server) streamRendering(c *gin.Context, rendering *service.Rendering, start time.Time) error {
	file, header := rendering.File, c.Writer.Header()
	setWarningHeaders(header, file.Warnings)
	header.Set("Content-Type", file.ContentType)

	writer := s.newDeadlineWriter(c)
	buffer := make([]byte, streamBufferBytes)
	for {
		count, err := file.Content.Read(buffer)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			_, err = writer.Write(buffer[:count])
		}
		if err == nil {
			err = writer.controller.Flush()
		}
		if err != nil {
			return err
		}
	}

	// A Trailer header is not sent, because with it net/http would repeat the warnings of the header as trailers.
	stages, warnings := rendering.GetSummary()
	trailer := http.Header{serverTimingHeader: {formatServerTiming(stages, time.Since(start))}}
	setWarningHeaders(trailer, warnings)
	for name, values := range trailer {
		header[http.TrailerPrefix+name] = values
	}
	writer.extendDeadline(0) // net/http writes the trailers after the handler has returned
	return nil
}
