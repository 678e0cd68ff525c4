package assets

import (
	"context"
	"time"

	"glimpse/service/store"
)

const (
	// cacheTTL is how long a node renders an asset without checking that it still exists.
	cacheTTL = time.Second
	// revalidationTimeout bounds the wait for storage when an expired entry can be used instead.
	revalidationTimeout = 250 * time.Millisecond
	maxCacheEntries     = 4096
)

type cacheEntry struct {
	asset    Asset
	cachedAt time.Time
}

// GetCached is Get for renders. It uses an expired cache entry if storage is slow or unavailable, because a
// worker that has the model cached does not need storage.
func (s *Store) GetCached(ctx context.Context, key store.Key) (Asset, error) {
	entry, isCached := s.findCacheEntry(key)
	if isCached && time.Since(entry.cachedAt) < cacheTTL {
		return entry.asset, nil
	}
	if isCached {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, revalidationTimeout)
		defer cancel()
	}

	asset, err := s.Get(ctx, key)
	if err != nil {
		// Get evicts the entry of an asset that does not exist, so a remaining entry means a storage failure.
		stale, ok := s.findCacheEntry(key)
		if !ok {
			return Asset{}, err
		}
		asset = stale.asset
	}

	s.cache.Put(store.Key{TenantID: asset.TenantID, ID: key.ID}, cacheEntry{asset: asset, cachedAt: time.Now()}, 1)
	return asset, nil
}

func (s *Store) findCacheEntry(key store.Key) (cacheEntry, bool) {
	for _, visibleKey := range key.ListVisibleKeys() {
		if entry, isCached := s.cache.Get(visibleKey); isCached {
			return entry, true
		}
	}
	return cacheEntry{}, false
}
