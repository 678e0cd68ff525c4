package store

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// QueueStats describes one tenant's part of a queue across all nodes.
type QueueStats struct {
	UnclaimedCount     int
	ClaimedCount       int
	OldestUnclaimedAge time.Duration
}

// GetStats returns the queue's current statistics by tenant name.
func (q *Queue[T]) GetStats(ctx context.Context) (map[string]QueueStats, error) {
	consumersByName := map[string]*jetstream.ConsumerInfo{}
	err := q.table.stream.do(ctx, func(ctx context.Context, handle jetstream.Stream) error {
		lister := handle.ListConsumers(ctx)
		for info := range lister.Info() {
			consumersByName[info.Name] = info
		}
		return lister.Err()
	})
	if err != nil {
		return nil, err
	}

	statsByTenant := map[string]QueueStats{}
	for _, owner := range q.tenants {
		info, exists := consumersByName[getConsumerName(owner.ID)]
		if !exists {
			continue
		}
		statsByTenant[owner.Name], err = q.getConsumerStats(ctx, info, q.getPattern(owner))
		if err != nil {
			return nil, err
		}
	}
	return statsByTenant, nil
}

func (q *Queue[T]) getConsumerStats(
	ctx context.Context, info *jetstream.ConsumerInfo, pattern string,
) (QueueStats, error) {
	stats := QueueStats{ClaimedCount: info.NumAckPending}
	if info.NumPending == 0 {
		return stats, nil
	}

	oldest, err := q.table.stream.getNextMessage(ctx, pattern, info.Delivered.Stream)
	if errors.Is(err, ErrNotFound) {
		return stats, nil
	}
	if err != nil {
		return QueueStats{}, err
	}
	stats.UnclaimedCount = int(info.NumPending)
	stats.OldestUnclaimedAge = time.Since(oldest.Time)
	return stats, nil
}
