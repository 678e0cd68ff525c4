package store

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/service/tenant"
)

// usageTTLPerKey scales the lifetime of a measurement with its cost, so that measuring takes a bounded share of time.
const usageTTLPerKey = 20 * time.Microsecond

// Purpose selects the limit that applies to a write.
type Purpose int

// The purposes of a write. Inputs have the lower limit, which leaves space for results beyond their reservations.
const (
	Input Purpose = iota
	Result
)

// getByteLimit returns how many bytes owner may hold if the other tenants leave availableBytes. A tenant that shares
// the server gets only a fraction of that, so it never exhausts the store, yet no space is set aside for idle tenants
// (the dynamic threshold of Choudhury and Hahne, 1998).
func getByteLimit(owner tenant.Tenant, purpose Purpose, availableBytes int64) int64 {
	resultLimit := availableBytes
	switch {
	case owner.StorageBytes > 0:
		resultLimit = min(owner.StorageBytes, availableBytes)
	case owner.SharesServer && purpose == Input:
		return availableBytes / 2
	case owner.SharesServer:
		return availableBytes / 4 * 3
	}

	if purpose == Input {
		return resultLimit / 4 * 3
	}
	return resultLimit
}

// quota divides the bytes of a bounded stream among the tenants. It derives their usage from the stream's keys, so
// there is no counter that a crash could leave wrong. JetStream enforces only the total.
type quota struct {
	stream *stream
	// attributeKey returns the tenant and the size of what is stored under key. meanSize is that of a message.
	attributeKey func(key string, meanSize int64) (tenantID string, size int64)

	mutex sync.Mutex
	// The maps are by tenant ID. The first two hold the latest measurement, and this node's writes since.
	usedBytes         map[string]int64
	reservedBytes     map[string]int64 // see Blobs.Reserve
	pendingBytes      map[string]int64 // this node's writes in progress
	usageExpiry       time.Time
	reservationExpiry time.Time
}

func newQuota(s *stream, attributeKey func(string, int64) (string, int64)) *quota {
	return &quota{
		stream:        s,
		attributeKey:  attributeKey,
		usedBytes:     map[string]int64{},
		reservedBytes: map[string]int64{},
		pendingBytes:  map[string]int64{},
	}
}

// allocation is the space that one write takes.
type allocation struct {
	owner         tenant.Tenant
	purpose       Purpose
	size          int64
	isReservation bool  // the write is Blobs.Reserve
	reservedBytes int64 // the size of an earlier reservation for this write
}

// write calls writeData, which takes space, unless that would exceed its owner's limit.
func (q *quota) write(ctx context.Context, space allocation, writeData func() error) error {
	if err := q.beginWrite(ctx, space); err != nil {
		return err
	}
	err := writeData()

	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.pendingBytes[space.owner.ID] -= space.size
	switch {
	case err != nil:
	case space.isReservation:
		q.reservedBytes[space.owner.ID] += space.size
	default:
		q.usedBytes[space.owner.ID] += space.size
	}
	return err
}

func (q *quota) beginWrite(ctx context.Context, space allocation) error {
	storedBytes, err := q.getStoredBytes(ctx)
	if err != nil {
		return err
	}

	q.mutex.Lock()
	defer q.mutex.Unlock()
	if isReserved := space.reservedBytes > 0 && space.size <= space.reservedBytes; !isReserved {
		if err := q.checkLimit(ctx, space, storedBytes); err != nil {
			return err
		}
	}
	q.pendingBytes[space.owner.ID] += space.size
	return nil
}

// checkLimit returns an error if space does not fit within its owner's limit. The caller must hold q.mutex.
func (q *quota) checkLimit(ctx context.Context, space allocation, storedBytes int64) error {
	owner, capacity := space.owner, q.stream.config.MaxBytes
	maxBytes := getByteLimit(owner, space.purpose, capacity)
	if err := limits.Check("storage-bytes", "bytes to store", space.size, maxBytes); err != nil {
		return err
	}

	totalBytes := storedBytes + sumValues(q.pendingBytes) + sumValues(q.reservedBytes) - space.reservedBytes
	ownedBytes := totalBytes // the worst case, which needs no measurement
	getLimit := func() int64 { return max(getByteLimit(owner, space.purpose, capacity-totalBytes+ownedBytes), 0) }
	if ownedBytes+space.size > getLimit() {
		if err := q.refreshUsage(ctx); err != nil {
			return err
		}
		ownedBytes = q.usedBytes[owner.ID] + q.pendingBytes[owner.ID] + q.reservedBytes[owner.ID]
		ownedBytes = min(ownedBytes-space.reservedBytes, totalBytes)
	}
	if limit := getLimit(); ownedBytes+space.size > limit {
		return apperr.New(apperr.StorageFull,
			"storage is full: the tenant holds %d bytes, including those reserved for its jobs' results, and %d more "+
				"would exceed the %d that it may use for this (--storage-bytes, --tenants-file): %s",
			ownedBytes, space.size, limit, freeSpaceAdvice)
	}
	return nil
}

func sumValues(bytesByTenant map[string]int64) (sum int64) {
	for _, byteCount := range bytesByTenant {
		sum += byteCount
	}
	return sum
}

// getUsage returns the bytes that each tenant holds, by tenant ID.
func (q *quota) getUsage(ctx context.Context) (map[string]int64, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	err := q.refreshUsage(ctx)
	return maps.Clone(q.usedBytes), err
}

// refreshUsage measures usedBytes if it has expired. The caller must hold q.mutex.
func (q *quota) refreshUsage(ctx context.Context) error {
	if time.Now().Before(q.usageExpiry) {
		return nil
	}
	state, err := q.stream.getState(ctx, jetstream.WithSubjectFilter(q.stream.subject(">")))
	if err != nil {
		return err
	}

	// The default tenant's keys have no size, so it gets the remainder.
	q.usedBytes = map[string]int64{"": int64(state.Bytes)}
	prefix := q.stream.subject("")
	meanSize := int64(state.Bytes / max(state.Msgs, 1))
	for subject := range state.Subjects {
		tenantID, size := q.attributeKey(strings.TrimPrefix(subject, prefix), meanSize)
		q.usedBytes[tenantID] += size
		q.usedBytes[""] -= size
	}
	q.usedBytes[""] = max(q.usedBytes[""], 0) // a blob that is being written counts with its full size
	q.usageExpiry = time.Now().Add(time.Duration(len(state.Subjects)) * usageTTLPerKey)
	return nil
}
