package cache_test

import (
	"slices"
	"testing"

	"glimpse/internal/cache"
)

func TestLRU_GetOrComputeComputesOnlyOnMiss(t *testing.T) {
	lru := cache.NewLRU[int, int](1)
	var computedKeys []int
	for _, key := range []int{1, 1, 2, 1} {
		value := lru.GetOrCompute(key, func() int {
			computedKeys = append(computedKeys, key)
			return 10 * key
		})
		if value != 10*key {
			t.Errorf("the value of %d is %d", key, value)
		}
	}
	if expected := []int{1, 2, 1}; !slices.Equal(computedKeys, expected) {
		t.Errorf("the computed keys are %v, expected %v", computedKeys, expected)
	}
}
