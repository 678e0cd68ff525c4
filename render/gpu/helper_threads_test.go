package gpu_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"glimpse/render/gpu"
)

// runWithEachCompiler runs test on a queue with helper threads, once for each way in which they compile.
func runWithEachCompiler(t *testing.T, test func(*testing.T, *gpu.Queue)) {
	for name, caps := range map[string]gpu.Caps{"software": gpu.SoftwareCaps(), "hardware": gpu.HardwareCaps()} {
		t.Run(name, func(t *testing.T) { test(t, startQueue(t, caps)) })
	}
}

func startQueue(t *testing.T, caps gpu.Caps) *gpu.Queue {
	t.Helper()
	device, err := gpu.BestDevice()
	if err != nil {
		t.Fatal(err)
	}
	q, err := gpu.StartQueue(device, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(q.Close)
	q.Context().Caps = caps
	q.StartHelperThreads()
	return q
}

// newStoreJob returns a job that calls onStart, and then checks the result of a shader that stores value.
func newStoreJob(value uint32, onStart func()) gpu.Job {
	const format = "buffer Output { uint result; };\nvoid main() { result = %du; }"
	shader := gpu.NewShaderFromText("test", oneInvocation+fmt.Sprintf(format, value))
	return gpu.Job{Run: func(c *gpu.Context) {
		onStart()
		arena := c.NewArena()
		defer arena.Release()
		output := arena.Buffer(4)
		c.Dispatch1D(shader, 1, gpu.Bindings{"Output": output})
		actual := []uint32{0}
		output.Read(gpu.Bytes(actual))
		if actual[0] != value {
			gpu.Abort(fmt.Errorf("shader %d wrote %d", value, actual[0]))
		}
	}}
}

// startStoreJob returns once the job of newStoreJob has started.
func startStoreJob(ctx context.Context, q *gpu.Queue, value uint32) <-chan error {
	started, result := make(chan struct{}), make(chan error, 1)
	go func() { result <- q.Submit(ctx, newStoreJob(value, func() { close(started) })) }()
	<-started
	return result
}

func mustRunStoreJob(t *testing.T, q *gpu.Queue, value uint32) {
	t.Helper()
	if err := <-startStoreJob(t.Context(), q, value); err != nil {
		t.Fatal(err)
	}
}

func TestCompiler_SuspendsOnlyTheJobsThatNeedTheProgram(t *testing.T) {
	runWithEachCompiler(t, func(t *testing.T, q *gpu.Queue) {
		mustRunStoreJob(t, q, 1)
		resume := q.StallCompilers(false)
		defer resume()

		ctx, cancel := context.WithCancel(t.Context())
		canceled := startStoreJob(ctx, q, 2)
		first, second := startStoreJob(t.Context(), q, 2), startStoreJob(t.Context(), q, 2)
		mustRunStoreJob(t, q, 1)
		cancel()
		if err := <-canceled; !errors.Is(err, context.Canceled) {
			t.Errorf("the canceled job returned %v", err)
		}
		if len(first)+len(second) > 0 {
			t.Error("a job finished without a compiler thread")
		}

		resume()
		if err := errors.Join(<-first, <-second); err != nil {
			t.Error(err)
		}
	})
}

func TestCompiler_JobDoesNotWaitForIdleCompilation(t *testing.T) {
	runWithEachCompiler(t, func(t *testing.T, q *gpu.Queue) {
		resume := q.StallCompilers(true)
		defer resume()
		idle := startStoreJob(gpu.WithIdlePriority(t.Context()), q, 3)
		mustRunStoreJob(t, q, 3)
		objectCount, _ := q.Context().Usage()

		resume()
		if err := <-idle; err != nil {
			t.Error(err)
		}
		if actual, _ := q.Context().Usage(); actual != objectCount {
			t.Errorf("the second compilation changed the object count from %d to %d", objectCount, actual)
		}
	})
}

func TestCompiler_ReportsCompileError(t *testing.T) {
	runWithEachCompiler(t, func(t *testing.T, q *gpu.Queue) {
		shader := gpu.NewShaderFromText("test", oneInvocation+"void main() { missing; }")
		err := q.Submit(t.Context(), gpu.Job{Run: func(c *gpu.Context) { c.Dispatch1D(shader, 1) }})
		if _, ok := errors.AsType[*gpu.CompileError](err); !ok {
			t.Errorf("error is %v, expected a CompileError", err)
		}
	})
}

func TestCreateBuffer_LargeAllocationIsUsableOrFreed(t *testing.T) {
	const size, word = 40 << 20, 0x07070707
	q := startQueue(t, gpu.SoftwareCaps())
	for _, isCanceled := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		actual := make([]uint32, size/4)
		err := q.Submit(ctx, gpu.Job{Run: func(c *gpu.Context) {
			arena := c.NewArena()
			defer c.Trim(true)
			defer arena.Release()
			if isCanceled {
				cancel()
			}
			buffer := arena.Buffer(size)
			buffer.Fill(size, word)
			buffer.Read(gpu.Bytes(actual))
		}})
		cancel()

		if (err != nil) != isCanceled || (err == nil && actual[len(actual)-1] != word) {
			t.Errorf("isCanceled = %t: the job returned %v and read %#x", isCanceled, err, actual[len(actual)-1])
		}
		if _, byteCount := q.Context().Usage(); byteCount != 0 {
			t.Errorf("isCanceled = %t: %d bytes stay allocated", isCanceled, byteCount)
		}
	}
}
