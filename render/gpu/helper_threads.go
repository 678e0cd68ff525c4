package gpu

import (
	"runtime"
	"sync"

	"github.com/go-gl/gl/v4.5-core/gl"
	"golang.org/x/sys/unix"
)

// lowestPriority is the nice value of a thread that runs only when cores are idle.
const lowestPriority = 19

// threadPool makes the GL calls that block for long and cannot be divided into slices. Each of its threads has its own
// context, which it opens when it first has work.
type threadPool struct {
	openContext func() (*Context, error)
	niceValue   int

	work    chan func(*Context)
	threads sync.WaitGroup
}

func startThreadPool(threadCount, niceValue int, openContext func() (*Context, error)) *threadPool {
	pool := &threadPool{openContext: openContext, niceValue: niceValue, work: make(chan func(*Context))}
	for range threadCount {
		pool.threads.Go(pool.runThread)
	}
	return pool
}

// runThread passes nil to its work if the driver refuses another context.
func (p *threadPool) runThread() {
	var c *Context
	openOnce := sync.OnceFunc(func() {
		runtime.LockOSThread() // never unlocked, so the thread and its nice value end with the goroutine
		c, _ = p.openContext()
		if p.niceValue != 0 {
			_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), p.niceValue) // on Linux, of this thread only
		}
	})
	for work := range p.work {
		openOnce()
		work(c)
	}
	if c != nil {
		c.Close()
	}
}

func (p *threadPool) close() {
	close(p.work)
	p.threads.Wait()
}

// helperThreads holds the thread pools of a queue.
type helperThreads struct {
	compilers     *threadPool
	idleCompilers *threadPool // for jobs with idle priority, so that no other job waits for a thread that is starved
	allocators    *threadPool

	operations sync.WaitGroup
	wakeQueue  func()
}

// GetCompilerCount returns the number of shaders that a queue compiles at a time, for each priority.
func GetCompilerCount() int {
	const maxCount = 4
	return min(max(runtime.GOMAXPROCS(0)/2, 1), maxCount)
}

// StartHelperThreads moves compilation and large allocations off the GL thread: a job that needs one is suspended, and
// other jobs run meanwhile. It must be called at most once, while the queue has no job.
func (q *Queue) StartHelperThreads() {
	c := q.context
	// Open cannot check this, because Mesa's threads set their names some time after they start.
	c.hasMesaDiskCache = c.hasMesaDiskCache && len(listDiskCacheThreadStates()) > 0

	openShared := func() (*Context, error) { return openContext(c.device, false, c.egl) }
	openCompiler := func() (*Context, error) {
		if c.compilesToDiskCache() {
			// A share group has locks, which a starved thread would hold for long.
			return openContext(c.device, false, eglContext{})
		}
		return openShared()
	}

	c.helpers = &helperThreads{
		compilers:     startThreadPool(GetCompilerCount(), 0, openCompiler),
		idleCompilers: startThreadPool(GetCompilerCount(), lowestPriority, openCompiler),
		allocators:    startThreadPool(1, 0, openShared),
		wakeQueue:     q.wake,
	}
}

// operation is a call on a helper thread.
type operation struct {
	done chan struct{}
	// succeeded is valid once done is closed. The GL thread repeats an operation that failed, and so gets its error.
	succeeded bool
}

func (o *operation) isDone() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

// start runs work on a thread of pool. It does not block.
//
// Changes to a shared object are visible in another context if they completed before that context binds the object
// (OpenGL 4.5, section 5.3), so the operation ends with glFinish.
func (h *helperThreads) start(pool *threadPool, work func(*Context)) *operation {
	o := &operation{done: make(chan struct{})}
	h.operations.Add(1)
	go func() {
		pool.work <- func(c *Context) {
			defer h.operations.Done()
			if c != nil {
				o.succeeded = c.RunChecked(func() { work(c) }) == nil
				gl.Finish()
			}
			close(o.done)
			h.wakeQueue()
		}
	}()
	return o
}

// close waits for the operations and destroys the contexts. A nil h is ignored.
func (h *helperThreads) close() {
	if h == nil {
		return
	}
	h.operations.Wait()
	h.compilers.close()
	h.idleCompilers.close()
	h.allocators.close()
}

// canUseHelpers reports whether the caller is a job that can wait for a helper thread.
func (c *Context) canUseHelpers() bool { return c.helpers != nil && c.execution != nil }

// waitForOperation suspends the running job until o is done, or aborts it if it is canceled first.
func (c *Context) waitForOperation(o *operation) {
	for !o.isDone() {
		c.execution.suspendUntil(o.isDone)
	}
}
