package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service/problem"
)

// Problem is an error response, as specified by RFC 9457.
type Problem struct {
	Title     string `json:"title" doc:"The reason phrase of the status."`
	Status    int    `json:"status"`
	Detail    string `json:"detail" doc:"What is wrong, where, and how to fix it."`
	RequestID string `json:"request_id" doc:"Identifies the request in the server's log."`
}

// writeProblem sends err as the response. Every error response is written here.
func writeProblem(c *gin.Context, err error) {
	if apperr.KindOf(err) == apperr.Internal && c.Request.Context().Err() != nil {
		err = apperr.New(apperr.ClientDisconnected, "client closed the connection")
	}
	requestID := c.Writer.Header().Get(requestIDHeader)
	publicErr := problem.FromError(err, requestID)
	_ = c.Error(publicErr) // for the request log
	if c.Writer.Written() {
		if c.Writer.Header().Get("Content-Length") == "" {
			c.Set(abortStatusKey{}, publicErr.Status)
		}
		return // otherwise the client detects the failure from a body shorter than its Content-Length
	}

	switch apperr.KindOf(err) {
	case apperr.Overloaded, apperr.Unavailable:
		c.Header("Retry-After", "1")
	case apperr.Unauthenticated:
		c.Header("WWW-Authenticate", "Bearer")
	}
	for _, name := range []string{"Content-Length", "ETag", "Cache-Control", "Accept-Ranges", warningHeader} {
		c.Writer.Header().Del(name) // these describe the file that the handler failed to send
	}
	c.Header("Content-Type", problemMediaType)
	c.PureJSON(publicErr.Status, Problem{
		Title:     http.StatusText(publicErr.Status),
		Status:    publicErr.Status,
		Detail:    publicErr.Detail,
		RequestID: requestID,
	})
}
