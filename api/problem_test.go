package api

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"glimpse/internal/apperr"
)

func TestWriteProblem_MapsKindToStatus(t *testing.T) {
	for kind, status := range map[apperr.Kind]int{
		apperr.Malformed:            400,
		apperr.Unauthenticated:      401,
		apperr.Forbidden:            403,
		apperr.NotFound:             404,
		apperr.MethodNotAllowed:     405,
		apperr.UploadTimeout:        408,
		apperr.Conflict:             409,
		apperr.LimitExceeded:        413,
		apperr.UnsupportedMediaType: 415,
		apperr.InvalidInput:         422,
		apperr.UpstreamFailure:      424,
		apperr.Overloaded:           429,
		apperr.Unavailable:          503,
		apperr.StorageFull:          507,
	} {
		fake := &fakeService{err: fmt.Errorf("wrapped: %w", apperr.New(kind, "cause"))}
		response := serveRequest(Config{}, fake, newRequest("GET", "/jobs", ""))
		expectProblem(t, response, status, "cause")

		expectedRetryAfter := ""
		if status == 429 || status == 503 {
			expectedRetryAfter = "1"
		}
		expectHeader(t, response, "Retry-After", expectedRetryAfter)
	}
}

func TestWriteProblem_HidesInternalError(t *testing.T) {
	fake := &fakeService{err: errors.New("secret")}
	response := serveRequest(Config{}, fake, newRequest("GET", "/jobs", "", requestIDHeader, "trace-1"))

	expectProblem(t, response, 500, "trace-1")
	if strings.Contains(response.Body.String(), "secret") {
		t.Errorf("the response contains the internal error: %s", response.Body)
	}
}

func TestWriteProblem_ReportsDisconnectedClient(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	response := serveRequest(Config{}, &fakeService{err: ctx.Err()}, newRequest("GET", "/jobs", "").WithContext(ctx))
	expectProblem(t, response, 499, "closed the connection")
}
