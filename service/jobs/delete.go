package jobs

import (
	"context"
	"errors"
	"strings"
	"time"

	"glimpse/service/store"
)

// CancelOrDelete cancels a job that has not ended and returns it. A node that is running the job stops within
// progressInterval. It deletes a job that has ended, with its result, and returns nil.
func (m *Manager) CancelOrDelete(ctx context.Context, tenantID, id string) (*Job, error) {
	spec, err := m.getSpec(ctx, tenantID, id)
	if err != nil {
		return nil, err
	}
	var cancelledAt time.Time
	state, err := m.updateState(ctx, spec, func(state *jobState) bool {
		state.setFinalStatus(Cancelled)
		cancelledAt = state.Finished
		return true
	})
	if err != nil {
		return nil, err
	}
	if state.Finished.Equal(cancelledAt) {
		_ = m.finalizeJob(ctx, spec.Value, state.Job) // handleJob repeats it when the queue delivers the job
		return &state.Job, nil
	}

	record, err := m.states.Get(ctx, spec.Value.InstanceKey)
	if errors.Is(err, store.ErrNotFound) { // a concurrent request deleted it
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return nil, m.deleteJob(ctx, record)
}

// deleteJob deletes an ended job. It deletes the state last, because a job with a spec and no state is queued.
func (m *Manager) deleteJob(ctx context.Context, state store.Record[jobState]) error {
	spec, exists, err := m.findSpecByInstanceKey(ctx, state.Key)
	if err != nil {
		return err
	}
	if exists {
		if err := m.finalizeJob(ctx, spec.Value, state.Value.Job); err != nil {
			return err
		}
		if err := m.specs.DeleteRecord(ctx, spec); err != nil {
			return err
		}
	}

	if !state.Value.hasPendingWebhook() { // otherwise recordWebhookState deletes it after the last call
		if err := m.webhooks.Delete(ctx, state.Key); err != nil {
			return err
		}
	}
	m.blobs.Discard(ctx, state.Value.ResultBlob)
	return m.states.DeleteRecord(ctx, state)
}

func (m *Manager) findSpecByInstanceKey(ctx context.Context, key string) (spec specRecord, exists bool, err error) {
	spec, err = m.specs.Get(ctx, key[:strings.LastIndexByte(key, '.')])
	if errors.Is(err, store.ErrNotFound) {
		return specRecord{}, false, nil
	}
	if err != nil {
		return specRecord{}, false, err
	}
	return spec, spec.Value.InstanceKey == key, nil
}
