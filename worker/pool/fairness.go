package pool

import (
	"slices"

	"glimpse/internal/apperr"
)

// Owner is the tenant on whose behalf work runs. The zero value is a tenant that has the pool to itself.
type Owner struct {
	Name string
	// LimitSlots, if set, returns how many of the slotCount slots of one class the owner may use at once.
	LimitSlots func(slotCount int) int
	// MaxQueueLength, if positive, bounds the owner's waiting requests.
	MaxQueueLength int
}

// fairness is the state that makes owners take turns. Each request is assigned to a round, in which its owner has no
// other request of its class, and rounds are served in order. It is guarded by Pool.mutex.
type fairness struct {
	currentRound [workClassCount]uint64 // the latest in which a slot was granted
	usedSlots    map[ownerClass]int
}

type ownerClass struct {
	ownerName string
	class     WorkClass
}

func (slot *slotRequest) getOwnerClass() ownerClass {
	return ownerClass{ownerName: slot.owner.Name, class: slot.class}
}

// isDroppable reports whether slot may be rejected. Retries and jobs have already been accepted.
func (slot *slotRequest) isDroppable() bool { return slot.crashCount == 0 && slot.class != Job }

// chooseRound returns the first future round that follows the queued requests of slot's owner.
func (p *Pool) chooseRound(slot *slotRequest) uint64 {
	round := p.fairness.currentRound[slot.class]
	for _, queued := range slices.Backward(p.queue) {
		if queued.getOwnerClass() == slot.getOwnerClass() {
			return max(round, queued.round) + 1
		}
	}
	return round + 1
}

// isOwnerAtSlotLimit reports whether the remaining slots of slot's class are reserved for other owners.
func (p *Pool) isOwnerAtSlotLimit(slot *slotRequest) bool {
	if slot.owner.LimitSlots == nil {
		return false
	}
	slotCount := len(p.workers) * p.config.Slots[slot.class]
	return p.fairness.usedSlots[slot.getOwnerClass()] >= slot.owner.LimitSlots(slotCount)
}

func (f *fairness) recordGrant(slot *slotRequest) {
	if f.usedSlots == nil {
		f.usedSlots = map[ownerClass]int{}
	}
	f.usedSlots[slot.getOwnerClass()]++
	f.currentRound[slot.class] = max(f.currentRound[slot.class], slot.round)
}

func (f *fairness) recordRelease(slot *slotRequest) { f.usedSlots[slot.getOwnerClass()]-- }

// enforceQueueLimits rejects one request if newest, which is queued, has taken the queue past a limit. A full queue
// drops the latest request of the owner that has the most, so that owner cannot keep the others out.
func (p *Pool) enforceQueueLimits(newest *slotRequest) {
	ownerLimit := newest.owner.MaxQueueLength
	if ownerLimit == 0 && len(p.queue) <= p.config.MaxQueueLength {
		return
	}

	countByOwner := map[string]int{}
	latestByOwner := map[string]*slotRequest{}
	for _, slot := range p.queue {
		if !slot.isDroppable() {
			continue
		}
		countByOwner[slot.owner.Name]++
		if latest := latestByOwner[slot.owner.Name]; latest == nil || slot.enqueuedAt.After(latest.enqueuedAt) {
			latestByOwner[slot.owner.Name] = slot
		}
	}
	if ownerLimit > 0 && countByOwner[newest.owner.Name] > ownerLimit {
		p.rejectRequest(newest, apperr.New(apperr.Overloaded,
			"%d requests of this tenant are already waiting (queue in --tenants-file); retry later", ownerLimit))
		return
	}
	if len(p.queue) <= p.config.MaxQueueLength {
		return
	}

	dropped := newest
	for name, count := range countByOwner {
		if count > countByOwner[dropped.owner.Name] {
			dropped = latestByOwner[name]
		}
	}
	p.rejectRequest(dropped, apperr.New(apperr.Overloaded,
		"%d requests are already waiting (--queue); retry later", p.config.MaxQueueLength))
}

func (p *Pool) rejectRequest(slot *slotRequest, err error) {
	p.removeFromQueue(slot)
	slot.err = err
	close(slot.resolved)
}

// CountQueuedByOwner returns the number of queued requests of each Owner.Name.
func (p *Pool) CountQueuedByOwner() map[string]int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	countByOwner := map[string]int{}
	for _, slot := range p.queue {
		countByOwner[slot.owner.Name]++
	}
	return countByOwner
}
