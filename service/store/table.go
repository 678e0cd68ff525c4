package store

import (
	"context"
	"encoding/json/v2"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"glimpse/internal/jsonutil"
	"glimpse/service/tenant"
)

const (
	// tableQuotaDivisor is the ratio of --storage-bytes to the quota of a bounded table.
	tableQuotaDivisor = 8
	// typicalRecordBytes is what a new record counts as until usage is next measured.
	typicalRecordBytes = 1 << 10
)

// Table holds JSON records by key. Unlike a JetStream key-value bucket, it reads from the stream's leader,
// so every node sees the latest write, and it keeps no tombstone for a deleted key.
//
// A key consists of tokens joined by dots. In a pattern, * matches one token and > matches all
// remaining tokens.
type Table[T any] struct {
	stream stream
	quota  *quota // nil unless the table is bounded
}

// Record is a stored value with its metadata.
type Record[T any] struct {
	Key       string
	Value     T
	Revision  uint64 // increases with each write to the table
	WrittenAt time.Time
}

// NewTable returns the table with the given name. Its stream is created on first use.
func NewTable[T any](store *Store, name string) *Table[T] {
	config := jetstream.StreamConfig{MaxMsgsPerSubject: 1}
	table := &Table[T]{stream: stream{store: store, name: name, config: config}}
	store.streams.Store(name, &table.stream)
	return table
}

// NewBoundedTable is NewTable with a quota, for a table that clients can fill. Its keys must be those of Key.
func NewBoundedTable[T any](store *Store, name string) *Table[T] {
	table := NewTable[T](store, name)
	table.stream.config.MaxBytes = store.config.StorageBytes / tableQuotaDivisor
	table.stream.config.Discard = jetstream.DiscardNew
	table.quota = newQuota(&table.stream, func(key string, meanSize int64) (string, int64) {
		return ParseKey(key).TenantID, meanSize
	})
	return table
}

// CreateWithinShare is Create for a bounded table, of which it leaves room for the tenants other than owner.
func (t *Table[T]) CreateWithinShare(ctx context.Context, owner tenant.Tenant, key string, value T) error {
	create := func() error { return t.Create(ctx, key, value) }
	if !owner.SharesServer {
		return create()
	}
	owner.StorageBytes = 0 // that quota is for blobs
	return t.quota.write(ctx, allocation{owner: owner, purpose: Result, size: typicalRecordBytes}, create)
}

// Replace writes record.Value if the stored record is still at record.Revision. Otherwise it returns ErrConflict.
func (t *Table[T]) Replace(ctx context.Context, record Record[T]) error {
	return t.compareAndSwap(ctx, record.Key, record.Revision, record.Value)
}

// Create writes value if key is absent. Otherwise it returns ErrConflict.
func (t *Table[T]) Create(ctx context.Context, key string, value T) error {
	return t.compareAndSwap(ctx, key, 0, value)
}

// CreateIfAbsent is Create, except that an existing key is not an error.
func (t *Table[T]) CreateIfAbsent(ctx context.Context, key string, value T) error {
	err := t.Create(ctx, key, value)
	if errors.Is(err, ErrConflict) {
		return nil
	}
	return err
}

// Update calls modify on the value for key, which is zero if the key is absent, and writes the result unless
// modify returns false. It starts again after a concurrent write. It returns the resulting value.
func (t *Table[T]) Update(ctx context.Context, key string, modify func(*T) bool) (T, error) {
	for {
		record, err := t.Get(ctx, key)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return record.Value, err
		}
		if !modify(&record.Value) {
			return record.Value, nil
		}

		err = t.compareAndSwap(ctx, key, record.Revision, record.Value)
		if !errors.Is(err, ErrConflict) {
			return record.Value, err
		}
	}
}

// compareAndSwap writes value if key is at expectedRevision, where 0 means absent. Otherwise it returns ErrConflict.
func (t *Table[T]) compareAndSwap(ctx context.Context, key string, expectedRevision uint64, value T) error {
	data, err := jsonutil.Marshal(value)
	if err != nil {
		return err
	}
	message := &nats.Msg{
		Subject: t.stream.subject(key),
		Header:  nats.Header{formatHeader: {strconv.Itoa(Format)}},
		Data:    data,
	}
	return t.stream.publish(ctx, message, jetstream.WithExpectLastSequencePerSubject(expectedRevision))
}

// Get returns the latest record that matches a key or pattern, or ErrNotFound.
func (t *Table[T]) Get(ctx context.Context, pattern string) (Record[T], error) {
	message, err := t.stream.getLastMessage(ctx, pattern)
	if err != nil {
		return Record[T]{}, err
	}
	return t.decodeRecord(message)
}

// Delete removes key if it is present.
func (t *Table[T]) Delete(ctx context.Context, key string) error {
	return t.stream.purge(ctx, key)
}

// DeleteRecord removes record, but not a later revision of its key.
func (t *Table[T]) DeleteRecord(ctx context.Context, record Record[T]) error {
	if embedded := t.stream.store.embedded; embedded != nil { // reading record has connected the store
		embedded.freeSpaceForDeletion()
	}
	return t.stream.purge(ctx, record.Key, jetstream.WithPurgeSequence(record.Revision+1))
}

func (t *Table[T]) decodeRecord(message *jetstream.RawStreamMsg) (Record[T], error) {
	record := Record[T]{
		Key:       strings.TrimPrefix(message.Subject, t.stream.subject("")),
		Revision:  message.Sequence,
		WrittenAt: message.Time,
	}
	if err := checkFormat(message.Header.Get(formatHeader)); err != nil {
		return record, err
	}
	err := json.Unmarshal(message.Data, &record.Value)
	return record, err
}
