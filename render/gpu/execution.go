package gpu

import (
	"context"
	"fmt"
	"iter"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// Without Caps.SynchronousDispatch, the host cannot time a slice while it issues it. A slice then also ends at a budget
// of cost, in the unit of WithCost, which is calibrated against the measured duration of the job's previous slice.
const (
	initialCostBudget = 64 << 20 // several frames of 1920 x 1080 pixels, which therefore are never suspended
	minCostBudget     = initialCostBudget / 32
	maxCostBudget     = initialCostBudget * 8
)

// execution is the state of a submitted job. Job.Run executes in a coroutine, which shares the locked OS thread of the
// goroutine that created it, and so its GL context.
type execution struct {
	job       Job
	ctx       context.Context
	context   *Context
	result    chan error
	isClaimed atomic.Bool
	isIdle    bool // see WithIdlePriority

	// The other fields are accessed only by the GL thread.
	resumeCoroutine  func() (struct{}, bool)
	suspendCoroutine func(struct{}) bool
	err              error
	isFinished       bool
	isBackground     bool
	isOnDevice       bool // the device has not completed the job's last slice

	sliceStart time.Time
	sliceCost  int
	costBudget int

	resumeHook     func()
	isInResumeHook bool
	canResume      func() bool // nil unless the job is waiting for a lock or a helper thread
	heldLockCount  int

	clock         clock
	pinnedBuffers map[*Buffer]bool
}

func newExecution(ctx context.Context, c *Context, job Job) *execution {
	return &execution{
		job:        job,
		ctx:        ctx,
		context:    c,
		result:     make(chan error, 1),
		isIdle:     ctx.Value(idlePriorityKey{}) != nil,
		costBudget: initialCostBudget,
	}
}

// claim reports whether this is its first call. It decides the race between starting a job and canceling it.
func (e *execution) claim() bool { return e.isClaimed.CompareAndSwap(false, true) }

func (e *execution) isStarted() bool { return e.resumeCoroutine != nil }

func (e *execution) recordError(err error) {
	if e.err == nil {
		e.err = err
	}
}

// runSlice starts or resumes the job until it is suspended or finished, and returns an estimate of the time that the
// slice occupies the device.
func (e *execution) runSlice(device queueDevice) time.Duration {
	c := e.context
	if !e.isStarted() {
		e.clock.source = c.clock.source
		// The queue runs every coroutine to its end, so none needs to be stopped.
		e.resumeCoroutine, _ = iter.Pull(func(suspend func(struct{}) bool) {
			defer addStackToPanic()
			e.suspendCoroutine = suspend
			e.recordError(device.RunChecked(func() { e.job.Run(c) }))
		})
	}

	start := time.Now()
	e.resetSlice()
	c.execution = e
	_, isSuspended := e.resumeCoroutine()
	c.execution = nil

	if isSuspended {
		e.recordError(device.RunChecked(func() {})) // a pending GL error belongs to this job, not to the next
	} else {
		e.isFinished = true
		c.unpinBuffers(e)
	}
	costDuration := float64(c.Caps.SliceDuration) * float64(e.sliceCost) / float64(e.costBudget)
	return max(time.Since(start), time.Duration(costDuration))
}

// addStackToPanic, when deferred in a coroutine, preserves the stack trace that iter.Pull would discard.
func addStackToPanic() {
	if recovered := recover(); recovered != nil {
		panic(fmt.Sprintf("%v\n\n%s", recovered, debug.Stack()))
	}
}

func (e *execution) resetSlice() {
	e.sliceStart = time.Now()
	e.sliceCost = 0
}

// calibrateCostBudget is called when the device has completed a slice. It scales the budget to Caps.SliceDuration.
func (e *execution) calibrateCostBudget() {
	const maxGrowth = 2
	if e.sliceCost < e.costBudget {
		return // the slice ended for another reason
	}
	budget := float64(e.sliceCost) * float64(e.context.Caps.SliceDuration) / float64(time.Since(e.sliceStart)+1)
	e.costBudget = int(min(max(budget, minCostBudget), float64(maxGrowth*e.costBudget), maxCostBudget))
}

// suspend returns control to the queue until the job's next slice.
func (e *execution) suspend() {
	resumeBatch := e.context.suspendBatch()
	resumeClock := e.context.suspendClock()
	e.suspendCoroutine(struct{}{})
	resumeClock()
	resumeBatch()

	e.canResume = nil
	e.abortIfEnded()
	if e.resumeHook != nil && !e.isInResumeHook {
		e.isInResumeHook = true
		e.resumeHook()
		e.isInResumeHook = false
		e.resetSlice() // so that an expensive hook does not starve the job
	}
}

func (e *execution) abortIfEnded() {
	if e.err != nil {
		Abort(e.err)
	}
	if e.isCanceled() {
		Abort(e.ctx.Err())
	}
}

func (e *execution) isCanceled() bool { return e.heldLockCount == 0 && e.ctx.Err() != nil }

// Yield aborts the running job if its context has ended, and lets other jobs run if its slice has. Dispatches and large
// transfers call it, so only a long loop on the host needs to. Outside a queue it does nothing.
//
// Other jobs may change shared state before Yield returns. Context.Lock, Context.SetResumeHook and Arena.Pin guard it.
func (c *Context) Yield() {
	e := c.execution
	if e == nil {
		return
	}
	e.abortIfEnded()
	if e.sliceCost >= e.costBudget || time.Since(e.sliceStart) >= c.Caps.SliceDuration {
		e.suspend()
	}
}

// SetResumeHook makes the running job call restore after each suspension, to repair state that other jobs may have
// changed. Suspensions during restore do not call it again.
func (c *Context) SetResumeHook(restore func()) {
	if c.execution != nil {
		c.execution.resumeHook = restore
	}
}

// Lock suspends the running job while another holds the lock called key, which must be comparable, and then acquires
// it. It guards the initialization of state that jobs share. A job that holds a lock is still suspended between slices,
// but its cancellation is postponed, so the state is never left incomplete. Locks are not reentrant.
func (c *Context) Lock(key any) (unlock func()) {
	e := c.execution
	if e == nil {
		return func() {}
	}
	for c.heldLocks[key] {
		e.suspendUntil(func() bool { return !c.heldLocks[key] })
	}

	c.heldLocks[key] = true
	e.heldLockCount++
	return func() {
		delete(c.heldLocks, key)
		e.heldLockCount--
	}
}

// suspendUntil is like suspend, but the job gets no slice until canResume returns true or it is canceled.
func (e *execution) suspendUntil(canResume func() bool) {
	e.canResume = canResume
	e.suspend()
}

func (e *execution) isBlocked() bool { return e.canResume != nil && !e.canResume() && !e.isCanceled() }
