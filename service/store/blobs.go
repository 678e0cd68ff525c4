package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"glimpse/service/tenant"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// chunkSize is half of the default maximum size of a NATS message.
const chunkSize = 512 << 10

// Blob identifies immutable stored bytes. A blob to which no record refers is eventually deleted.
type Blob struct {
	Name string `json:"name"` // KIND.RECORD_KEY.UNIX_TIME.RANDOM~SIZE, unique; format 1 has no ~SIZE
	Size int64  `json:"size"`
}

// Blobs stores each blob as a sequence of messages on one subject. JetStream's object store is similar, but
// it leaks the chunks of a writer that crashes and keeps a tombstone for each deleted object.
type Blobs struct {
	stream stream
	quota  *quota
}

// newBlobs returns the blobs in store. Their total size is limited by --storage-bytes.
func newBlobs(store *Store) *Blobs {
	config := jetstream.StreamConfig{
		MaxBytes:    store.config.StorageBytes,
		Discard:     jetstream.DiscardNew,
		AllowDirect: true,
	}
	blobs := &Blobs{stream: stream{store: store, name: "blobs", config: config}}
	blobs.quota = newQuota(&blobs.stream, func(key string, _ int64) (string, int64) {
		name := parseBlobName(key)
		if strings.HasPrefix(key, ReservationKind+".") {
			name.size = 0
		}
		return name.recordKey.TenantID, name.size
	})
	store.streams.Store(blobs.stream.name, &blobs.stream)
	return blobs
}

// BlobOwner identifies the record that will refer to a new blob.
type BlobOwner struct {
	Tenant tenant.Tenant
	// Kind and ID are one key token each.
	Kind, ID string
}

func newBlob(owner BlobOwner, size int64) Blob {
	recordKey := Key{TenantID: owner.Tenant.ID, ID: owner.ID}
	name := fmt.Sprintf("%s.%s.%d.%s%s%d",
		owner.Kind, recordKey.Token(), time.Now().Unix(), rand.Text(), tokenSeparator, size)
	return Blob{Name: name, Size: size}
}

// Put stores size bytes from content, unless they would exceed the tenant's limit for purpose.
func (b *Blobs) Put(
	ctx context.Context, owner BlobOwner, purpose Purpose, content io.Reader, size int64,
) (Blob, error) {
	return b.put(ctx, owner, allocation{owner: owner.Tenant, purpose: purpose, size: size}, content)
}

func (b *Blobs) put(ctx context.Context, owner BlobOwner, space allocation, content io.Reader) (Blob, error) {
	blob := newBlob(owner, space.size)
	return b.writeBlob(ctx, blob, space, func() error { return b.writeChunks(ctx, blob, content) })
}

// writeBlob calls publish within the quota and returns blob. It discards what a failed call has written.
func (b *Blobs) writeBlob(ctx context.Context, blob Blob, space allocation, publish func() error) (Blob, error) {
	err := b.quota.write(ctx, space, func() error {
		err := publish()
		if err != nil {
			b.Discard(ctx, blob)
		}
		return err
	})
	if err != nil {
		return Blob{}, err
	}
	return blob, nil
}

// CheckInputSpace returns an error if owner has reached its limit for inputs.
func (b *Blobs) CheckInputSpace(ctx context.Context, owner tenant.Tenant) error {
	return b.quota.write(ctx, allocation{owner: owner, purpose: Input}, func() error { return nil })
}

func (b *Blobs) writeChunks(ctx context.Context, blob Blob, content io.Reader) error {
	buffer := make([]byte, min(blob.Size, chunkSize))
	for remaining := blob.Size; remaining > 0; remaining -= chunkSize {
		chunk := buffer[:min(remaining, chunkSize)]
		if _, err := io.ReadFull(content, chunk); err != nil {
			return err
		}
		if err := b.stream.publish(ctx, &nats.Msg{Subject: b.stream.subject(blob.Name), Data: chunk}); err != nil {
			return err
		}
	}
	return nil
}

// Open returns a reader that fetches blob one chunk at a time.
func (b *Blobs) Open(ctx context.Context, blob Blob) io.ReadSeeker {
	return io.NewSectionReader(&blobReader{ctx: ctx, stream: &b.stream, name: blob.Name}, 0, blob.Size)
}

// Discard deletes blobs, even if ctx is cancelled. It ignores errors, because DeleteOrphans removes what remains.
func (b *Blobs) Discard(ctx context.Context, blobs ...Blob) {
	for _, blob := range blobs {
		if blob.Size > 0 {
			_ = b.stream.purge(context.WithoutCancel(ctx), blob.Name)
		}
	}
}

// DeleteOrphans deletes the blobs of one kind that are at least minAge old and for which isInUse returns false.
func (b *Blobs) DeleteOrphans(
	ctx context.Context, kind string, minAge time.Duration, isInUse func(recordKey Key, blobName string) (bool, error),
) error {
	state, err := b.stream.getState(ctx, jetstream.WithSubjectFilter(b.stream.subject(kind+".*.*.*")))
	if err != nil {
		return err
	}

	for subject := range state.Subjects {
		name := strings.TrimPrefix(subject, b.stream.subject(""))
		parsed := parseBlobName(name)
		if time.Since(parsed.writtenAt) < minAge {
			continue
		}

		inUse, err := isInUse(parsed.recordKey, name)
		if err != nil {
			return err
		}
		if inUse {
			continue
		}
		if err := b.stream.purge(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

type blobName struct {
	recordKey Key
	writtenAt time.Time
	size      int64 // 0 in format 1
}

// parseBlobName ignores errors, because Put formatted name.
func parseBlobName(name string) blobName {
	tokens := strings.Split(name, ".")
	unixTime, _ := strconv.ParseInt(tokens[2], 10, 64)
	_, sizeText, _ := strings.Cut(tokens[3], tokenSeparator)
	size, _ := strconv.ParseInt(sizeText, 10, 64)
	return blobName{recordKey: ParseKey(tokens[1]), writtenAt: time.Unix(unixTime, 0), size: size}
}

// GetSizeByTenant returns the size in bytes of the blobs of each tenant ID. In a large store it can be seconds old.
func (b *Blobs) GetSizeByTenant(ctx context.Context) (map[string]int64, error) {
	return b.quota.getUsage(ctx)
}

// GetTotalSize returns the size in bytes of all blobs.
func (b *Blobs) GetTotalSize(ctx context.Context) (int64, error) {
	state, err := b.stream.getState(ctx)
	return int64(state.Bytes), err
}
