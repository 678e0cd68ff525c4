package jobs

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/service/source"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

// maxURLBytes, with maxInlinePayloadBytes, keeps a jobSpec well within one NATS message.
const maxURLBytes = 16 << 10

// Submit queues a job. If owner has a job with the same idempotencyKey, it returns that job instead.
func (m *Manager) Submit(
	ctx context.Context, owner tenant.Tenant, parsed *request.Parsed, upload *source.Upload, idempotencyKey string,
) (Accepted, error) {
	job := newJob{owner: owner, parsed: parsed, upload: upload}
	if idempotencyKey == "" {
		job.key = store.Key{TenantID: owner.ID, ID: hashToID(rand.Text())}
		return m.createJob(ctx, job)
	}

	job.key = getIdempotentKey(owner.ID, idempotencyKey)
	job.fingerprint = computeFingerprint(parsed, upload)
	accepted, err := m.findExistingJob(ctx, owner.ID, idempotencyKey, job.fingerprint)
	if !errors.Is(err, store.ErrNotFound) {
		return accepted, err
	}

	accepted, err = m.createJob(ctx, job)
	if !errors.Is(err, store.ErrConflict) {
		return accepted, err
	}

	// A concurrent request with the same key wrote first.
	accepted, err = m.findExistingJob(ctx, owner.ID, idempotencyKey, job.fingerprint)
	if errors.Is(err, store.ErrNotFound) {
		return Accepted{}, apperr.New(apperr.Conflict,
			"a request with this Idempotency-Key is still being accepted: try again")
	}
	return accepted, err
}

// newJob is a job that has not been stored yet.
type newJob struct {
	owner       tenant.Tenant
	key         store.Key
	fingerprint string
	parsed      *request.Parsed
	upload      *source.Upload
}

// createJob stores a job's inputs and then its spec. It returns store.ErrConflict if the job's key exists.
func (m *Manager) createJob(ctx context.Context, job newJob) (Accepted, error) {
	if err := m.checkDeliveryURL(ctx, job.parsed.Webhook); err != nil {
		return Accepted{}, apperr.WithFieldPath("webhook", err)
	}
	if err := m.checkDeliveryURL(ctx, job.parsed.UploadURL); err != nil {
		return Accepted{}, apperr.WithFieldPath("output.upload_url", err)
	}

	spec := jobSpec{
		InstanceKey: job.key.String() + "." + rand.Text(),
		Fingerprint: job.fingerprint,
		Delivery:    job.parsed.Delivery,
		Metadata:    job.parsed.Metadata,
	}
	if spec.Delivery.Webhook != "" && m.config.WebhookSecret == "" {
		spec.WebhookSecret = generateWebhookSecret()
	}

	// If releaseInputs fails, deleteOrphans removes the inputs later.
	cleanupCtx := context.WithoutCancel(ctx)
	if err := m.storeInputs(ctx, job, &spec); err != nil {
		_ = m.releaseInputs(cleanupCtx, spec)
		return Accepted{}, err
	}
	if err := m.specs.CreateWithinShare(ctx, job.owner, job.key.String(), spec); err != nil {
		mayHaveBeenWritten := apperr.KindOf(err) == apperr.Unavailable || ctx.Err() != nil
		if !mayHaveBeenWritten {
			_ = m.releaseInputs(cleanupCtx, spec)
		}
		return Accepted{}, err
	}

	m.deps.Metrics.RecordJob(Queued)
	return Accepted{Job: spec.newQueuedJob(job.key.ID, time.Now()), WebhookSecret: spec.WebhookSecret}, nil
}

func (m *Manager) checkDeliveryURL(ctx context.Context, rawURL string) error {
	if rawURL == "" {
		return nil
	}
	if len(rawURL) > maxURLBytes {
		return apperr.Invalid("longer than %d bytes", maxURLBytes)
	}
	return m.deps.Fetcher.CheckURL(ctx, rawURL)
}
