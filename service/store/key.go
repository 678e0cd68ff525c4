package store

import (
	"context"
	"errors"
	"iter"
	"strings"
)

// tokenSeparator joins two values in one token of a key. It occurs in no ID.
const tokenSeparator = "~"

// Key identifies a record of a tenant. The keys of the default tenant, whose ID is empty, are those of format 1.
type Key struct {
	TenantID string
	ID       string
}

// ParseKey is the inverse of both Key.String and Key.Token.
func ParseKey(text string) Key {
	index := strings.IndexAny(text, "."+tokenSeparator)
	if index < 0 {
		return Key{ID: text}
	}
	return Key{TenantID: text[:index], ID: text[index+1:]}
}

// String returns the key of the record in its table.
func (k Key) String() string { return k.join(".") }

// Token returns k as a single token, for use in another key.
func (k Key) Token() string { return k.join(tokenSeparator) }

func (k Key) join(separator string) string {
	if k.TenantID == "" {
		return k.ID
	}
	return k.TenantID + separator + k.ID
}

// ListVisibleKeys returns the keys that k's tenant can reach under k's ID: its own, and then the default tenant's.
func (k Key) ListVisibleKeys() []Key {
	if k.TenantID == "" {
		return []Key{k}
	}
	return []Key{k, {ID: k.ID}}
}

// GetVisible returns the first record that exists of key.ListVisibleKeys, or ErrNotFound.
func (t *Table[T]) GetVisible(ctx context.Context, key Key) (Record[T], error) {
	for _, visibleKey := range key.ListVisibleKeys() {
		if record, err := t.Get(ctx, visibleKey.String()); !errors.Is(err, ErrNotFound) {
			return record, err
		}
	}
	return Record[T]{}, ErrNotFound
}

// ScanVisible is Scan for the records of one tenant and of the default tenant.
func (t *Table[T]) ScanVisible(ctx context.Context, tenantID string, afterRevision uint64) iter.Seq2[Record[T], error] {
	var patterns []string
	for _, key := range (Key{TenantID: tenantID, ID: "*"}).ListVisibleKeys() {
		patterns = append(patterns, key.String())
	}
	return t.scanPatterns(ctx, patterns, afterRevision)
}
