package jobs

import (
	"bytes"
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/jsonutil"
	"glimpse/service/problem"
	"glimpse/service/source/fetch"
	"glimpse/service/store"
)

const (
	maxConcurrentWebhooks = 16 // per tenant and node
	webhookTimeout        = 15 * time.Second

	webhookSecretPrefix = "whsec_"
	generatedKeyBytes   = 32
	minSigningKeyBytes  = 24
)

// webhookRetryDelays holds the delay after each failed delivery.
var webhookRetryDelays = []time.Duration{
	time.Second, 5 * time.Second, 30 * time.Second,
	5 * time.Minute, 30 * time.Minute,
	2 * time.Hour, 5 * time.Hour, 10 * time.Hour,
}

// Event is the body of a webhook, as specified by Standard Webhooks (standardwebhooks.com).
type Event struct {
	Type      string    `json:"type" enum:"job.succeeded,job.failed,job.cancelled"`
	Timestamp time.Time `json:"timestamp"`
	Data      Job       `json:"data"`
}

// handleWebhook is the webhook queue's store.Handler.
func (m *Manager) handleWebhook(ctx context.Context, claim store.Claim[webhookDelivery]) time.Duration {
	err := m.sendWebhook(ctx, claim.Record.Key, claim.Record.Value)
	if err != nil && ctx.Err() != nil {
		return 0
	}

	jobID := claim.Record.Value.Job.ID
	state := WebhookState{Attempts: claim.DeliveryCount}
	if err != nil {
		state.Error = problem.FromError(err, jobID).Detail
	}
	redeliveryDelay := store.Done
	switch {
	case err == nil:
		state.Status = WebhookDelivered
		m.deps.Metrics.RecordWebhook("delivered")
	case claim.DeliveryCount > len(webhookRetryDelays) || apperr.KindOf(err) == apperr.Forbidden || fetch.IsGone(err):
		state.Status = WebhookAbandoned
		m.deps.Metrics.RecordWebhook("abandoned")
		slog.Warn("webhook abandoned", "id", jobID, "error", err)
	default:
		state.Status = WebhookPending
		m.deps.Metrics.RecordWebhook("retried")
		slog.Info("webhook failed", "id", jobID, "error", err)
		requestedDelay := min(fetch.GetRetryDelay(err), slices.Max(webhookRetryDelays))
		redeliveryDelay = max(webhookRetryDelays[claim.DeliveryCount-1], requestedDelay)
	}

	// A failure causes another call, which the receiver can recognize by its Webhook-Id.
	if err := m.recordWebhookState(context.WithoutCancel(ctx), claim.Record.Key, state); err != nil {
		slog.Warn("could not record the state of a webhook", "id", jobID, "error", err)
		return max(redeliveryDelay, time.Minute)
	}
	return redeliveryDelay
}

// recordWebhookState stores webhook in its job. If the job has been deleted, it deletes a delivery that has ended.
func (m *Manager) recordWebhookState(ctx context.Context, instanceKey string, webhook WebhookState) error {
	state, err := m.states.Update(ctx, instanceKey, func(state *jobState) bool {
		state.Webhook = &webhook
		return state.Ended()
	})
	if err != nil || state.Ended() || webhook.Status == WebhookPending {
		return err
	}
	return m.webhooks.Delete(ctx, instanceKey)
}

func (m *Manager) sendWebhook(ctx context.Context, instanceKey string, delivery webhookDelivery) error {
	job := delivery.Job
	body, err := jsonutil.Marshal(Event{Type: "job." + job.Status, Timestamp: job.Finished, Data: job})
	if err != nil {
		return err
	}
	key, err := decodeSigningKey(cmp.Or(delivery.Secret, m.config.WebhookSecret))
	if err != nil {
		return err
	}

	messageID := "msg_" + hashToID(instanceKey)
	timestamp := time.Now().Unix()
	header := http.Header{
		"Content-Type":      {"application/json"},
		"Webhook-Id":        {messageID},
		"Webhook-Timestamp": {strconv.FormatInt(timestamp, 10)},
		"Webhook-Signature": {signWebhook(key, messageID, timestamp, body)},
	}

	ctx, cancel := context.WithTimeout(ctx, webhookTimeout)
	defer cancel()
	return m.deps.Fetcher.Send(ctx, http.MethodPost, delivery.URL, header, bytes.NewReader(body), int64(len(body)))
}

func signWebhook(key []byte, messageID string, timestamp int64, body []byte) string {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%d.%s", messageID, timestamp, body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func generateWebhookSecret() string {
	key := make([]byte, generatedKeyBytes)
	rand.Read(key)
	return webhookSecretPrefix + base64.StdEncoding.EncodeToString(key)
}

func decodeSigningKey(secret string) ([]byte, error) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, webhookSecretPrefix))
	if err != nil || len(key) < minSigningKeyBytes {
		return nil, fmt.Errorf(
			"--webhook-secret: expected at least %d bytes in base64, as from: echo whsec_$(openssl rand -base64 32)",
			minSigningKeyBytes)
	}
	return key, nil
}
