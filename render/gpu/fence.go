package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Fence is a GL sync object.
type Fence struct {
	context *Context
	sync    uintptr
}

// Fence flushes the commands issued so far and returns a fence that is signaled when they have completed.
func (c *Context) Fence() Fence {
	c.issueBatch()
	gl.MemoryBarrier(gl.CLIENT_MAPPED_BUFFER_BARRIER_BIT)
	fence := Fence{context: c, sync: gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)}
	gl.Flush()
	c.pendingFenceCount++
	c.commandCounts.Fences++
	return fence
}

func (c *Context) insertFence() func(timeout time.Duration) bool { return c.Fence().Wait }

// Wait blocks until the fence is signaled or timeout elapses. If it returns true, the sync object has been deleted
// and f must not be reused. It also returns true if the wait failed; RunChecked then returns ErrLost from then on,
// because nothing shows whether the device has completed any command.
func (f Fence) Wait(timeout time.Duration) bool {
	switch gl.ClientWaitSync(f.sync, 0, uint64(timeout)) {
	case gl.TIMEOUT_EXPIRED:
		return false
	case gl.WAIT_FAILED:
		f.context.hasFailedWait = true
	}
	gl.DeleteSync(f.sync)
	f.context.pendingFenceCount--
	return true
}

// FlushIfIdle flushes the commands issued so far if the GPU has no other work, so that it executes them while the
// host issues the rest.
func (c *Context) FlushIfIdle() {
	if c.Caps.SynchronousDispatch || c.pendingFenceCount > 0 || c.batch != nil {
		return
	}
	resume := c.pauseClock()
	gl.Flush()
	resume()
}

// Finish blocks until the device has completed the commands issued so far.
func (c *Context) Finish() {
	c.issueBatch() // before the clock pauses
	resume := c.pauseClock()
	defer resume()

	fence := c.Fence()
	for !fence.Wait(time.Second) {
		abortOnGLError("waiting for the device")
	}
	if c.hasFailedWait {
		Abort(ErrLost)
	}
}
