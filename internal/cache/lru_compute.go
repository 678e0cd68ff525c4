package cache

// GetOrCompute returns the value for key. On a miss it stores the result of compute with a cost of 1. Concurrent
// callers may each call compute.
func (c *LRU[K, V]) GetOrCompute(key K, compute func() V) V {
	value, ok := c.Get(key)
	if !ok {
		value = compute()
		c.Put(key, value, 1)
	}
	return value
}
