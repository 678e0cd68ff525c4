package lighting

import (
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
)

// maxCacheEntries is the capacity of a resourceCache: the number of concurrent requests with different lighting that
// can share a scene without evicting each other's resources. A shadow map takes up to 32 MiB.
const maxCacheEntries = 4

// resourceCache is an LRU cache of device resources that depend on a key and a pose. It holds one pose per key, so
// the frames of an animation replace each other instead of evicting the entries of other requests.
//
// The zero value is an empty cache. It must be used on the GL thread.
type resourceCache[Key comparable] struct {
	entries []cachedResource[Key] // least recently used first
}

type cachedResource[Key comparable] struct {
	key      Key
	pose     *gpuscene.Pose
	arena    *gpu.Arena
	bindings gpu.Bindings
}

// getOrCreate returns the bindings for key and pose. On a miss it calls create with the arena of the new entry.
func (c *resourceCache[Key]) getOrCreate(
	context *gpu.Context, key Key, pose *gpuscene.Pose, create func(*gpu.Arena) gpu.Bindings,
) gpu.Bindings {
	entry := c.takeEntry(context, key)
	// Runs even if create aborts, so that the cache still owns the arena.
	defer func() { c.putEntry(entry) }()

	if entry.bindings == nil || entry.pose != pose {
		entry.arena.Release()
		entry.bindings = nil
		entry.pose = pose
		entry.bindings = create(entry.arena)
	}
	entry.arena.Pin() // another job may replace the entry while this one is suspended
	return entry.bindings
}

// takeEntry removes and returns the entry for key, or returns an empty entry if there is none.
func (c *resourceCache[Key]) takeEntry(context *gpu.Context, key Key) cachedResource[Key] {
	for i, entry := range c.entries {
		if entry.key == key {
			c.entries = slices.Delete(c.entries, i, i+1)
			return entry
		}
	}
	return cachedResource[Key]{key: key, arena: context.NewArena()}
}

// putEntry adds entry as the most recently used. It evicts an entry with the same key, which another job may have added
// while this one was suspended, or else the least recently used entry of a full cache.
func (c *resourceCache[Key]) putEntry(entry cachedResource[Key]) {
	evicted := slices.IndexFunc(c.entries, func(other cachedResource[Key]) bool { return other.key == entry.key })
	if evicted < 0 && len(c.entries) == maxCacheEntries {
		evicted = 0
	}
	if evicted >= 0 {
		c.entries[evicted].arena.Release()
		c.entries = slices.Delete(c.entries, evicted, evicted+1)
	}
	c.entries = append(c.entries, entry)
}

// Bytes returns the device memory of all entries.
func (c *resourceCache[Key]) Bytes() int64 {
	var total int64
	for _, entry := range c.entries {
		total += entry.arena.Bytes()
	}
	return total
}

// Release frees all entries.
func (c *resourceCache[Key]) Release() {
	for _, entry := range c.entries {
		entry.arena.Release()
	}
	c.entries = nil
}
