package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"glimpse/internal/apperr"
)

// newTransportError describes a failed request without err's own message, in which net/http quotes the URL.
func newTransportError(ctx context.Context, host string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if appErr, ok := errors.AsType[*apperr.Error](err); ok {
		return appErr
	}
	if certificateErr, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return apperr.Invalid("%.100s: %v", host, certificateErr)
	}
	return apperr.New(apperr.UpstreamFailure, "could not reach %.100s: %s", host, describeNetworkError(err))
}

func describeNetworkError(err error) string {
	if dnsErr, ok := errors.AsType[*net.DNSError](err); ok {
		return dnsErr.Err
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return "the request timed out"
	}
	return "invalid HTTP response"
}

// newStatusError describes a response whose status is not 2xx. Retryable statuses have kind UpstreamFailure.
func newStatusError(host string, response *http.Response) error {
	status := response.StatusCode
	kind := apperr.InvalidInput
	switch {
	case status == http.StatusNotFound:
		kind = apperr.NotFound
	case status >= http.StatusInternalServerError,
		status == http.StatusTooManyRequests,
		status == http.StatusRequestTimeout:
		kind = apperr.UpstreamFailure
	}
	return &statusError{
		error:      apperr.New(kind, "%.100s responded with %d %s", host, status, http.StatusText(status)),
		status:     status,
		retryDelay: parseRetryAfter(response.Header.Get("Retry-After")),
	}
}

// statusError adds the details of a response to an apperr.Error.
type statusError struct {
	error
	status     int
	retryDelay time.Duration
}

func (e *statusError) Unwrap() error { return e.error }

// parseRetryAfter parses seconds or a date, as in RFC 9110 section 10.2.3. It returns 0 for anything else.
func parseRetryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}

// GetRetryDelay returns the Retry-After of the response that caused err, or 0.
func GetRetryDelay(err error) time.Duration {
	if statusErr, ok := errors.AsType[*statusError](err); ok {
		return statusErr.retryDelay
	}
	return 0
}

// IsGone reports whether a response with status 410 caused err.
func IsGone(err error) bool {
	statusErr, ok := errors.AsType[*statusError](err)
	return ok && statusErr.status == http.StatusGone
}

func newForbiddenAddressError(address string) error {
	return apperr.New(apperr.Forbidden,
		"%.100s is not a public address: the operator can allow it with --allow-hosts", address)
}
