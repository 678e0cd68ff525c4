// Package assets stores uploaded files under the SHA-256 of their content.
package assets

import (
	"context"
	"errors"
	"io"
	"regexp"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/cache"
	"glimpse/service/store"
)

const blobKind = "asset"

var idPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Asset refers to a stored file and to its JSON description.
type Asset struct {
	File        store.Blob `json:"file"`
	Description store.Blob `json:"description"`
	TenantID    string     `json:"tenant,omitempty"`
	Created     time.Time  `json:"created,omitzero"` // zero in format 1
	Expires     time.Time  `json:"expires,omitzero"` // zero for a permanent asset
}

func (a Asset) isExpired() bool { return !a.Expires.IsZero() && time.Now().After(a.Expires) }

// Store is the set of assets. A method that takes a store.Key finds the tenant's asset, or else the default tenant's.
type Store struct {
	records  *store.Table[Asset]
	expiries *store.Table[time.Time] // an index of the temporary assets, with the same keys
	pins     *store.Table[struct{}]  // keyed by pinKey
	blobs    *store.Blobs
	cache    *cache.LRU[store.Key, cacheEntry]
}

// New returns the assets in storage.
func New(storage *store.Store) *Store {
	return &Store{
		records:  store.NewTable[Asset](storage, "assets"),
		expiries: store.NewTable[time.Time](storage, "expiries"),
		pins:     store.NewTable[struct{}](storage, "holds"),
		blobs:    storage.Blobs(),
		cache:    cache.NewLRU[store.Key, cacheEntry](maxCacheEntries),
	}
}

// Get reads an asset from storage.
func (s *Store) Get(ctx context.Context, key store.Key) (Asset, error) {
	record, err := s.getRecord(ctx, key)
	return record.Value, err
}

func (s *Store) getRecord(ctx context.Context, key store.Key) (store.Record[Asset], error) {
	if !idPattern.MatchString(key.ID) {
		return store.Record[Asset]{}, newNotFoundError(key.ID)
	}

	for _, visibleKey := range key.ListVisibleKeys() {
		record, err := s.records.Get(ctx, visibleKey.String())
		if !errors.Is(err, store.ErrNotFound) && !record.Value.isExpired() {
			return record, err
		}
		s.cache.Delete(visibleKey)
	}
	return store.Record[Asset]{}, newNotFoundError(key.ID)
}

func newNotFoundError(id string) error {
	return apperr.New(apperr.NotFound, "there is no asset %.64q: upload it with POST /assets", id)
}

// Open returns a reader of an asset's File or Description.
func (s *Store) Open(ctx context.Context, blob store.Blob) io.ReadSeeker {
	return s.blobs.Open(ctx, blob)
}

// Delete removes an asset. Its blobs stay readable while it is pinned.
func (s *Store) Delete(ctx context.Context, key store.Key) error {
	record, err := s.getRecord(ctx, key)
	if err != nil {
		return err
	}
	return s.deleteRecord(ctx, record)
}

func (s *Store) deleteRecord(ctx context.Context, record store.Record[Asset]) error {
	if err := s.records.DeleteRecord(ctx, record); err != nil {
		return err
	}

	key := store.ParseKey(record.Key)
	s.cache.Delete(key)
	return s.discardIfUnused(ctx, key, record.Value)
}
