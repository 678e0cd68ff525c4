// Package memory divides the memory of a worker among its requests and its cache.
package memory

import (
	"context"
	"sync"

	"glimpse/internal/apperr"
)

// headroomDivisor gives the fraction of the capacity by which small accounts may exceed it, and the size up to which an
// account is small. Large requests therefore cannot keep a thumbnail waiting.
const headroomDivisor = 8

// Cache is memory that counts against a budget, and that the budget reclaims when a request needs it.
type Cache interface {
	SizeBytes() int64
	// EvictTo frees unused entries until the size is at most maxBytes, or none is left.
	EvictTo(maxBytes int64)
}

// Budget bounds the sum of its accounts' reservations and its cache. It is safe for concurrent use.
//
// A request reserves in several steps, so requests that each hold a part of the capacity could wait for each other.
// When no request can proceed, the oldest is therefore allowed to exceed the capacity until it ends.
type Budget struct {
	capacityBytes int64
	cache         Cache

	mutex         sync.Mutex
	reservedBytes int64
	accounts      map[*Account]bool
	openedCount   uint64
	changed       chan struct{} // closed when a waiting account must check again; nil if none waits
}

// NewBudget returns a budget of capacityBytes, the value of --worker-memory.
func NewBudget(capacityBytes int64, cache Cache) *Budget {
	return &Budget{capacityBytes: capacityBytes, cache: cache, accounts: map[*Account]bool{}}
}

// Account is the memory of one request. It is safe for concurrent use.
type Account struct {
	budget *Budget
	number uint64 // in the order of opening

	// Guarded by the mutex of the budget.
	reservedBytes int64
	cachedBytes   int64 // in cache entries that the request uses
	waitingCount  int   // the calls of Reserve in progress
	isActive      bool  // other accounts can expect this one to finish without their help
}

// OpenAccount returns an empty account, which the caller must close.
func (b *Budget) OpenAccount() *Account {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.openedCount++
	account := &Account{budget: b, number: b.openedCount}
	b.accounts[account] = true
	return account
}

// Reserve adds byteCount bytes to the account, and waits until they are available. Call it before allocating them, and
// never on the GL thread. If the request alone would exceed the budget, it returns an error that names purpose.
func (a *Account) Reserve(ctx context.Context, byteCount int64, purpose string) error {
	b := a.budget
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if total := a.reservedBytes + a.cachedBytes + byteCount; total > b.capacityBytes {
		quantity := "bytes of memory for the request, with " + purpose
		return apperr.TooLarge("worker-memory", quantity, total, b.capacityBytes)
	}

	a.isActive = true
	a.waitingCount++
	defer func() { a.waitingCount-- }()
	for isFirstCheck := true; !a.tryReserve(byteCount); isFirstCheck = false {
		if isFirstCheck {
			b.notifyWaiters() // this may have been the last account that was running
		}
		if err := b.waitForChange(ctx); err != nil {
			b.notifyWaiters()
			return err
		}
	}
	return nil
}

// tryReserve makes a reservation unless the account has to wait. It may release the mutex in order to evict.
func (a *Account) tryReserve(byteCount int64) bool {
	b := a.budget
	limit, headroom := b.capacityBytes, b.capacityBytes/headroomDivisor
	if a.reservedBytes+byteCount <= headroom {
		limit += headroom
	} else if a.reservedBytes == 0 && b.hasOlderWaiter(a) {
		return false // or else a sequence of smaller requests would starve the older one
	}

	getRoom := func() int64 { return limit - b.reservedBytes - byteCount }
	mayExceed := func() bool { return !b.hasOlderWaiter(a) && !b.hasRunningAccount() }
	if room := getRoom(); b.cache.SizeBytes() > room && (room >= 0 || mayExceed()) {
		b.mutex.Unlock()
		b.cache.EvictTo(room)
		b.mutex.Lock()
	}
	if b.cache.SizeBytes() > getRoom() && !mayExceed() {
		return false
	}

	a.reservedBytes += byteCount
	b.reservedBytes += byteCount
	b.notifyWaiters() // the next oldest may fit too
	return true
}

func (b *Budget) hasOlderWaiter(than *Account) bool {
	for account := range b.accounts {
		if account.waitingCount > 0 && account.number < than.number {
			return true
		}
	}
	return false
}

func (b *Budget) hasRunningAccount() bool {
	for account := range b.accounts {
		if account.isActive && account.waitingCount == 0 {
			return true
		}
	}
	return false
}

// waitForChange releases the mutex until notifyWaiters is called or ctx ends.
func (b *Budget) waitForChange(ctx context.Context) error {
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	changed := b.changed
	b.mutex.Unlock()
	defer b.mutex.Lock()

	select {
	case <-changed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *Budget) notifyWaiters() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

func (a *Account) update(change func()) {
	a.budget.mutex.Lock()
	defer a.budget.mutex.Unlock()
	change()
	a.budget.notifyWaiters()
}

// AvailableBytes returns the size of the largest reservation that Reserve would not refuse.
func (a *Account) AvailableBytes() int64 {
	a.budget.mutex.Lock()
	defer a.budget.mutex.Unlock()
	return a.budget.capacityBytes - a.reservedBytes - a.cachedBytes
}

// MoveToCache releases the account's reservations, because the cache now counts that memory. They still count towards
// the limit of this request.
func (a *Account) MoveToCache() {
	a.update(func() {
		a.cachedBytes += a.reservedBytes
		a.budget.reservedBytes -= a.reservedBytes
		a.reservedBytes = 0
	})
}

// SetCachedBytes sets the size of the cache entries that the request uses.
func (a *Account) SetCachedBytes(byteCount int64) { a.update(func() { a.cachedBytes = byteCount }) }

// SetBlocked declares that, until its next Reserve, the request may wait for another that is waiting for memory.
func (a *Account) SetBlocked() { a.update(func() { a.isActive = false }) }

// Close releases the account's reservations. The request must first release its cache entries.
func (a *Account) Close() {
	a.update(func() {
		a.budget.reservedBytes -= a.reservedBytes
		a.reservedBytes = 0
		delete(a.budget.accounts, a)
	})
}
