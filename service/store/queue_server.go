package store

import (
	"context"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"glimpse/service/tenant"
)

// handlersPerSlot bounds the handlers that are still running after they have released their slots.
const handlersPerSlot = 4

// Concurrency bounds the records that one node handles at once.
type Concurrency struct {
	SlotCount          int
	GetTenantSlotCount func(tenant.Tenant) int
}

// Serve calls handler concurrently. Tenants that have records waiting take turns at the free slots. It returns when
// ctx is cancelled and all handlers have returned.
func (q *Queue[T]) Serve(ctx context.Context, concurrency Concurrency, handler Handler[T]) {
	server := &queueServer[T]{queue: q, handler: handler, slots: make(chan struct{}, concurrency.SlotCount)}
	for _, owner := range q.tenants {
		server.goroutines.Go(func() { server.serveTenant(ctx, owner, concurrency.GetTenantSlotCount(owner)) })
	}
	server.goroutines.Wait()
}

type queueServer[T any] struct {
	queue   *Queue[T]
	handler Handler[T]
	// slots is shared by the tenants. A channel unblocks its senders in order, and each tenant has at most one.
	slots      chan struct{}
	goroutines sync.WaitGroup
}

func (s *queueServer[T]) serveTenant(ctx context.Context, owner tenant.Tenant, slotCount int) {
	fetcher := &messageFetcher{
		stream:       &s.queue.table.stream,
		lease:        s.queue.lease,
		consumerName: getConsumerName(owner.ID),
		pattern:      s.queue.getPattern(owner),
	}
	fetcher.waitForConsumer(ctx) // even without slots, because the consumer provides the statistics

	tenantSlots := make(chan struct{}, slotCount)
	handlerSlots := make(chan struct{}, handlersPerSlot*slotCount)
	for ctx.Err() == nil {
		select {
		case tenantSlots <- struct{}{}:
		case <-ctx.Done():
			return
		}
		handlerSlots <- struct{}{}

		message := fetcher.poll(ctx)
		if message == nil || !s.acquireSlot(ctx, message) {
			<-tenantSlots
			<-handlerSlots
			continue
		}
		releaseSlot := sync.OnceFunc(func() {
			<-s.slots
			<-tenantSlots
		})
		s.goroutines.Go(func() {
			acknowledge(message, s.queue.handleMessage(ctx, owner, message, releaseSlot, s.handler))
			releaseSlot()
			<-handlerSlots
		})
	}
}

// acquireSlot waits for a slot while message's lease lasts. If other tenants use all slots for that long, it offers
// message to the other nodes and returns false.
func (s *queueServer[T]) acquireSlot(ctx context.Context, message jetstream.Msg) bool {
	select {
	case s.slots <- struct{}{}:
		return true
	case <-time.After(s.queue.lease / 2):
	case <-ctx.Done():
	}

	acknowledge(message, 0)
	waitBeforeRetry(ctx) // so that the next fetch gets this message again, rather than a later one
	return false
}
