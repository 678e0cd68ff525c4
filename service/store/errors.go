package store

import (
	"errors"
	"strings"
	"syscall"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"glimpse/internal/apperr"
)

// Errors that callers handle. Other storage failures are of kind apperr.StorageFull or apperr.Unavailable.
var (
	ErrNotFound = errors.New("record not found")
	ErrConflict = errors.New("record revision has changed")
)

const freeSpaceAdvice = "delete assets (GET /assets lists them) or ended jobs, or wait for results to expire"

// JetStream API error codes for which the client library has no constant.
const (
	codeStoreFailed     jetstream.ErrorCode = 10077
	codeConcurrentWrite jetstream.ErrorCode = 10164 // "wrong last sequence" while a cluster has a write in flight
)

// translateError converts a NATS error to one of this package's errors.
func translateError(err error) error {
	if err == nil || apperr.KindOf(err) != apperr.Internal {
		return err
	}
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return ErrNotFound
	}
	if errors.Is(err, nats.ErrMaxPayload) {
		return apperr.New(apperr.LimitExceeded, "the record is larger than the max_payload of the NATS server")
	}

	if apiErr, ok := errors.AsType[*jetstream.APIError](err); ok {
		code := apiErr.ErrorCode
		if code == jetstream.JSErrCodeStreamWrongLastSequence || code == codeConcurrentWrite {
			return ErrConflict
		}
		if strings.Contains(apiErr.Description, syscall.ENOSPC.Error()) {
			return errDiskFull
		}
		if code == codeStoreFailed && strings.Contains(apiErr.Description, "maximum bytes") {
			return apperr.New(apperr.StorageFull, "storage is full (--storage-bytes): %s", freeSpaceAdvice)
		}
	}
	return apperr.New(apperr.Unavailable, "storage is unavailable: %v", err)
}
