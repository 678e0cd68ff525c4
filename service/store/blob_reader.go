package store

import (
	"context"
	"errors"
	"time"

	"glimpse/internal/apperr"
)

// maxReplicaLag is approximately how long a reader retries a missing chunk.
const maxReplicaLag = time.Second

// blobReader is an io.ReaderAt of one blob that is efficient for ascending offsets. Chunks can only be fetched in
// order, so it starts again to reach an earlier offset. It does not detect the end of the blob, and is not safe for
// concurrent use.
type blobReader struct {
	ctx    context.Context
	stream *stream
	name   string

	chunk       []byte
	chunkOffset int64  // in the blob
	sequence    uint64 // of the message that holds chunk
}

func (r *blobReader) ReadAt(p []byte, offset int64) (int, error) {
	if offset < r.chunkOffset {
		*r = blobReader{ctx: r.ctx, stream: r.stream, name: r.name}
	}

	byteCount := 0
	for byteCount < len(p) {
		if start := offset + int64(byteCount) - r.chunkOffset; start < int64(len(r.chunk)) {
			byteCount += copy(p[byteCount:], r.chunk[start:])
		} else if err := r.fetchNextChunk(); err != nil {
			return byteCount, err
		}
	}
	return byteCount, nil
}

// fetchNextChunk retries a missing chunk, because any replica can respond, including one that is lagging.
func (r *blobReader) fetchNextChunk() error {
	for delay := time.Millisecond; ; delay *= 2 {
		message, err := r.stream.getNextMessage(r.ctx, r.name, r.sequence)
		if err == nil {
			r.sequence = message.Sequence
			r.chunkOffset += int64(len(r.chunk))
			r.chunk = message.Data
			return nil
		}
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		if delay >= maxReplicaLag {
			return apperr.New(apperr.NotFound, "the stored file has been deleted")
		}
		time.Sleep(delay)
	}
}
