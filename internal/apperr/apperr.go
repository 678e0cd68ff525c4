// Package apperr defines the errors that are safe to show to a client. Any other error is an internal
// error, which is logged and not shown.
package apperr

import (
	"errors"
	"fmt"
	"strings"
)

// Kind classifies an error.
type Kind string

// The kinds of error.
const (
	Internal Kind = "" // any error that is not an *Error

	Malformed            Kind = "malformed"      // the request cannot be parsed
	InvalidInput         Kind = "invalid input"  // a parameter or a file is invalid
	LimitExceeded        Kind = "limit exceeded" // retrying cannot succeed
	UnsupportedMediaType Kind = "unsupported media type"
	MethodNotAllowed     Kind = "method not allowed"
	Unauthenticated      Kind = "unauthenticated"
	Forbidden            Kind = "forbidden"
	NotFound             Kind = "not found"
	Conflict             Kind = "conflict" // a resource's current state prevents the operation
	PreconditionFailed   Kind = "precondition failed"
	RangeNotSatisfiable  Kind = "range not satisfiable"
	UploadTimeout        Kind = "upload timeout"
	ClientDisconnected   Kind = "client disconnected"

	UpstreamFailure Kind = "upstream failure" // the server at a URL failed, possibly temporarily
	Overloaded      Kind = "overloaded"       // other requests occupy a queue or a budget
	Unavailable     Kind = "unavailable"      // a worker or the store is down, or a request timed out in the queue
	StorageFull     Kind = "storage full"
)

// Error is an error whose Detail states what is wrong, where, and how to fix it.
type Error struct {
	Kind   Kind
	Detail string
}

func (e *Error) Error() string { return e.Detail }

// maxDetailBytes bounds a message that quotes a client's text. Messages are stored, logged and sent in webhooks.
const maxDetailBytes = 4096

// New returns an error of the given kind.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Detail: Truncate(fmt.Sprintf(format, args...), maxDetailBytes)}
}

// Truncate shortens message to at most maxBytes. It removes the middle, because the end states the remedy.
func Truncate(message string, maxBytes int) string {
	const ellipsis = " ... "
	if len(message) <= maxBytes {
		return message
	}
	keptBytes := (maxBytes - len(ellipsis)) / 2
	return strings.ToValidUTF8(message[:keptBytes]+ellipsis+message[len(message)-keptBytes:], "")
}

// KindOf returns the kind of the first Error in err's chain. It returns Internal if there is none, or err is nil.
func KindOf(err error) Kind {
	if appErr, ok := errors.AsType[*Error](err); ok {
		return appErr.Kind
	}
	return Internal
}

// Invalid returns an InvalidInput error.
func Invalid(format string, args ...any) error {
	return New(InvalidInput, format, args...)
}

// TooLarge returns a LimitExceeded error that names the quantity and the server flag that sets its limit.
func TooLarge(flag, quantity string, actual, limit int64) error {
	return New(LimitExceeded, "%s: %d is over the limit of %d (--%s)", quantity, actual, limit, flag)
}

// WithFieldPath prefixes err's message with fieldPath, such as "scene.url" or "meshes[2]", and preserves its
// kind. It returns nil if err is nil.
func WithFieldPath(fieldPath string, err error) error {
	if err == nil {
		return nil
	}
	if appErr, ok := errors.AsType[*Error](err); ok {
		return New(appErr.Kind, "%s: %s", fieldPath, appErr.Detail)
	}
	return fmt.Errorf("%s: %w", fieldPath, err)
}
