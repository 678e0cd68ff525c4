package jobs

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/source/fetch"
	"glimpse/worker/pool"
)

const (
	minUploadRetryDelay = time.Second
	maxUploadRetryDelay = time.Minute
	// uploadRetryPeriod bounds how long a result waits in memory for its upload URL to recover.
	uploadRetryPeriod = 10 * time.Minute
)

// uploadOutput sends output to the job's upload URL. It retries temporary failures for uploadRetryPeriod, or until ctx
// is cancelled, and returns the last failure.
func (a *attempt) uploadOutput(ctx context.Context, output *pool.Result) error {
	uploadURL := a.spec.Value.Delivery.UploadURL
	header := http.Header{"Content-Type": {output.ContentType}}
	deadline := time.Now().Add(uploadRetryPeriod)
	for backoff := minUploadRetryDelay; ; backoff = min(2*backoff, maxUploadRetryDelay) {
		// The transport can still be reading a failed request's body, so each request has its own offset.
		body := io.NewSectionReader(output, 0, output.Size)
		err := a.manager.deps.Fetcher.Send(ctx, http.MethodPut, uploadURL, header, body, output.Size)
		if apperr.KindOf(err) != apperr.UpstreamFailure {
			return err
		}

		delay := max(backoff, fetch.GetRetryDelay(err))
		slog.Info("upload failed", "id", a.jobID, "error", err)
		if time.Until(deadline) < delay || !sleep(ctx, delay) {
			return err
		}
	}
}
