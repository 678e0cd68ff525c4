package jobs

import (
	"context"
	"log/slog"
	"time"

	"glimpse/internal/apperr"
)

const (
	minWriteRetryDelay = 100 * time.Millisecond
	maxWriteRetryDelay = 10 * time.Second
	retryLogInterval   = time.Minute
)

// retryStorageWrite repeats write while storage is unavailable or full, so that a finished render is not lost.
// It returns the last error if ctx is cancelled.
func (a *attempt) retryStorageWrite(ctx context.Context, write func() error) error {
	delay := minWriteRetryDelay
	var lastLogTime time.Time
	for {
		err := write()
		kind := apperr.KindOf(err)
		if kind != apperr.Unavailable && kind != apperr.StorageFull {
			return err
		}
		if time.Since(lastLogTime) > retryLogInterval {
			slog.Warn("job is waiting for storage", "id", a.jobID, "error", err)
			lastLogTime = time.Now()
		}
		if !sleep(ctx, delay) {
			return err
		}
		delay = min(delay*5/4, maxWriteRetryDelay)
	}
}

// sleep blocks for duration. It returns false if ctx is cancelled first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
