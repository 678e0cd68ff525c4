package gpu

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// All durations in this file are on the fake clock of runWithFakeDevice.

// newDispatchJob returns a job of one dispatch, whose work groups take a microsecond each.
func newDispatchJob(duration time.Duration) Job {
	return Job{Run: func(c *Context) { simulateDispatch(c, duration) }}
}

func simulateDispatch(c *Context, duration time.Duration) {
	const groupCost = 64
	c.splitDispatch(image.Pt(1000, int(duration/time.Millisecond)), groupCost, func(part image.Rectangle) {
		time.Sleep(time.Duration(part.Dx()*part.Dy()) * time.Microsecond)
	})
}

func measureSubmit(t *testing.T, q *Queue, job Job) time.Duration {
	t.Helper()
	start := time.Now()
	if err := q.Submit(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return time.Since(start)
}

func TestScheduler_ShortJobWaitsForOneSlice(t *testing.T) {
	for _, longJobCount := range []int{1, 8} {
		runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
			submitAsync(q, newDispatchJob(time.Second), longJobCount)
			for range 10 {
				time.Sleep(77 * time.Millisecond * time.Duration(longJobCount))
				if latency := measureSubmit(t, q, newDispatchJob(time.Millisecond)); latency > 2*testSliceDuration {
					t.Errorf("beside %d long jobs, a job of 1 ms took %v", longJobCount, latency)
				}
			}
		})
	}
}

func TestScheduler_ShortJobsDoNotStarveLongJob(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		submitAsync(q, newDispatchJob(time.Millisecond), 20)
		result := submitAsync(q, newDispatchJob(200*time.Millisecond), 1)
		shortResults := submitAsync(q, newDispatchJob(time.Millisecond), 1000)
		if err := <-result; err != nil {
			t.Fatal(err)
		}
		if count := len(shortResults); count < 150 || count > 250 {
			t.Errorf("%d jobs of 1 ms completed during one of 200 ms, expected about 200", count)
		}
	})
}

func TestScheduler_CancelsRunningJob(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		const timeout = 123 * time.Millisecond
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		defer cancel()

		start := time.Now()
		err := q.Submit(ctx, newDispatchJob(time.Minute))
		elapsed := time.Since(start)
		if !errors.Is(err, context.DeadlineExceeded) || elapsed > timeout+testSliceDuration {
			t.Errorf("Submit returned %v after %v, with a timeout of %v", err, elapsed, timeout)
		}
	})
}

func TestScheduler_GroupIsSerialAndTakesOneTurn(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		runningCount := 0
		submitAsync(q, Job{LowPriority: true, Group: "video", Run: func(c *Context) {
			runningCount++
			simulateDispatch(c, 15*time.Millisecond)
			if runningCount--; runningCount != 0 {
				t.Error("two jobs of one group were interleaved")
			}
		}}, 50)

		const duration = 100 * time.Millisecond
		if latency := measureSubmit(t, q, newDispatchJob(duration)); latency > 5*duration/2 {
			t.Errorf("beside one group, a job of %v took %v", duration, latency)
		}
	})
}

func TestScheduler_LimitsCommandsQueuedOnAsynchronousDevice(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, device *fakeDevice) {
		q.context.Caps.SynchronousDispatch = false
		const groupCost, groupCount = 1 << 20, 10000
		var issuedCost atomic.Int64
		result := submitAsync(q, Job{Run: func(c *Context) {
			c.splitDispatch(image.Pt(groupCount, 1), groupCost, func(part image.Rectangle) {
				issuedCost.Add(int64(part.Dx() * groupCost))
			})
		}}, 1)
		if cost := issuedCost.Load(); cost != initialCostBudget {
			t.Errorf("a cost of %d was issued before the first fence, expected %d", cost, initialCostBudget)
		}
		measureSubmit(t, q, Job{Run: func(*Context) {}}) // does not wait for that fence

		// The slice takes four times the target, so the next has a quarter of the cost.
		time.Sleep(4 * testSliceDuration)
		device.signaledCount.Store(1)
		waitUntilIdle()
		if cost := issuedCost.Load() - initialCostBudget; cost < initialCostBudget/5 || cost > initialCostBudget/3 {
			t.Errorf("the second slice has a cost of %d, expected about %d", cost, initialCostBudget/4)
		}

		device.signalAll()
		if err := <-result; err != nil || issuedCost.Load() != groupCost*groupCount {
			t.Errorf("the job returned %v after a cost of %d", err, issuedCost.Load())
		}
	})
}

func TestLock_ExcludesJobsAndPostponesCancellation(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		var events strings.Builder
		job := Job{Run: func(c *Context) {
			unlock := c.Lock("upload")
			events.WriteString("(")
			simulateDispatch(c, 50*time.Millisecond)
			events.WriteString(")")
			unlock()
			c.Yield()
		}}
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		defer cancel()
		canceledResult := make(chan error)
		go func() { canceledResult <- q.Submit(ctx, job) }()
		waitUntilIdle()

		err := <-submitAsync(q, job, 1)
		if canceledErr := <-canceledResult; err != nil || canceledErr == nil || events.String() != "()()" {
			t.Errorf("the jobs returned %v and %v after the events %s", canceledErr, err, &events)
		}
	})
}

func TestYield_RestoresStateAndExcludesOtherJobsFromTimestamps(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		const stepCount = 100
		var sharedState *int
		results := submitAsync(q, Job{Run: func(c *Context) {
			ownState := new(int)
			sharedState = ownState
			c.SetResumeHook(func() { sharedState = ownState })
			start := c.QueryTimestamp()
			for range stepCount {
				simulateDispatch(c, time.Millisecond)
				if sharedState != ownState {
					t.Error("the job sees the state of another")
				}
			}
			elapsed := c.ReadTimestamp(c.QueryTimestamp()) - c.ReadTimestamp(start)
			if elapsed != stepCount*time.Millisecond {
				t.Errorf("the job measured %v, expected %d ms", elapsed, stepCount)
			}
		}}, 2)
		if err := errors.Join(<-results, <-results); err != nil {
			t.Fatal(err)
		}
	})
}

func TestArena_PinPostponesReuseUntilJobEnds(t *testing.T) {
	runWithFakeDevice(t, func(t *testing.T, q *Queue, _ *fakeDevice) {
		arena := q.context.NewArena()
		arena.buffers = []*Buffer{{Size: 16}}
		result := submitAsync(q, Job{Run: func(c *Context) {
			arena.Pin()
			simulateDispatch(c, 100*time.Millisecond)
			if len(arena.buffers) != 0 || len(c.pool.idle) != 0 {
				t.Errorf("%d buffers are owned and %d idle, expected none", len(arena.buffers), len(c.pool.idle))
			}
		}}, 1)
		measureSubmit(t, q, Job{Run: func(*Context) { arena.Release() }})
		if err := <-result; err != nil || len(q.context.pool.idle) != 1 {
			t.Errorf("the job returned %v and left %d buffers in the pool, expected 1", err, len(q.context.pool.idle))
		}
	})
}

func TestSelectPart_PartitionsGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		groups := image.Pt(1+random.IntN(20), 1+random.IntN(20))
		for first := 0; first < groups.X*groups.Y; {
			maxCount := 1 + random.IntN(50)
			part := selectPart(groups, first, maxCount)
			count := part.Dx() * part.Dy()
			last := (part.Max.Y-1)*groups.X + part.Max.X - 1
			isConsecutive := part.Min.Y*groups.X+part.Min.X == first && last == first+count-1
			if count == 0 || count > maxCount || !isConsecutive || !part.In(image.Rectangle{Max: groups}) {
				t.Fatalf("selectPart(%v, %d, %d) = %v", groups, first, maxCount, part)
			}
			first += count
		}
	}
}

func TestCheckLimits_NamesTheInsufficientLimit(t *testing.T) {
	err := checkLimits(func(uint32) int64 { return 65536 })
	if err == nil || !strings.Contains(err.Error(), "GL_MAX_TEXTURE_BUFFER_SIZE is 65536") {
		t.Errorf("checkLimits returned %v", err)
	}
}
