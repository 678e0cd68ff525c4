package store

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// fetchTimeout is short because a pull request is lost if the NATS server that holds it fails.
	fetchTimeout    = 2 * time.Second
	fetchRetryDelay = 250 * time.Millisecond
)

// getConsumerName returns the name of the durable consumer through which all nodes receive a tenant's messages.
func getConsumerName(tenantID string) string {
	if tenantID == "" {
		return "nodes"
	}
	return "tenant_" + tenantID
}

// messageFetcher pulls the messages whose keys match a pattern, one at a time.
type messageFetcher struct {
	stream       *stream
	lease        time.Duration
	consumerName string
	pattern      string
	consumer     jetstream.Consumer // nil before the first fetch and after an error
}

// waitForConsumer blocks until the consumer exists or ctx is cancelled.
func (f *messageFetcher) waitForConsumer(ctx context.Context) {
	for f.stream.do(ctx, f.createConsumer) != nil && ctx.Err() == nil {
		waitBeforeRetry(ctx)
	}
}

// poll returns the next message. It returns nil after fetchTimeout, or fetchRetryDelay after an error.
func (f *messageFetcher) poll(ctx context.Context) jetstream.Msg {
	message, err := f.fetch(ctx)
	if err == nil {
		return message
	}

	f.consumer = nil
	slog.Debug("could not fetch from the queue", "queue", f.stream.name, "error", err)
	waitBeforeRetry(ctx)
	return nil
}

func waitBeforeRetry(ctx context.Context) {
	select {
	case <-time.After(fetchRetryDelay):
	case <-ctx.Done():
	}
}

func (f *messageFetcher) fetch(ctx context.Context) (jetstream.Msg, error) {
	if f.consumer == nil {
		if err := f.stream.do(ctx, f.createConsumer); err != nil {
			return nil, err
		}
	}

	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	batch, err := f.consumer.Fetch(1, jetstream.FetchContext(ctx))
	if err != nil {
		return nil, err
	}

	message := <-batch.Messages()
	if message != nil || errors.Is(batch.Error(), context.DeadlineExceeded) {
		return message, nil
	}
	return nil, batch.Error()
}

func (f *messageFetcher) createConsumer(ctx context.Context, handle jetstream.Stream) (err error) {
	f.consumer, err = handle.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       f.consumerName,
		FilterSubject: f.stream.subject(f.pattern),
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       f.lease,
		MaxAckPending: -1,
	})
	return err
}
