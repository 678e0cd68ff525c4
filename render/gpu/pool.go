package gpu

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Limits on the idle buffers in the pool. The oldest are deleted first.
const (
	maxIdleBytes   = 512 << 20
	maxIdleBuffers = 512
)

// bufferPool recycles buffers. On a GPU an allocation takes longer than a frame, and on a software renderer it costs
// a page fault for every 4 KiB. It is safe for concurrent use.
type bufferPool struct {
	mu        sync.Mutex
	idle      []*Buffer // oldest first
	idleBytes int
}

// roundToSizeClass rounds size up by at most a quarter, or to a multiple of minStep. It pads the result because
// llvmpipe compiles another variant of each shader for a view whose size is a power of two, or has zeros in bits 8 to
// 15, which it reads as the index of the last mip level.
func roundToSizeClass(size int) int {
	const minStep, padding = 1024, 256 + 48
	step := max(1<<bits.Len(uint(size))/8, minStep)
	return ceilDiv(size, step)*step + padding
}

// acquireBuffer returns an idle buffer of the size class of size, or allocates one.
func (c *Context) acquireBuffer(size int, mapped bool) *Buffer {
	size = roundToSizeClass(max(size, 1))
	idle := c.pool.remove(func(b *Buffer) bool {
		return b.Size == size && (b.Mapped != nil) == mapped && !c.batch.isUsedByOtherCall(b)
	})
	if idle != nil {
		return idle
	}

	c.pool.trim(maxIdleBytes)
	if mapped {
		return c.newMappedBuffer(size, gl.MAP_READ_BIT|gl.MAP_WRITE_BIT)
	}
	return c.newDeviceBuffer(size)
}

// Trim deletes the idle buffers that exceed the pool's limits, or all idle buffers.
func (c *Context) Trim(all bool) {
	if all {
		c.pool.trim(0)
	} else {
		c.pool.trim(maxIdleBytes)
	}
}

// trim deletes buffers until at most maxBytes are idle. It must run on the GL thread.
func (p *bufferPool) trim(maxBytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.idleBytes > maxBytes || len(p.idle) > maxIdleBuffers {
		p.removeLocked(0).delete()
	}
}

// remove removes and returns the newest buffer for which matches is true, or nil.
func (p *bufferPool) remove(matches func(*Buffer) bool) *Buffer {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, buffer := range slices.Backward(p.idle) {
		if matches(buffer) {
			return p.removeLocked(i)
		}
	}
	return nil
}

func (p *bufferPool) removeLocked(index int) *Buffer {
	buffer := p.idle[index]
	p.idle = slices.Delete(p.idle, index, index+1)
	p.idleBytes -= buffer.Size
	return buffer
}

func (p *bufferPool) add(buffer *Buffer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addLocked(buffer)
}

func (p *bufferPool) addLocked(buffer *Buffer) {
	buffer.isReleased = buffer.pinCount > 0
	if !buffer.isReleased {
		p.idle = append(p.idle, buffer)
		p.idleBytes += buffer.Size
	}
}

// pinBuffers keeps buffers out of the pool until the running job ends.
func (c *Context) pinBuffers(buffers []*Buffer) {
	e := c.execution
	if e == nil {
		return
	}
	if e.pinnedBuffers == nil {
		e.pinnedBuffers = map[*Buffer]bool{}
	}

	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	for _, buffer := range buffers {
		if !e.pinnedBuffers[buffer] {
			e.pinnedBuffers[buffer] = true
			buffer.pinCount++
		}
	}
}

func (c *Context) unpinBuffers(e *execution) {
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	for buffer := range e.pinnedBuffers {
		buffer.pinCount--
		if buffer.isReleased {
			c.pool.addLocked(buffer)
		}
	}
}
