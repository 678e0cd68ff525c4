package pool

import (
	"slices"
	"time"

	"glimpse/internal/apperr"
)

// crashIsolationTimeout bounds how long a request retried after one crash blocks new requests on its worker.
// Isolation ends earlier when its first frame completes: a bad file crashes before that, and an unrelated long video
// must not stall the queue. A request retried after two crashes runs alone from start to end.
const crashIsolationTimeout = 2 * time.Second

// With these weights, a request stays on the worker that caches its model unless that worker runs at least two more
// calls than another.
const (
	costPerUsedSlot  = 2
	affinityDiscount = 3
)

// updateAndDispatch calls update with p.mutex held, and then grants the slots that have become available.
func (p *Pool) updateAndDispatch(update func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	update()
	p.dispatch()
}

// dispatch grants free slots to queued requests in order. The caller must hold p.mutex.
func (p *Pool) dispatch() {
	allWorkersFailed := !slices.ContainsFunc(p.workers, func(w *worker) bool { return w.startErr == nil })
	if allWorkersFailed {
		p.failQueuedRequests()
		return
	}

	var isClassFull [workClassCount]bool
	var drainingWorker *worker // must become idle for a request that runs alone
	p.queue = slices.DeleteFunc(p.queue, func(slot *slotRequest) bool {
		if isClassFull[slot.class] || p.isOwnerAtSlotLimit(slot) {
			return false
		}
		w := p.selectWorker(slot, drainingWorker)
		if w == nil {
			isClassFull[slot.class] = !slot.isLarge
			return false
		}
		if slot.crashCount > 1 && w.countUsedSlots() > 0 {
			drainingWorker = w
			return false
		}
		p.grantSlot(slot, w)
		return true
	})
}

func (p *Pool) failQueuedRequests() {
	for _, slot := range p.queue {
		slot.err = apperr.New(apperr.Unavailable, "no worker is running: %v", p.workers[0].startErr)
		close(slot.resolved)
	}
	p.queue = nil
}

// selectWorker returns the lowest-cost worker that can accept slot, or nil if there is none.
func (p *Pool) selectWorker(slot *slotRequest, drainingWorker *worker) *worker {
	preferredIndex := int(slot.affinityHash % uint64(len(p.workers)))
	var best *worker
	var bestCost int
	for index, w := range p.workers {
		if !p.canAccept(w, slot) || w == drainingWorker && !w.canAcceptWhileDraining(slot) {
			continue
		}
		cost := costPerUsedSlot * w.countUsedSlots()
		if slot.crashCount == 0 && index == preferredIndex {
			cost -= affinityDiscount
		}
		if best == nil || cost < bestCost {
			best = w
			bestCost = cost
		}
	}
	return best
}

func (p *Pool) canAccept(w *worker, slot *slotRequest) bool {
	if w.process == nil || !w.process.isAlive() || w.process.isolatedRequest.Load() != nil {
		return false
	}
	slotCount := p.config.Slots[slot.class]
	if slot.isLarge && w.largeSlots[slot.class] >= max(slotCount-1, 1) {
		return false
	}
	return w.usedSlots[slot.class] < slotCount
}

// canAcceptWhileDraining lets small stills run until the long work of w has ended, which may take minutes.
func (w *worker) canAcceptWhileDraining(slot *slotRequest) bool {
	smallStillCount := w.usedSlots[Still] - w.largeSlots[Still]
	return slot.class == Still && !slot.isLarge && w.countUsedSlots() > smallStillCount
}

func (w *worker) addUsedSlots(slot *slotRequest, count int) {
	w.usedSlots[slot.class] += count
	if slot.isLarge {
		w.largeSlots[slot.class] += count
	}
}

func (p *Pool) grantSlot(slot *slotRequest, w *worker) {
	slot.worker = w
	slot.process = w.process
	w.addUsedSlots(slot, 1)
	p.fairness.recordGrant(slot)
	if slot.crashCount > 0 {
		w.process.isolatedRequest.Store(slot)
	}
	if slot.crashCount == 1 {
		time.AfterFunc(crashIsolationTimeout, func() { p.updateAndDispatch(slot.endIsolation) })
	}
	close(slot.resolved)
}
