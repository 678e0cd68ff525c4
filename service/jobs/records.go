package jobs

import (
	"encoding/json/jsontext"
	"time"

	"glimpse/request"
	"glimpse/service/assets"
	"glimpse/service/source"
	"glimpse/service/store"
)

// The types in this file are stored as JSON. A change that an older server would misread requires a new
// store.Format.

// jobSpec is a job as it was submitted. It is immutable, is keyed by a store.Key, and is the queue's entry.
type jobSpec struct {
	// InstanceKey is KEY.RANDOM, and identifies the job in the other tables. The key alone is not unique, because
	// an Idempotency-Key yields the same key again after its job has been deleted.
	InstanceKey string `json:"key"`
	// Fingerprint is set for a request with an Idempotency-Key.
	Fingerprint   string                  `json:"fingerprint,omitempty"`
	Delivery      request.Delivery        `json:"delivery,omitzero"`
	WebhookSecret string                  `json:"secret,omitempty"`
	Metadata      request.Metadata        `json:"metadata,omitempty"`
	PinnedAssets  map[string]assets.Asset `json:"held,omitempty"`
	UploadBlob    store.Blob              `json:"files,omitzero"`
	// Reservation is the space for the result. It is released with the inputs.
	Reservation store.Blob `json:"reservation,omitzero"`
	// The encoded jobPayload is in PayloadBlob if it exceeds maxInlinePayloadBytes, and otherwise in Payload.
	Payload     jsontext.Value `json:"order,omitempty"`
	PayloadBlob store.Blob     `json:"large_order,omitzero"`
}

func (s *jobSpec) newQueuedJob(id string, created time.Time) Job {
	job := Job{ID: id, Status: Queued, Created: created.UTC(), Metadata: s.Metadata}
	if s.Delivery.Webhook != "" {
		job.Webhook = &WebhookState{Status: WebhookPending}
	}
	return job
}

// specRecord is a stored jobSpec.
type specRecord = store.Record[jobSpec]

// jobPayload is the part of a job whose size the client controls.
type jobPayload struct {
	Request jsontext.Value     `json:"request"`
	Upload  source.UploadIndex `json:"upload"`
}

// jobState is the mutable part of a job, keyed by InstanceKey. A job with no stored state is queued.
type jobState struct {
	Job
	// AttemptID identifies the latest attempt. No other attempt may record an outcome.
	AttemptID  string     `json:"run,omitempty"`
	ResultBlob store.Blob `json:"file,omitzero"`
}

func (s *jobState) setFinalStatus(status string) {
	s.Status = status
	s.Finished = time.Now().UTC()
}

// webhookDelivery is a pending webhook call, keyed by InstanceKey.
type webhookDelivery struct {
	URL    string `json:"url"`
	Secret string `json:"secret,omitempty"`
	Job    Job    `json:"job"`
}
