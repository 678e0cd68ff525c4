package gpu

import "context"

type idlePriorityKey struct{}

// WithIdlePriority returns a context whose jobs run only while the queue has no other job, and compile their shaders
// only while a core is idle. Such a job has normal priority while it holds a lock, for which others may be waiting.
func WithIdlePriority(ctx context.Context) context.Context {
	return context.WithValue(ctx, idlePriorityKey{}, true)
}

func (e *execution) hasIdlePriority() bool { return e.isIdle && e.heldLockCount == 0 }
