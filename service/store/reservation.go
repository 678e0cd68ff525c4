package store

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// ReservationKind is the kind of the blobs that Reserve returns. Each is one empty message, whose key has the size.
const ReservationKind = "reserved"

// minReservationDivisor sets the size, as a fraction of --storage-bytes, below which a reservation is not worth a
// write. The space that inputs may not use holds tens of thousands of such results.
const minReservationDivisor = 1 << 18

// Reserve sets size bytes aside for a result, on every node, until the returned blob is discarded. They count towards
// the tenant's limit for inputs. Since size is an estimate, it is reduced to half of that limit.
func (b *Blobs) Reserve(ctx context.Context, owner BlobOwner, size int64) (Blob, error) {
	capacity := b.stream.config.MaxBytes
	size = min(size, getByteLimit(owner.Tenant, Input, capacity)/2)
	if size <= capacity/minReservationDivisor {
		return Blob{}, b.CheckInputSpace(ctx, owner.Tenant)
	}

	owner.Kind = ReservationKind
	blob := newBlob(owner, size)
	space := allocation{owner: owner.Tenant, purpose: Input, size: size, isReservation: true}
	return b.writeBlob(ctx, blob, space, func() error {
		return b.stream.publish(ctx, &nats.Msg{Subject: b.stream.subject(blob.Name)})
	})
}

// PutResult is Put for a result. No limit applies if it is within reservation, which may be the zero value. The caller
// must still discard reservation.
func (b *Blobs) PutResult(
	ctx context.Context, owner BlobOwner, reservation Blob, content io.Reader, size int64,
) (Blob, error) {
	space := allocation{owner: owner.Tenant, purpose: Result, size: size, reservedBytes: reservation.Size}
	return b.put(ctx, owner, space, content)
}

// getStoredBytes returns the size of the stream. It also measures the reservations, if their measurement has expired.
func (q *quota) getStoredBytes(ctx context.Context) (int64, error) {
	q.mutex.Lock()
	isExpired := !time.Now().Before(q.reservationExpiry)
	q.mutex.Unlock()
	if !isExpired {
		state, err := q.stream.getState(ctx)
		return int64(state.Bytes), err
	}

	state, err := q.stream.getState(ctx, jetstream.WithSubjectFilter(q.stream.subject(ReservationKind+".*.*.*")))
	if err != nil {
		return 0, err
	}
	reservedBytes := map[string]int64{}
	for subject := range state.Subjects {
		name := parseBlobName(strings.TrimPrefix(subject, q.stream.subject("")))
		reservedBytes[name.recordKey.TenantID] += name.size
	}

	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.reservedBytes = reservedBytes
	q.reservationExpiry = time.Now().Add(time.Duration(len(state.Subjects)) * usageTTLPerKey)
	return int64(state.Bytes), nil
}
