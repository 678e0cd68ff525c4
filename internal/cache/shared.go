package cache

import (
	"container/list"
	"context"
	"sync"
)

// Item is a value that a Shared cache owns.
type Item[T any] struct {
	Value T
	// SizeBytes returns the value's current size. It is called only while no caller uses the value.
	SizeBytes func() int64
	// Free is called once, when the value is evicted. It may release other entries of the same cache.
	Free func()
}

// Shared is a reference-counted cache of values that are expensive to load. While it exceeds its capacity, it evicts
// the least recently used entries that have no references. It is safe for concurrent use.
type Shared struct {
	capacityBytes int64

	mutex        sync.Mutex
	entries      map[string]*sharedEntry
	unreferenced list.List // of *sharedEntry, least recently used first
	sizeBytes    int64
}

type sharedEntry struct {
	key       string
	loaded    chan struct{} // closed when the load has ended
	item      *Item[any]    // nil until loaded, and if the load failed
	refCount  int
	sizeBytes int64
	element   *list.Element // in Shared.unreferenced, while refCount is 0
}

// NewShared returns an empty cache. With a capacity of 0, every Acquire loads a value of its own.
func NewShared(capacityBytes int64) *Shared {
	return &Shared{capacityBytes: capacityBytes, entries: map[string]*sharedEntry{}}
}

// Acquire returns the value for key, calling load on a miss. The entry cannot be evicted until release is called.
// Concurrent callers wait for one load; if it fails, each tries its own.
func (c *Shared) Acquire[T any](
	ctx context.Context, key string, load func() (Item[T], error),
) (value T, release func(), err error) {
	if c.capacityBytes == 0 {
		item, err := load()
		return item.Value, item.Free, err
	}
	for {
		entry, isNew := c.addRef(key)
		if isNew {
			item, err := load()
			if err != nil {
				c.completeLoad(entry, nil)
				return value, nil, err
			}
			c.completeLoad(entry, &Item[any]{Value: item.Value, SizeBytes: item.SizeBytes, Free: item.Free})
		}
		select {
		case <-entry.loaded:
		case <-ctx.Done():
			c.release(entry)
			return value, nil, ctx.Err()
		}
		if entry.item != nil {
			return entry.item.Value.(T), func() { c.release(entry) }, nil
		}
	}
}

// SizeBytes returns the total size of all entries.
func (c *Shared) SizeBytes() int64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.sizeBytes
}

// EvictTo evicts unreferenced entries until the total size is at most maxBytes, or none is left.
func (c *Shared) EvictTo(maxBytes int64) {
	for entry := c.removeOldest(maxBytes); entry != nil; entry = c.removeOldest(maxBytes) {
		entry.item.Free()
	}
}

func (c *Shared) removeOldest(maxBytes int64) *sharedEntry {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.sizeBytes <= maxBytes || c.unreferenced.Len() == 0 {
		return nil
	}
	entry := c.unreferenced.Remove(c.unreferenced.Front()).(*sharedEntry)
	delete(c.entries, entry.key)
	c.sizeBytes -= entry.sizeBytes
	return entry
}

func (c *Shared) addRef(key string) (entry *sharedEntry, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	entry, exists := c.entries[key]
	if !exists {
		entry = &sharedEntry{key: key, loaded: make(chan struct{})}
		c.entries[key] = entry
	}
	entry.refCount++
	if entry.element != nil {
		c.unreferenced.Remove(entry.element)
		entry.element = nil
	}
	return entry, !exists
}

// completeLoad stores item, or removes the entry if item is nil, and wakes the callers that wait for it.
func (c *Shared) completeLoad(entry *sharedEntry, item *Item[any]) {
	c.mutex.Lock()
	if item == nil {
		delete(c.entries, entry.key)
	} else {
		entry.item = item
		c.updateSize(entry)
	}
	close(entry.loaded)
	c.mutex.Unlock()
	c.EvictTo(c.capacityBytes)
}

func (c *Shared) release(entry *sharedEntry) {
	c.mutex.Lock()
	entry.refCount--
	if entry.refCount == 0 && entry.item != nil {
		entry.element = c.unreferenced.PushBack(entry)
		c.updateSize(entry)
	}
	c.mutex.Unlock()
	c.EvictTo(c.capacityBytes)
}

func (c *Shared) updateSize(entry *sharedEntry) {
	sizeBytes := entry.item.SizeBytes()
	c.sizeBytes += sizeBytes - entry.sizeBytes
	entry.sizeBytes = sizeBytes
}
