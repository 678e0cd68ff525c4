package pool

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"glimpse/internal/apperr"
	"glimpse/request"
)

var affinitySeed = maphash.MakeSeed()

// slotRequest is a request for one slot on a worker and, once granted, the slot itself.
type slotRequest struct {
	class        WorkClass
	isLarge      bool
	owner        Owner
	round        uint64 // see fairness
	crashCount   int    // worker crashes during earlier attempts at this work
	affinityHash uint64 // selects the worker that is most likely to have the model cached
	enqueuedAt   time.Time

	resolved chan struct{} // closed once either err, or worker and process, are set
	err      error
	worker   *worker
	process  *process
}

func newSlotRequest(work Work, crashCount int) *slotRequest {
	return &slotRequest{
		class:        work.Class,
		isLarge:      work.IsLarge,
		owner:        work.Owner,
		crashCount:   crashCount,
		affinityHash: maphash.String(affinitySeed, work.Inputs[request.SceneFieldPath].Key),
		enqueuedAt:   time.Now(),
		resolved:     make(chan struct{}),
	}
}

// acquireSlot blocks until a slot is granted. The caller must pass the result to releaseSlot.
func (p *Pool) acquireSlot(ctx context.Context, work Work, crashCount int) (*slotRequest, error) {
	slot := newSlotRequest(work, crashCount)
	p.enqueue(slot)
	select {
	case <-slot.resolved:
		return slot, slot.err
	case <-ctx.Done():
	}

	p.updateAndDispatch(func() { p.removeFromQueue(slot) })
	if slot.worker != nil { // The slot was granted concurrently with the cancellation.
		p.releaseSlot(slot)
	}
	return nil, attributeTimeout(ctx, context.Cause(ctx), time.Since(slot.enqueuedAt), 0)
}

// attributeTimeout returns err, unless ctx has timed out and the work spent longer in the queue than on a worker. The
// cause is then the pool's load rather than the work's size, and a retry can succeed.
func attributeTimeout(ctx context.Context, err error, queueTime, runTime time.Duration) error {
	if !errors.Is(ctx.Err(), context.DeadlineExceeded) || queueTime < runTime {
		return err
	}
	return apperr.New(apperr.Unavailable,
		"the request timed out after waiting %v for a worker (--render-timeout): retry later, or use POST /jobs",
		queueTime.Round(time.Millisecond))
}

// enqueue inserts slot into the queue, which is ordered by descending crashCount, then by round, then by arrival.
// If that exceeds a limit, it rejects slot or another request.
func (p *Pool) enqueue(slot *slotRequest) {
	p.mutex.Lock()
	defer p.mutex.Unlock()

	slot.round = p.chooseRound(slot)
	index := len(p.queue)
	for index > 0 && slot.precedes(p.queue[index-1]) {
		index--
	}
	p.queue = slices.Insert(p.queue, index, slot)
	p.dispatch()

	if slot.isDroppable() && slot.worker == nil && slot.err == nil {
		p.enforceQueueLimits(slot)
	}
}

func (slot *slotRequest) precedes(other *slotRequest) bool {
	return cmp.Or(cmp.Compare(other.crashCount, slot.crashCount), cmp.Compare(slot.round, other.round)) < 0
}

func (p *Pool) removeFromQueue(slot *slotRequest) {
	p.queue = slices.DeleteFunc(p.queue, func(queued *slotRequest) bool { return queued == slot })
}

func (p *Pool) releaseSlot(slot *slotRequest) {
	p.updateAndDispatch(func() {
		slot.worker.addUsedSlots(slot, -1)
		p.fairness.recordRelease(slot)
		slot.endIsolation()
	})
}

// endIsolation allows new work on the slot's process again. A process that has exited keeps its isolatedRequest,
// which Do reads to attribute the crash.
func (slot *slotRequest) endIsolation() {
	if slot.process.isAlive() {
		slot.process.isolatedRequest.CompareAndSwap(slot, nil)
	}
}
