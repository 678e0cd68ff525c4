// Package cache provides bounded in-memory caches.
package cache

import (
	"container/list"
	"sync"
)

// LRU is a map that evicts its least recently used entries to keep their total cost within a capacity.
// It is safe for concurrent use.
type LRU[K comparable, V any] struct {
	capacity int

	mu        sync.Mutex
	elements  map[K]*list.Element
	recency   list.List // of *lruEntry, most recently used first
	totalCost int
}

type lruEntry[K comparable, V any] struct {
	key   K
	value V
	cost  int
}

// NewLRU returns an empty cache. The unit of capacity is that of the costs passed to Put.
func NewLRU[K comparable, V any](capacity int) *LRU[K, V] {
	return &LRU[K, V]{capacity: capacity, elements: map[K]*list.Element{}}
}

// Get returns the value for key and marks it as most recently used.
func (c *LRU[K, V]) Get(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()

	element, ok := c.elements[key]
	if !ok {
		return value, false
	}
	c.recency.MoveToFront(element)
	return element.Value.(*lruEntry[K, V]).value, true
}

// Put sets the value for key. If cost exceeds the capacity, it only removes the previous value.
func (c *LRU[K, V]) Put(key K, value V, cost int) {
	c.mu.Lock()
	defer c.mu.Unlock()

	c.deleteLocked(key)
	if cost > c.capacity {
		return
	}

	c.elements[key] = c.recency.PushFront(&lruEntry[K, V]{key: key, value: value, cost: cost})
	c.totalCost += cost
	for c.totalCost > c.capacity {
		c.deleteLocked(c.recency.Back().Value.(*lruEntry[K, V]).key)
	}
}

// Delete removes key if it is present.
func (c *LRU[K, V]) Delete(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deleteLocked(key)
}

func (c *LRU[K, V]) deleteLocked(key K) {
	element, ok := c.elements[key]
	if !ok {
		return
	}
	delete(c.elements, key)
	c.totalCost -= c.recency.Remove(element).(*lruEntry[K, V]).cost
}
