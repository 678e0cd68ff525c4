package memory

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"glimpse/internal/apperr"
)

// fakeCache is a cache whose bytes are all evictable.
type fakeCache struct{ atomic.Int64 }

func (c *fakeCache) SizeBytes() int64       { return c.Load() }
func (c *fakeCache) EvictTo(maxBytes int64) { c.Store(max(min(c.Load(), maxBytes), 0)) }

// reserveAsync starts a reservation and returns a channel of its result, once it has succeeded or is waiting.
func reserveAsync(ctx context.Context, account *Account, byteCount int64) <-chan error {
	result := make(chan error, 1)
	go func() { result <- account.Reserve(ctx, byteCount, "frames") }()
	synctest.Wait()
	return result
}

func expectGranted(t *testing.T, description string, result <-chan error, expected bool) {
	t.Helper()
	synctest.Wait()
	if actual := len(result) > 0 && <-result == nil; actual != expected {
		t.Fatalf("%s: granted is %t, expected %t", description, actual, expected)
	}
}

func TestReserve_RefusesRequestThatExceedsCapacity(t *testing.T) {
	account := NewBudget(800, &fakeCache{}).OpenAccount()
	account.SetCachedBytes(500)
	err := account.Reserve(t.Context(), 301, "frames")
	const expected = "801 is over the limit of 800 (--worker-memory)"
	if apperr.KindOf(err) != apperr.LimitExceeded || !strings.Contains(err.Error(), expected) {
		t.Errorf("Reserve returned %v", err)
	}
}

func TestReserve_LargeRequestsWaitInOrderAndSmallOnesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(800, &fakeCache{})
		first, second, third := budget.OpenAccount(), budget.OpenAccount(), budget.OpenAccount()
		expectGranted(t, "first", reserveAsync(t.Context(), first, 600), true)
		secondResult := reserveAsync(t.Context(), second, 600)
		thirdResult := reserveAsync(t.Context(), third, 150)
		expectGranted(t, "second", secondResult, false)
		expectGranted(t, "third, behind second", thirdResult, false)
		expectGranted(t, "small", reserveAsync(t.Context(), budget.OpenAccount(), 50), true)

		first.Close()
		expectGranted(t, "second, after first", secondResult, true)
		expectGranted(t, "third, after first", thirdResult, true)
		expectGranted(t, "small, at capacity", reserveAsync(t.Context(), budget.OpenAccount(), 50), true)
	})
}

func TestReserve_EvictsOnlyWhatItNeeds(t *testing.T) {
	cache := &fakeCache{}
	cache.Store(700)
	err := NewBudget(800, cache).OpenAccount().Reserve(t.Context(), 300, "frames")
	if err != nil || cache.Load() != 500 {
		t.Errorf("Reserve returned %v and left %d bytes in the cache, expected 500", err, cache.Load())
	}
}

func TestReserve_CancellationUnblocksYoungerRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(800, &fakeCache{})
		expectGranted(t, "first", reserveAsync(t.Context(), budget.OpenAccount(), 600), true)
		ctx, cancel := context.WithCancel(t.Context())
		canceledResult := reserveAsync(ctx, budget.OpenAccount(), 600)
		youngerResult := reserveAsync(t.Context(), budget.OpenAccount(), 150)
		cancel()
		if err := <-canceledResult; !errors.Is(err, context.Canceled) {
			t.Errorf("Reserve returned %v", err)
		}
		expectGranted(t, "younger", youngerResult, true)
	})
}

// synctest fails the test if the requests deadlock.
func TestReserve_StepwiseRequestsFinishWithinBound(t *testing.T) {
	const capacity, stepCount, maxStepBytes = 800, 3, 250
	const maxUsedBytes = capacity + capacity/headroomDivisor + stepCount*maxStepBytes
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(capacity, &fakeCache{})
		var usedBytes atomic.Int64
		var group sync.WaitGroup
		for seed := range uint64(100) {
			account := budget.OpenAccount()
			group.Go(func() {
				defer account.Close()
				random := rand.New(rand.NewPCG(seed, 1))
				for range stepCount {
					byteCount := random.Int64N(maxStepBytes)
					if err := account.Reserve(t.Context(), byteCount, "frames"); err != nil {
						t.Error(err)
					}
					defer usedBytes.Add(-byteCount)
					if used := usedBytes.Add(byteCount); used > maxUsedBytes {
						t.Errorf("%d bytes are in use, more than one request above the capacity", used)
					}
					time.Sleep(time.Duration(random.IntN(100)))
				}
			})
		}
		group.Wait()
	})
}
