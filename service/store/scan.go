package store

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

// Scan yields the records written after afterRevision, oldest first. It stops after the first error.
func (t *Table[T]) Scan(ctx context.Context, afterRevision uint64) iter.Seq2[Record[T], error] {
	return t.scanPatterns(ctx, []string{">"}, afterRevision)
}

// scanPatterns is Scan for the keys that match one of patterns, which must be disjoint.
func (t *Table[T]) scanPatterns(
	ctx context.Context, patterns []string, afterRevision uint64,
) iter.Seq2[Record[T], error] {
	return func(yield func(Record[T], error) bool) {
		nextByPattern := map[string]*jetstream.RawStreamMsg{}
		patternsToRead, revision := patterns, afterRevision
		for {
			if err := t.readNextMessages(ctx, patternsToRead, revision, nextByPattern); err != nil {
				yield(Record[T]{}, err)
				return
			}
			if len(nextByPattern) == 0 {
				return
			}

			pattern := slices.MinFunc(slices.Collect(maps.Keys(nextByPattern)), func(a, b string) int {
				return cmp.Compare(nextByPattern[a].Sequence, nextByPattern[b].Sequence)
			})
			record, err := t.decodeRecord(nextByPattern[pattern])
			if !yield(record, err) || err != nil {
				return
			}
			patternsToRead, revision = []string{pattern}, record.Revision
		}
	}
}

// readNextMessages sets the entry of each of patterns to its first message after revision, or deletes the entry.
func (t *Table[T]) readNextMessages(
	ctx context.Context, patterns []string, revision uint64, nextByPattern map[string]*jetstream.RawStreamMsg,
) error {
	for _, pattern := range patterns {
		message, err := t.stream.getNextMessage(ctx, pattern, revision)
		switch {
		case errors.Is(err, ErrNotFound):
			delete(nextByPattern, pattern)
		case err != nil:
			return err
		default:
			nextByPattern[pattern] = message
		}
	}
	return nil
}

// PageOptions selects a page of a scan.
type PageOptions struct {
	After uint64 // the previous page's cursor, or 0
	Limit int
}
