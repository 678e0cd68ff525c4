// Package problem converts errors to the form that clients see. It holds the only mapping from error kinds to
// HTTP statuses, which HTTP responses, job records and webhooks share.
package problem

import (
	"errors"
	"log/slog"
	"net/http"

	"glimpse/internal/apperr"
)

// statusClientClosedRequest is nginx's status for a client that disconnected. It appears only in logs and metrics.
const statusClientClosedRequest = 499

var statusByKind = map[apperr.Kind]int{
	apperr.Internal:             http.StatusInternalServerError,
	apperr.Malformed:            http.StatusBadRequest,
	apperr.Unauthenticated:      http.StatusUnauthorized,
	apperr.Forbidden:            http.StatusForbidden,
	apperr.NotFound:             http.StatusNotFound,
	apperr.MethodNotAllowed:     http.StatusMethodNotAllowed,
	apperr.UploadTimeout:        http.StatusRequestTimeout,
	apperr.Conflict:             http.StatusConflict,
	apperr.PreconditionFailed:   http.StatusPreconditionFailed,
	apperr.RangeNotSatisfiable:  http.StatusRequestedRangeNotSatisfiable,
	apperr.LimitExceeded:        http.StatusRequestEntityTooLarge,
	apperr.UnsupportedMediaType: http.StatusUnsupportedMediaType,
	apperr.InvalidInput:         http.StatusUnprocessableEntity,
	apperr.UpstreamFailure:      http.StatusFailedDependency,
	apperr.Overloaded:           http.StatusTooManyRequests,
	apperr.ClientDisconnected:   statusClientClosedRequest,
	apperr.Unavailable:          http.StatusServiceUnavailable,
	apperr.StorageFull:          http.StatusInsufficientStorage,
}

// Error is an error as a client sees it. Its JSON form is stored in job records.
type Error struct {
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func (e *Error) Error() string { return e.Detail }

// FromError returns the part of err that is safe to show. An internal error is logged under logID and replaced
// with a message that refers to the log.
func FromError(err error, logID string) *Error {
	if appErr, ok := errors.AsType[*apperr.Error](err); ok && appErr.Kind != apperr.Internal {
		return &Error{Status: statusByKind[appErr.Kind], Detail: appErr.Detail}
	}

	slog.Error("internal error", "id", logID, "error", err)
	return &Error{
		Status: statusByKind[apperr.Internal],
		Detail: "internal server error: the server's log has the cause, under id " + logID,
	}
}
