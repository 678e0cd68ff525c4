package cache

import "testing"

// expectLRUKeys checks which of the keys a to d are present.
func expectLRUKeys(t *testing.T, lru *LRU[rune, int], expected string) {
	t.Helper()
	actual := ""
	for _, key := range "abcd" {
		if _, ok := lru.Get(key); ok {
			actual += string(key)
		}
	}
	if actual != expected {
		t.Errorf("keys = %q, expected %q", actual, expected)
	}
}

func TestLRU_EvictsLeastRecentlyUsed(t *testing.T) {
	lru := NewLRU[rune, int](3)
	for _, key := range "abc" {
		lru.Put(key, 0, 1)
	}
	lru.Get('a')

	lru.Put('d', 0, 2)
	expectLRUKeys(t, lru, "ad")
}

func TestLRU_ReplaceAndDeleteReleaseCost(t *testing.T) {
	lru := NewLRU[rune, int](4)
	lru.Put('a', 1, 2)
	lru.Put('b', 1, 2)
	lru.Put('a', 2, 1)
	lru.Delete('b')
	lru.Put('c', 1, 3)

	expectLRUKeys(t, lru, "ac")
	if actual, _ := lru.Get('a'); actual != 2 {
		t.Errorf("value = %d, expected 2", actual)
	}
}

func TestLRU_OversizedEntryEvictsNoOtherKey(t *testing.T) {
	lru := NewLRU[rune, int](2)
	lru.Put('a', 0, 1)
	lru.Put('b', 0, 1)

	lru.Put('b', 0, 3)
	expectLRUKeys(t, lru, "a")
}
