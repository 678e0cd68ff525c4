package jobs

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"io"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
	"glimpse/request"
	"glimpse/request/preflight"
	"glimpse/service/assets"
	"glimpse/service/source"
	"glimpse/service/store"
)

// maxInlinePayloadBytes, with maxURLBytes, keeps a jobSpec small. A larger payload is a blob, which counts towards its
// tenant's storage.
const maxInlinePayloadBytes = 8 << 10

// storeInputs pins a job's assets, validates its sources, stores its upload and payload, and reserves space for its
// result. It records each in spec as it proceeds, so that releaseInputs can undo a partial failure.
func (m *Manager) storeInputs(ctx context.Context, job newJob, spec *jobSpec) error {
	sources := job.parsed.Sources()
	if err := m.pinAssets(ctx, job.owner.ID, spec, sources); err != nil {
		return err
	}
	attachments := source.Attachments{Upload: job.upload, PinnedAssets: spec.PinnedAssets}
	if err := m.deps.Resolver.ForTenant(job.owner).Validate(ctx, sources, attachments); err != nil {
		return err
	}

	var err error
	if content := job.upload.Content(); content.Size() > 0 {
		spec.UploadBlob, err = m.putInput(ctx, job, content, content.Size())
		if err != nil {
			return err
		}
	}
	spec.Reservation, err = m.blobs.Reserve(ctx, job.getBlobOwner(), job.estimateStoredBytes())
	if err != nil {
		return err
	}
	return m.storePayload(ctx, job, spec)
}

// estimateStoredBytes returns the space to reserve for the job's result.
func (job newJob) estimateStoredBytes() int64 {
	if job.parsed.UploadURL != "" {
		return 0 // the result is stored only if its upload fails
	}
	return preflight.EstimateResultBytes(job.parsed.Request)
}

func (job newJob) getBlobOwner() store.BlobOwner {
	return store.BlobOwner{Tenant: job.owner, Kind: blobKind, ID: job.key.ID}
}

func (m *Manager) putInput(ctx context.Context, job newJob, content io.Reader, size int64) (store.Blob, error) {
	return m.blobs.Put(ctx, job.getBlobOwner(), store.Input, content, size)
}

func (m *Manager) pinAssets(ctx context.Context, tenantID string, spec *jobSpec, sources []request.SourceRef) error {
	spec.PinnedAssets = map[string]assets.Asset{}
	for _, ref := range sources {
		if _, isPinned := spec.PinnedAssets[ref.Asset]; isPinned || ref.Asset == "" {
			continue
		}
		asset, err := m.deps.Assets.Pin(ctx, store.Key{TenantID: tenantID, ID: ref.Asset}, spec.InstanceKey)
		if err != nil {
			return apperr.WithFieldPath(ref.FieldPath+".asset", err)
		}
		spec.PinnedAssets[ref.Asset] = asset
	}
	return nil
}

func (m *Manager) storePayload(ctx context.Context, job newJob, spec *jobSpec) error {
	encoded, err := jsonutil.Marshal(jobPayload{Request: job.parsed.JSON, Upload: job.upload.Index()})
	if err != nil {
		return err
	}
	if len(encoded) <= maxInlinePayloadBytes {
		spec.Payload = encoded
		return nil
	}

	spec.PayloadBlob, err = m.putInput(ctx, job, bytes.NewReader(encoded), int64(len(encoded)))
	return err
}

func (m *Manager) loadPayload(ctx context.Context, spec jobSpec) (jobPayload, error) {
	var encoded io.Reader = bytes.NewReader(spec.Payload)
	if spec.Payload == nil {
		encoded = m.blobs.Open(ctx, spec.PayloadBlob)
	}

	var payload jobPayload
	err := json.UnmarshalRead(encoded, &payload)
	return payload, err
}

// releaseInputs undoes storeInputs. It is idempotent.
func (m *Manager) releaseInputs(ctx context.Context, spec jobSpec) error {
	m.blobs.Discard(ctx, spec.UploadBlob, spec.PayloadBlob, spec.Reservation)
	for id, asset := range spec.PinnedAssets {
		if err := m.deps.Assets.Unpin(ctx, id, spec.InstanceKey, asset); err != nil {
			return err
		}
	}
	return nil
}
