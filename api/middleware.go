package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"regexp"
	"time"

	"github.com/gin-gonic/gin"
)

const (
	requestIDHeader   = "X-Request-Id"
	generatedIDLength = 16
	// unmatchedLabel replaces the route and method of a request that matches no route, so that clients cannot
	// create metric series.
	unmatchedLabel = "other"
)

var requestIDPattern = regexp.MustCompile(`^[\w.:-]{1,64}$`)

// The keys of values in a gin.Context.
type (
	tenantNameKey     struct{} // the name of the authenticated tenant
	unwrappedBytesKey struct{} // the bytes of the body that bypassed gin's writer
	abortStatusKey    struct{} // the status of an error that occurred after a streamed response had begun
)

// instrumentRequest assigns a request its ID and initial read deadline, and then records and logs its response.
func (s *server) instrumentRequest(c *gin.Context) {
	start := time.Now()
	id := c.GetHeader(requestIDHeader)
	if !requestIDPattern.MatchString(id) {
		id = rand.Text()[:generatedIDLength]
	}
	c.Header(requestIDHeader, id)
	c.Header("X-Content-Type-Options", "nosniff")
	if c.Request.ContentLength != 0 {
		// net/http drains a body that the handler leaves unread. Without a deadline that could block forever.
		_ = http.NewResponseController(c.Writer).SetReadDeadline(start.Add(s.config.StallTimeout))
	}

	c.Next()
	s.recordResponse(c, id, time.Since(start))
	if c.GetInt(abortStatusKey{}) != 0 {
		panic(http.ErrAbortHandler) // closes the connection without the last chunk, which marks a complete body
	}
}

func (s *server) recordResponse(c *gin.Context, id string, duration time.Duration) {
	route := c.FullPath()
	method := c.Request.Method
	if route == "" {
		route = unmatchedLabel
		method = unmatchedLabel
	}
	status := cmp.Or(c.GetInt(abortStatusKey{}), c.Writer.Status())
	s.metrics.RecordResponse(route, method, status, duration)

	attributes := []slog.Attr{
		slog.String("id", id),
		slog.String("method", method),
		slog.String("route", route),
		slog.Int("status", status),
		slog.Float64("ms", toMilliseconds(duration)),
		slog.Int("bytes", max(c.Writer.Size(), 0)+c.GetInt(unwrappedBytesKey{})),
		slog.String("client", c.Request.RemoteAddr),
	}
	if tenantName := c.GetString(tenantNameKey{}); tenantName != "" {
		s.metrics.RecordTenantResponse(tenantName, status)
		attributes = append(attributes, slog.String("tenant", tenantName))
	}
	if err := c.Errors.Last(); err != nil {
		attributes = append(attributes, slog.String("error", err.Error()))
	}

	level := slog.LevelInfo
	if method == http.MethodGet && status < http.StatusBadRequest { // probes, scrapes and polling
		level = slog.LevelDebug
	}
	slog.LogAttrs(context.Background(), level, "request", attributes...)
}

// toMilliseconds converts duration with microsecond precision.
func toMilliseconds(duration time.Duration) float64 {
	return float64(duration.Microseconds()) / 1000
}
