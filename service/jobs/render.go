package jobs

import (
	"context"
	"encoding/json/v2"
	"errors"
	"io"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/service/dispatch"
	"glimpse/service/source"
	"glimpse/service/store"
	"glimpse/worker/pool"
)

// These keep a jobState within one NATS message, even if JSON escapes every byte of its warnings.
const (
	maxStoredWarnings     = 100
	maxStoredWarningBytes = 1000
)

// renderAndDeliver renders the job and sends the output to its upload URL. It stores the output as a blob if there is
// no such URL, or if the upload fails.
func (a *attempt) renderAndDeliver(ctx context.Context) outcome {
	output, err := a.render(ctx)
	if err != nil {
		return outcome{err: err}
	}
	defer output.Close()
	a.releaseSlot() // delivery does not occupy a worker

	o := outcome{result: newResult(output)}
	if a.spec.Value.Delivery.UploadURL != "" {
		o.err = apperr.WithFieldPath("output.upload_url", a.uploadOutput(ctx, output))
		if o.err == nil {
			o.result.Uploaded = true
			return o
		}
		if errors.Is(ctx.Err(), context.Canceled) { // the job was cancelled, or this node is shutting down
			return outcome{err: context.Cause(ctx)}
		}
	}

	blobOwner := store.BlobOwner{Tenant: a.tenant, Kind: blobKind, ID: a.jobID}
	reservation := a.spec.Value.Reservation
	writeCtx := context.WithoutCancel(ctx) // the upload can have lasted until --job-timeout
	err = a.retryStorageWrite(ctx, func() (err error) {
		o.resultBlob, err = a.manager.blobs.PutResult(writeCtx, blobOwner, reservation, output.Body(), output.Size)
		return err
	})
	if err != nil {
		return outcome{err: err}
	}
	return o
}

func newResult(output *pool.Result) *Result {
	result := &Result{ContentType: output.ContentType, Bytes: output.Size}
	for _, warning := range output.Warnings[:min(len(output.Warnings), maxStoredWarnings)] {
		result.Warnings = append(result.Warnings, apperr.Truncate(warning, maxStoredWarningBytes))
	}
	return result
}

func (a *attempt) render(ctx context.Context) (*pool.Result, error) {
	spec := a.spec.Value
	payload, err := a.manager.loadPayload(ctx, spec)
	if err != nil {
		return nil, err
	}
	var renderRequest request.Request
	if err := json.Unmarshal(payload.Request, &renderRequest); err != nil {
		return nil, err
	}

	resolver := a.manager.deps.Resolver.ForTenant(a.tenant)
	upload := resolver.RestoreUpload(payload.Upload, func(ctx context.Context) io.Reader {
		return a.manager.blobs.Open(ctx, spec.UploadBlob)
	})
	defer upload.Close()

	return a.manager.deps.Dispatcher.Render(ctx, dispatch.RenderCommand{
		Tenant:      a.tenant,
		Request:     &renderRequest,
		RequestJSON: payload.Request,
		Attachments: source.Attachments{Upload: upload, PinnedAssets: spec.PinnedAssets},
		WorkClass:   pool.Job,
		OnProgress:  func(done, total int) { a.progress.Store(&Progress{Done: done, Total: total}) },
	})
}
