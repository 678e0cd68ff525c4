package gpu

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const testSliceDuration = 10 * time.Millisecond

// fakeDevice signals its first signaledCount fences.
type fakeDevice struct {
	fenceCount    atomic.Int64
	signaledCount atomic.Int64
}

func (*fakeDevice) Trim(bool) {}

func (*fakeDevice) RunChecked(work func()) (err error) {
	defer recoverAbort(&err)
	work()
	return nil
}

func (d *fakeDevice) insertFence() func(time.Duration) bool {
	number := d.fenceCount.Add(1)
	return func(timeout time.Duration) bool {
		time.Sleep(timeout)
		return number <= d.signaledCount.Load()
	}
}

func (d *fakeDevice) signalAll() { d.signaledCount.Store(1 << 62) }

// runWithFakeDevice runs test on a fake clock, with a queue that has no GL context.
func runWithFakeDevice(t *testing.T, test func(*testing.T, *Queue, *fakeDevice)) {
	synctest.Test(t, func(t *testing.T) {
		device := &fakeDevice{}
		q := newQueue()
		q.device = device
		q.context = &Context{Caps: Caps{SynchronousDispatch: true, SliceDuration: testSliceDuration}}
		q.context.heldLocks = map[any]bool{}
		go func() {
			defer close(q.closed)
			q.runJobs()
		}()
		defer q.Close()
		defer device.signalAll()
		test(t, q, device)
	})
}

// waitUntilIdle advances the fake clock until the queue has made all possible progress.
func waitUntilIdle() { time.Sleep(10 * fencePollInterval) }

func newFencedJob() Job {
	return Job{Run: func(*Context) {}, OnComplete: func() {}}
}

// submitAsync submits count copies of job and returns a channel of their results.
func submitAsync(q *Queue, job Job, count int) <-chan error {
	results := make(chan error, count)
	for range count {
		go func() { results <- q.Submit(context.Background(), job) }()
	}
	waitUntilIdle()
	return results
}

func TestQueue_LimitsJobsInFlight(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, device *fakeDevice) {
		results := submitAsync(q, newFencedJob(), 10)
		for signaled := range int64(3) {
			device.signaledCount.Store(signaled)
			waitUntilIdle()
			if actual, expected := device.fenceCount.Load(), maxSlicesInFlight+signaled; actual != expected {
				t.Errorf("%d jobs started after %d fences, expected %d", actual, signaled, expected)
			}
			if int64(len(results)) != signaled {
				t.Errorf("%d jobs completed after %d fences", len(results), signaled)
			}
		}
	})
}

func TestQueue_JobOvertakesLowPriorityBacklog(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, device *fakeDevice) {
		const backlog = 200
		lowPriorityJob := newFencedJob()
		lowPriorityJob.LowPriority = true
		submitAsync(q, lowPriorityJob, backlog)

		var startedBefore int64
		result := submitAsync(q, Job{Run: func(*Context) { startedBefore = device.fenceCount.Load() }}, 1)
		device.signalAll()
		if err := <-result; err != nil {
			t.Fatal(err)
		}
		if startedBefore > maxSlicesInFlight {
			t.Errorf("the job started after %d of %d low-priority jobs", startedBefore, backlog)
		}
	})
}

func TestQueue_OnCompleteRunsAfterFailure(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, device *fakeDevice) {
		device.signalAll()
		completed := false
		err := q.Submit(t.Context(), Job{
			Run: func(*Context) { Abort(ErrOutOfMemory) },
			OnComplete: func() {
				completed = true
				Abort(ErrLost)
			},
		})
		if !completed || !errors.Is(err, ErrOutOfMemory) {
			t.Errorf("completed = %v, err = %v; expected true and the error of Run", completed, err)
		}
	})
}

func TestQueue_CancelsPendingJob(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		submitAsync(q, newFencedJob(), maxSlicesInFlight)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()

		err := q.Submit(ctx, Job{Run: func(*Context) { t.Error("the canceled job ran") }})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Submit returned %v, expected context.DeadlineExceeded", err)
		}
	})
}

func TestQueue_CloseWaitsForJobsInFlight(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, device *fakeDevice) {
		result := submitAsync(q, newFencedJob(), 1)
		time.AfterFunc(time.Millisecond, device.signalAll)
		q.Close()

		if err := <-result; err != nil {
			t.Errorf("the job in flight returned %v", err)
		}
		if err := q.Submit(t.Context(), newFencedJob()); !errors.Is(err, ErrQueueClosed) {
			t.Errorf("Submit after Close returned %v, expected ErrQueueClosed", err)
		}
	})
}
