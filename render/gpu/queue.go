package gpu

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

const (
	// maxSlicesInFlight bounds the slices that the device has not completed. It is high enough to keep the device busy
	// and low enough to bound the latency of a new job.
	maxSlicesInFlight = 4
	// fencePollInterval is the longest wait on a fence before the queue checks for new jobs.
	fencePollInterval = 30 * time.Microsecond
)

// ErrQueueClosed is returned by Queue.Submit after Queue.Close.
var ErrQueueClosed = errors.New("the GL queue is closed")

// Job is a unit of work for the GL thread. It runs in slices of about Caps.SliceDuration, between which other jobs
// run; see Context.Yield.
type Job struct {
	// Run issues the job's GL commands.
	Run func(*Context)
	// OnComplete, if not nil, runs on the GL thread after the device has executed those commands, even if Run failed.
	OnComplete func()
	// LowPriority makes the job wait for its first slice among the suspended jobs, instead of ahead of them.
	LowPriority bool
	// Group, if not nil, is a comparable key. Jobs with equal keys never interleave, and share one turn.
	Group any
}

// queueDevice is the part of a Context that makes the GL calls of scheduling.
type queueDevice interface {
	RunChecked(work func()) error
	Trim(all bool)
	// insertFence returns the Wait method of a new Fence.
	insertFence() func(timeout time.Duration) bool
}

// pendingSlice is a slice that has been issued and that the device may not have completed.
type pendingSlice struct {
	execution    *execution
	waitForFence func(timeout time.Duration) bool
}

// Queue owns a Context and runs jobs on its thread. It is safe for concurrent use.
type Queue struct {
	context   *Context
	device    queueDevice
	submitted chan *execution
	wakeups   chan struct{} // receives when a blocked job may have become runnable
	closing   chan struct{}
	closed    chan struct{}
	closeOnce sync.Once

	// Accessed only by the GL thread.
	scheduler scheduler
	inFlight  []pendingSlice // oldest first
}

func newQueue() *Queue {
	return &Queue{
		submitted: make(chan *execution),
		wakeups:   make(chan struct{}, 1),
		closing:   make(chan struct{}),
		closed:    make(chan struct{}),
	}
}

// wake makes the GL thread look for a runnable job again. It does not block.
func (q *Queue) wake() {
	select {
	case q.wakeups <- struct{}{}:
	default:
	}
}

// StartQueue opens a context on a new OS thread. The parameters are those of Open.
func StartQueue(device Device, debug bool) (*Queue, error) {
	q := newQueue()
	opened := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread exits with the goroutine
		defer close(q.closed)

		c, err := Open(device, debug)
		if err != nil {
			opened <- err
			return
		}
		defer c.Close()

		q.context = c
		q.device = c
		close(opened)
		q.runJobs()
		c.helpers.close()
	}()

	if err := <-opened; err != nil {
		return nil, err
	}
	return q, nil
}

// Context returns the queue's context. Outside a job, only its fields and the methods that are documented as safe
// for any goroutine may be used.
func (q *Queue) Context() *Context { return q.context }

// Submit runs job and returns its error. If ctx ends, it returns ctx.Err(): at once if the job has not started, and
// otherwise after the job's next Context.Yield has aborted it.
func (q *Queue) Submit(ctx context.Context, job Job) error {
	e := newExecution(ctx, q.context, job)
	select {
	case q.submitted <- e:
	case <-ctx.Done():
		return ctx.Err()
	case <-q.closed:
		return ErrQueueClosed
	}

	select {
	case err := <-e.result:
		return err
	case <-ctx.Done():
		isStarted := !e.claim()
		q.wake()
		if !isStarted {
			return ctx.Err()
		}
		return <-e.result
	}
}

// Close waits for the accepted jobs and destroys the context. It may be called more than once.
func (q *Queue) Close() {
	q.closeOnce.Do(func() { close(q.closing) })
	<-q.closed
}

// runJobs is the GL thread's main loop. It returns when the queue is closing and has no job.
func (q *Queue) runJobs() {
	for {
		if len(q.inFlight) == 0 && q.scheduler.isEmpty() {
			q.device.Trim(false)
			select {
			case e := <-q.submitted:
				q.scheduler.add(e)
			case <-q.closing:
				return
			}
		}
		q.acceptJobs()

		var next *execution
		if len(q.inFlight) < maxSlicesInFlight {
			next = q.scheduler.selectNext()
		}
		switch {
		case next != nil:
			q.runSlice(next)
			q.completeSlices(0)
		case len(q.inFlight) > 0:
			q.completeSlices(fencePollInterval)
		case !q.scheduler.isEmpty():
			q.waitWhileBlocked()
		}
	}
}

// waitWhileBlocked sleeps until a job is submitted or canceled, or a helper thread has finished an operation.
func (q *Queue) waitWhileBlocked() {
	select {
	case e := <-q.submitted:
		q.scheduler.add(e)
	case <-q.wakeups:
	}
}

// acceptJobs passes every waiting submission to the scheduler.
func (q *Queue) acceptJobs() {
	for {
		select {
		case e := <-q.submitted:
			q.scheduler.add(e)
		default:
			return
		}
	}
}

func (q *Queue) runSlice(e *execution) {
	duration := e.runSlice(q.device)
	q.scheduler.recordSlice(e, duration)

	switch {
	case e.isFinished && e.job.OnComplete == nil:
		q.completeJob(e)
	case e.isFinished || !q.context.Caps.SynchronousDispatch:
		// A suspended job waits for its slice too. Otherwise it would fill the driver's queue, which has no priorities.
		e.isOnDevice = true
		q.inFlight = append(q.inFlight, pendingSlice{execution: e, waitForFence: q.device.insertFence()})
	}
}

// completeSlices handles the slices whose fences are signaled, in order. It waits up to timeout for the first.
func (q *Queue) completeSlices(timeout time.Duration) {
	for len(q.inFlight) > 0 && q.inFlight[0].waitForFence(timeout) {
		e := q.inFlight[0].execution
		q.inFlight[0] = pendingSlice{} // the job's closures may hold large buffers
		q.inFlight = q.inFlight[1:]
		timeout = 0

		e.isOnDevice = false
		if e.isFinished {
			q.completeJob(e)
		} else {
			e.calibrateCostBudget()
		}
	}
}

func (q *Queue) completeJob(e *execution) {
	if e.job.OnComplete != nil {
		e.recordError(q.device.RunChecked(e.job.OnComplete))
	}
	e.clock.readPauses(0)
	e.result <- e.err
}
