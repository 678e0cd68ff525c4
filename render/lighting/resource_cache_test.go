package lighting

import (
	"errors"
	"slices"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
)

const testResourceBytes = 1024

func TestResourceCache_CreatesOnlyOnMiss(t *testing.T) {
	// The tens digit of a lookup is its key, and the ones digit is its pose.
	cases := map[string]struct {
		lookups, expectedMisses []int
		expectedEntryCount      int
	}{
		"alternating keys": {
			lookups:            []int{10, 20, 10, 20},
			expectedMisses:     []int{10, 20},
			expectedEntryCount: 2,
		},
		"least recently used entry is evicted": {
			lookups:            []int{10, 20, 30, 40, 10, 50, 10, 20},
			expectedMisses:     []int{10, 20, 30, 40, 50, 20},
			expectedEntryCount: maxCacheEntries,
		},
		"animation occupies one entry": {
			lookups:            []int{10, 20, 21, 22, 23, 24, 10},
			expectedMisses:     []int{10, 20, 21, 22, 23, 24},
			expectedEntryCount: 2,
		},
	}

	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		var poses [10]gpuscene.Pose
		for name, testCase := range cases {
			var cache resourceCache[int]
			var misses []int
			var entryBytes int64
			for _, lookup := range testCase.lookups {
				key, pose := lookup/10, &poses[lookup%10]
				bindings := cache.getOrCreate(context, key, pose, func(arena *gpu.Arena) gpu.Bindings {
					misses = append(misses, lookup)
					entryBytes = int64(arena.Buffer(testResourceBytes).Size)
					return gpu.Bindings{"lookup": lookup}
				})
				if bindings["lookup"] != lookup {
					t.Errorf("%s: lookup %d returned %v", name, lookup, bindings)
				}
			}

			if !slices.Equal(misses, testCase.expectedMisses) {
				t.Errorf("%s: the misses are %v, expected %v", name, misses, testCase.expectedMisses)
			}
			if expected := int64(testCase.expectedEntryCount) * entryBytes; cache.Bytes() != expected {
				t.Errorf("%s: the cache holds %d bytes, expected %d", name, cache.Bytes(), expected)
			}
			cache.Release()
		}
	})
}

func TestResourceCache_RetriesAfterAbort(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, context *gpu.Context) {
		var cache resourceCache[int]
		defer cache.Release()

		expectedErr := errors.New("create failed")
		err := context.RunChecked(func() {
			cache.getOrCreate(context, 1, nil, func(arena *gpu.Arena) gpu.Bindings {
				arena.Buffer(testResourceBytes)
				gpu.Abort(expectedErr)
				return nil
			})
		})
		if !errors.Is(err, expectedErr) || cache.Bytes() == 0 {
			t.Errorf("after the abort: error %v and %d bytes, expected the cache to own the buffer", err, cache.Bytes())
		}

		bindings := cache.getOrCreate(context, 1, nil, func(*gpu.Arena) gpu.Bindings { return gpu.Bindings{} })
		if bindings == nil || cache.Bytes() != 0 {
			t.Errorf("after the retry: bindings %v and %d bytes, expected a new, empty entry", bindings, cache.Bytes())
		}
	})
}
