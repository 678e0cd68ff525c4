package pool

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"glimpse/internal/apperr"
)

// enqueueForOwners enqueues one request for each letter of names, and returns the requests.
func enqueueForOwners(p *testPool, template Owner, names string) []*slotRequest {
	var slots []*slotRequest
	for name := range strings.SplitSeq(names, "") {
		template.Name = name
		slot := newSlotRequest(Work{Owner: template}, 0)
		p.enqueue(slot)
		slots = append(slots, slot)
	}
	return slots
}

// describeRequests returns one letter for each of slots: granted, queued or rejected.
func describeRequests(slots []*slotRequest) string {
	var letters []byte
	for _, slot := range slots {
		switch {
		case slot.worker != nil:
			letters = append(letters, 'g')
		case apperr.KindOf(slot.err) == apperr.Overloaded:
			letters = append(letters, 'r')
		default:
			letters = append(letters, 'q')
		}
	}
	return string(letters)
}

func TestQueue_OwnersTakeTurns(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 10})
	slots := enqueueForOwners(p, Owner{}, "aaaaabbc")

	var order strings.Builder
	for len(slots) > 0 {
		index := strings.IndexByte(describeRequests(slots), 'g')
		order.WriteString(slots[index].owner.Name)
		p.releaseSlot(slots[index])
		slots = slices.Delete(slots, index, index+1)
	}
	if expected := "aabcabaa"; order.String() != expected {
		t.Errorf("order = %s, expected %s", &order, expected)
	}
}

func TestQueue_DividesSlotsAndQueue(t *testing.T) {
	leaveOneSlot := func(slotCount int) int { return slotCount - 1 }
	for name, test := range map[string]struct {
		template        Owner
		names, expected string
	}{
		"LongestQueueDrops": {Owner{}, "aaaaaaaabbb", "gggqqrrrqqr"},
		"SlotIsReserved":    {Owner{LimitSlots: leaveOneSlot}, "aaabb", "ggqgq"},
		"OwnerQueueLimit":   {Owner{MaxQueueLength: 1}, "aaaaab", "gggqrq"},
	} {
		t.Run(name, func(t *testing.T) {
			p := startTestPool(t, testPoolSize{workers: 1, slots: 3, queue: 4})
			if actual := describeRequests(enqueueForOwners(p, test.template, test.names)); actual != test.expected {
				t.Errorf("requests of %s = %s, expected %s", test.names, actual, test.expected)
			}
		})
	}
}

func TestQueue_TimeoutWhileWaitingIsUnavailable(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 1})
	enqueueForOwners(p, Owner{}, "a")

	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := p.Do(ctx, Work{}); apperr.KindOf(err) != apperr.Unavailable {
		t.Errorf("error = %v, expected Unavailable", err)
	}
}
