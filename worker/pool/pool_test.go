package pool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/request"
)

func TestPool_ConcurrentOutputs(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 2, slots: 50, queue: 256})
	sizes := []int{4 << 20, 4<<20 + 1}
	for i := range 100 {
		sizes = append(sizes, 0, 1000+i)
	}

	var group sync.WaitGroup
	for _, size := range sizes {
		group.Go(func() {
			if p.expectSuccess(newWork(Still, fmt.Sprint("write-bytes ", size))) != buildOutput(size) {
				t.Errorf("the output of %d bytes is incorrect", size)
			}
		})
	}
	group.Wait()
	p.expectError(newWork(Still, "reject"), apperr.InvalidInput, "rejected")
	p.waitUntilIdle(0)
}

func TestPool_DescribeAndStats(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1})
	work := Work{Entry: "a.glb", Inputs: map[string]Input{request.SceneFieldPath: {Key: "key"}}}
	if actual, expected := p.expectSuccess(work), `["key","a.glb"]`; actual != expected {
		t.Errorf("description = %s, expected %s", actual, expected)
	}
	if stats := p.CollectStats(t.Context(), 0); stats == nil || stats.GLObjects != fakeGLObjectCount {
		t.Errorf("stats = %+v, expected %d GL objects", stats, fakeGLObjectCount)
	}
}

func TestPool_OpensInputsOnDemand(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 2})
	buffer := (&memfile.Budget{Limit: 1 << 20}).NewBuffer()
	defer buffer.Close()
	first, _ := buffer.Add("a", strings.NewReader("one"))
	second, _ := buffer.Add("b", strings.NewReader("two"))
	empty, _ := buffer.Add("c", strings.NewReader(""))

	var openErr error
	openCount := 0
	open := func(context.Context) (Files, error) {
		openCount++
		return Files{Buffer: buffer, Entries: []memfile.Entry{second, first, empty}}, openErr
	}
	newWorkWithInput := func(command string) Work {
		work := newWork(Still, command)
		work.Inputs = map[string]Input{request.SceneFieldPath: {Key: "key", Open: open}}
		return work
	}

	p.expectSuccess(newWorkWithInput("write-pid"))
	const expected = "b=two;a=one;c=;"
	if actual := p.expectSuccess(newWorkWithInput("write-input")); actual != expected || openCount != 1 {
		t.Errorf("output = %q after %d opens, expected %q after 1", actual, openCount, expected)
	}
	openErr = apperr.New(apperr.NotFound, "deleted")
	p.expectError(newWorkWithInput("write-input"), apperr.NotFound, "deleted")
}

func TestPool_CacheAffinity(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 2, slots: 2})
	usedPIDs := map[string]bool{}
	for key := range 32 {
		work := newWork(Still, "write-pid")
		work.Inputs = map[string]Input{request.SceneFieldPath: {Key: strconv.Itoa(key)}}
		expected := p.expectSuccess(work)
		if actual := p.expectSuccess(work); actual != expected {
			t.Fatalf("key %d moved from idle worker %s to %s", key, expected, actual)
		}
		usedPIDs[expected] = true
	}
	if len(usedPIDs) != 2 {
		t.Errorf("used %d workers, expected 2", len(usedPIDs))
	}
}

func TestPool_FullVideoQueueDoesNotBlockStills(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 2, queue: 3})
	finish := p.startBlockingWork(Video, 5)
	p.expectError(newWork(Video, "write-pid"), apperr.Overloaded, "--queue")
	p.expectSuccess(newWork(Still, "write-pid"))
	finish()
	p.waitUntilIdle(0)
}

func TestPool_LargeWorkLeavesOneSlot(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 3, queue: 2})
	large := p.newBlockingWork(Still)
	large.IsLarge = true
	finish := p.startCopies(large, 4)
	if runningCount := p.Workers()[0].Running; runningCount != 2 {
		t.Errorf("%d large requests are running, expected 2", runningCount)
	}
	p.expectSuccess(newWork(Still, "write-pid")) // although the queue is full
	finish()
	p.waitUntilIdle(0)
}

// cancelAfterFirstFrame runs work and cancels it at its first progress report.
func (p *testPool) cancelAfterFirstFrame(work Work) {
	ctx, cancel := context.WithCancel(p.t.Context())
	defer cancel()
	work.Progress = func(int, int) { cancel() }
	if _, err := p.runWork(ctx, work); !errors.Is(err, context.Canceled) {
		p.t.Errorf("error = %v, expected context.Canceled", err)
	}
}

func TestPool_CancellationReleasesSlot(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 1})
	p.cancelAfterFirstFrame(p.newBlockingWork(Still))
	p.waitUntilIdle(0)
}

func TestPool_RestartsWorkerThatIgnoresCancellation(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 1})
	p.cancelAfterFirstFrame(newWork(Still, "ignore-cancel"))
	p.waitUntilIdle(1)
}

// When the GL thread is stuck, a call still responds to cancellation but completes no frame.
func TestPool_RestartsWorkerWithoutProgress(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 1})
	ctx, cancel := context.WithTimeout(t.Context(), 2*testCancelTimeout)
	defer cancel()
	if _, err := p.runWork(ctx, newWork(Still, "wait-for-cancel")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, expected context.DeadlineExceeded", err)
	}
	p.waitUntilIdle(1)
}

func TestPool_CrashFailsOnlyCausingRequest(t *testing.T) {
	for _, command := range []string{"crash", "lose-device"} {
		t.Run(command, func(t *testing.T) {
			p := startTestPool(t, testPoolSize{workers: 1, slots: 4, queue: 8})
			finish := p.startBlockingWork(Video, 3)
			p.expectError(newWork(Still, command), apperr.InvalidInput, "crashed the renderer")
			p.expectSuccess(newWork(Still, "write-pid")) // The videos are still running.
			finish()
			p.waitUntilIdle(p.Workers()[0].Restarts)
		})
	}
}

func TestPool_RetriesAfterWorkerIsKilledOrSuspended(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		t.Run(signal.String(), func(t *testing.T) {
			p := startTestPool(t, testPoolSize{workers: 1, slots: 4, queue: 8})
			pid, err := strconv.Atoi(p.expectSuccess(newWork(Still, "write-pid")))
			if err != nil {
				t.Fatal(err)
			}
			finish := p.startBlockingWork(Still, 6)
			if err := syscall.Kill(pid, signal); err != nil {
				t.Fatal(err)
			}
			finish()
			p.waitUntilIdle(1)
		})
	}
}

func TestPool_UnavailableWhileDeviceIsMissing(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 1, queue: 1})
	if err := os.Remove(p.devicePath); err != nil {
		t.Fatal(err)
	}
	p.expectError(newWork(Still, "lose-device"), apperr.Unavailable, "device not found")

	if err := os.Mkdir(p.devicePath, 0o700); err != nil {
		t.Fatal(err)
	}
	p.waitUntilIdle(1)
	p.expectSuccess(newWork(Still, "write-pid"))
}
