package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// maxOutageBackoff is short, because a restart takes about a second.
const maxOutageBackoff = time.Second

// ErrUnavailable is wrapped by the error of a job method if an outage lasts longer than Client.RetryTimeout.
var ErrUnavailable = errors.New("the server is unavailable")

// transportError is a failure to send a request or to receive its response.
type transportError struct{ error }

func (e transportError) Unwrap() error { return e.error }

// responseBody returns read errors as transportError, which distinguishes them from a consumer's own errors.
type responseBody struct{ io.ReadCloser }

func (b responseBody) Read(buffer []byte) (int, error) {
	count, err := b.ReadCloser.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = transportError{err}
	}
	return count, err
}

// isOutage reports whether err is a transport error or a 5xx response. A full store is not an outage.
func isOutage(err error) bool {
	_, isTransportErr := errors.AsType[transportError](err)
	status := StatusOf(err)
	return isTransportErr || (status >= http.StatusInternalServerError && status != http.StatusInsufficientStorage)
}

// retryDuringOutage calls operation until its result is not an outage, for up to RetryTimeout after the first failure.
func (c *Client) retryDuringOutage(ctx context.Context, operation func() error) error {
	err := operation()
	deadline := time.Now().Add(c.RetryTimeout)
	for backoff := initialBackoff; isOutage(err) && ctx.Err() == nil; backoff = min(2*backoff, maxOutageBackoff) {
		if !time.Now().Before(deadline) {
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		if err := sleep(ctx, backoff); err != nil {
			return err
		}
		err = operation()
	}
	return err
}
