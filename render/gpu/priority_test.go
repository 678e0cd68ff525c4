package gpu

import (
	"testing"
	"time"
)

func TestScheduler_IdleJobRunsOnlyWithoutOthers(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		result := make(chan error)
		go func() { result <- q.Submit(WithIdlePriority(t.Context()), newDispatchJob(time.Second)) }()
		waitUntilIdle()

		const duration = 500 * time.Millisecond
		if latency := measureSubmit(t, q, newDispatchJob(duration)); latency > duration+2*testSliceDuration {
			t.Errorf("beside an idle job, a job of %v took %v", duration, latency)
		}
		if err := <-result; err != nil {
			t.Error(err)
		}
	})
}

func TestScheduler_IdleJobReleasesLockThatOthersAwait(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		const duration = 100 * time.Millisecond
		job := Job{Run: func(c *Context) {
			defer c.Lock("upload")()
			simulateDispatch(c, duration)
		}}
		go func() { _ = q.Submit(WithIdlePriority(t.Context()), job) }()
		waitUntilIdle()

		if latency := measureSubmit(t, q, job); latency > 2*duration {
			t.Errorf("after an idle job of %v, another took %v", duration, latency)
		}
	})
}
