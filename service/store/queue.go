package store

import (
	"context"
	"log/slog"
	"time"

	"glimpse/service/tenant"

	"github.com/nats-io/nats.go/jetstream"
)

const renewalsPerLease = 4

// Queue delivers each record of a table to one node at a time, until a handler reports it done. Writing a
// record and enqueueing it are therefore one atomic step. Each tenant's records are delivered in order, and
// independently of the other tenants'.
type Queue[T any] struct {
	table     *Table[T]
	idPattern string
	tenants   []tenant.Tenant
	lease     time.Duration
}

// NewQueue returns the queue of the records in table that belong to tenants. idPattern matches the ID part of their
// keys, with one * for each token. lease is how long the records of a crashed node wait for redelivery.
func NewQueue[T any](table *Table[T], idPattern string, tenants []tenant.Tenant, lease time.Duration) *Queue[T] {
	return &Queue[T]{table: table, idPattern: idPattern, tenants: tenants, lease: lease}
}

// Claim is a record that this node has leased.
type Claim[T any] struct {
	Record Record[T]
	Tenant tenant.Tenant
	// DeliveryCount is the number of times that the record has been claimed, including this one.
	DeliveryCount int
	// ReleaseSlot lets the node claim another record before the handler returns. It is idempotent.
	ReleaseSlot func()
}

// Handler processes a claimed record. It returns the delay before the record is redelivered, or Done.
type Handler[T any] func(context.Context, Claim[T]) time.Duration

// Done is returned by a Handler whose record must not be redelivered.
const Done time.Duration = -1

// getPattern returns the pattern that matches the keys of owner's records.
func (q *Queue[T]) getPattern(owner tenant.Tenant) string {
	return Key{TenantID: owner.ID, ID: q.idPattern}.String()
}

// handleMessage runs handler, renews the lease meanwhile, and returns the redelivery delay.
func (q *Queue[T]) handleMessage(
	ctx context.Context, owner tenant.Tenant, message jetstream.Msg, releaseSlot func(), handler Handler[T],
) time.Duration {
	claim, err := q.decodeClaim(message)
	if err != nil {
		slog.Error("leaving an unreadable record for another node", "subject", message.Subject(), "error", err)
		return q.lease
	}
	claim.Tenant = owner
	claim.ReleaseSlot = releaseSlot

	stopRenewal := make(chan struct{})
	defer close(stopRenewal)
	go q.renewLease(message, stopRenewal)

	return handler(ctx, claim)
}

func (q *Queue[T]) decodeClaim(message jetstream.Msg) (Claim[T], error) {
	metadata, err := message.Metadata()
	if err != nil {
		return Claim[T]{}, err
	}
	record, err := q.table.decodeRecord(&jetstream.RawStreamMsg{
		Subject:  message.Subject(),
		Sequence: metadata.Sequence.Stream,
		Header:   message.Headers(),
		Data:     message.Data(),
		Time:     metadata.Timestamp,
	})
	return Claim[T]{Record: record, DeliveryCount: int(metadata.NumDelivered)}, err
}

func (q *Queue[T]) renewLease(message jetstream.Msg, stop <-chan struct{}) {
	for {
		select {
		case <-time.After(q.lease / renewalsPerLease):
			_ = message.InProgress()
		case <-stop:
			return
		}
	}
}

// acknowledge ignores errors: if the acknowledgement is lost, the lease expires and the record is redelivered.
func acknowledge(message jetstream.Msg, redeliveryDelay time.Duration) {
	if redeliveryDelay == Done {
		_ = message.Ack()
		return
	}
	// The delay must be positive, because NATS loses an immediate redelivery if it restarts.
	_ = message.NakWithDelay(max(redeliveryDelay, time.Millisecond))
}
