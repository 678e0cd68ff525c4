package memfile

import (
	"sync/atomic"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

// Budget limits the total number of bytes that all requests hold in memory files. It is safe for concurrent use.
type Budget struct {
	Limit     int64
	parent    *Budget // nil unless the budget is a share
	usedBytes atomic.Int64
}

// NewShare returns a budget for at most limit bytes of b.
func (b *Budget) NewShare(limit int64) *Budget { return &Budget{Limit: limit, parent: b} }

// Used returns the number of bytes currently reserved.
func (b *Budget) Used() int64 { return b.usedBytes.Load() }

// CheckCapacity returns the error that adding size bytes to a new Buffer would cause, without reserving them.
func (b *Budget) CheckCapacity(size int64) error { return b.checkLimits(size, size) }

// Reserve accounts for size bytes that are already allocated, even if they exceed Limit, until release is called.
func (b *Budget) Reserve(size int64) (release func()) {
	b.addUsedBytes(size)
	return func() { b.addUsedBytes(-size) }
}

func (b *Budget) addUsedBytes(byteCount int64) {
	for budget := b; budget != nil; budget = budget.parent {
		budget.usedBytes.Add(byteCount)
	}
}

// checkLimits checks a request of requestBytes, of which unreservedBytes are not yet counted. It distinguishes a
// request that can never fit (LimitExceeded) from one that can be retried (Overloaded).
func (b *Budget) checkLimits(requestBytes, unreservedBytes int64) error {
	if err := limits.Check("queue-bytes", "bytes of input", requestBytes, b.Limit); err != nil {
		return err
	}
	for budget := b; budget != nil; budget = budget.parent {
		if totalBytes := budget.Used() + unreservedBytes; totalBytes > budget.Limit {
			return apperr.New(apperr.Overloaded,
				"queued input is %d bytes, which exceeds the limit of %d (--queue-bytes); retry later",
				totalBytes, budget.Limit)
		}
	}
	return nil
}
