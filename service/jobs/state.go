package jobs

import (
	"context"

	"glimpse/service/store"
)

func (m *Manager) getState(ctx context.Context, spec specRecord) (jobState, error) {
	return m.updateState(ctx, spec, func(*jobState) bool { return false })
}

// updateState applies modify to the state of a job that has not ended, and writes the result unless modify
// returns false. It returns the resulting state. modify is called again after a concurrent write.
func (m *Manager) updateState(ctx context.Context, spec specRecord, modify func(*jobState) bool) (jobState, error) {
	var isModified bool
	state, err := m.states.Update(ctx, spec.Value.InstanceKey, func(state *jobState) bool {
		if state.Status == "" {
			state.Job = spec.Value.newQueuedJob(store.ParseKey(spec.Key).ID, spec.WrittenAt)
		}
		isModified = !state.Ended() && modify(state)
		return isModified
	})
	if err != nil {
		return state, err
	}

	if isModified && state.Ended() {
		m.deps.Metrics.RecordJob(state.Status)
	}
	return state, nil
}

// finalizeJob queues the webhook of a job that has ended, and releases its inputs. It is idempotent.
func (m *Manager) finalizeJob(ctx context.Context, spec jobSpec, job Job) error {
	// A job from format 1 can have a webhook and no WebhookState.
	if spec.Delivery.Webhook != "" && (job.Webhook == nil || job.hasPendingWebhook()) {
		job.Webhook = nil
		delivery := webhookDelivery{URL: spec.Delivery.Webhook, Secret: spec.WebhookSecret, Job: job}
		if err := m.webhooks.CreateIfAbsent(ctx, spec.InstanceKey, delivery); err != nil {
			return err
		}
	}
	return m.releaseInputs(ctx, spec)
}
