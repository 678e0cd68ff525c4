package gpu

import (
	"image"
	"math/bits"
	"slices"
)

// maxRoundedBytes is the size below which a frame arena rounds allocations up to a power of two.
const maxRoundedBytes = 16 << 20

// Arena acquires buffers from the context's pool and releases them together, so that failed work leaks none.
// Acquiring a large buffer may suspend the job, like Context.Yield.
type Arena struct {
	Context *Context

	buffers    []*Buffer
	roundSizes bool
}

// NewArena returns an empty arena. Any goroutine may call it.
func (c *Context) NewArena() *Arena { return &Arena{Context: c} }

// NewFrameArena returns an arena for the buffers of one frame. On a GPU it rounds small sizes up to a power of two,
// so that sizes that vary with the camera still hit the pool. Any goroutine may call it.
func (c *Context) NewFrameArena() *Arena {
	return &Arena{Context: c, roundSizes: !c.Caps.UnifiedMemory}
}

func (a *Arena) acquire(size int, mapped bool) *Buffer {
	if a.roundSizes && size < maxRoundedBytes {
		size = 1 << bits.Len(uint(size))
	}
	buffer := a.Context.acquireBuffer(size, mapped)
	a.buffers = append(a.buffers, buffer)
	return buffer
}

// Buffer acquires a device buffer. It still contains the data of its previous user, so write it before reading it.
func (a *Arena) Buffer(size int) *Buffer { return a.acquire(size, false) }

// BufferOf acquires a device buffer and writes data at offset 0.
func (a *Arena) BufferOf(data []byte) *Buffer {
	buffer := a.Buffer(len(data))
	buffer.Write(0, data)
	return buffer
}

// Readback acquires a mapped buffer for shaders to write results into.
func (a *Arena) Readback(size int) *Buffer { return a.acquire(size, true) }

// Staging acquires a mapped buffer for the host to fill and then copy from. The device may still be reading it for
// its previous user, so the host must not write it until a later fence is signaled.
func (a *Arena) Staging(size int) *Buffer {
	// Mapped memory is slow to allocate, so a larger idle buffer is preferred to a new one.
	const maxOversize = 4
	buffer := a.Context.pool.remove(func(b *Buffer) bool {
		return b.Mapped != nil && b.Size >= size && b.Size <= maxOversize*size
	})
	if buffer == nil {
		buffer = a.Context.acquireBuffer(size, true)
	}
	a.buffers = append(a.buffers, buffer)
	return buffer
}

// Image acquires an image whose content is undefined.
func (a *Arena) Image(format Format, size image.Point) *Image {
	return &Image{Buffer: a.Buffer(size.X * size.Y * format.Size), Format: format, Size: size}
}

// ReleaseBuffers returns buffers to the pool before Release does. It ignores nil and buffers that a does not own.
func (a *Arena) ReleaseBuffers(buffers ...*Buffer) {
	for _, buffer := range buffers {
		if i := slices.Index(a.buffers, buffer); i >= 0 {
			a.buffers = slices.Delete(a.buffers, i, i+1)
			a.Context.pool.add(buffer)
		}
	}
}

// Pin keeps the content of the arena's current buffers valid until the running job ends, even if they are released.
// A cache that jobs share calls it when it returns an entry, because another job may evict that entry.
func (a *Arena) Pin() { a.Context.pinBuffers(a.buffers) }

// Bytes returns the total size of the arena's buffers, or 0 if a is nil.
func (a *Arena) Bytes() int64 {
	if a == nil {
		return 0
	}
	var total int64
	for _, buffer := range a.buffers {
		total += int64(buffer.Size)
	}
	return total
}

// Release returns all buffers to the pool and leaves the arena reusable. Commands that were already issued may still
// use the buffers. Release makes no GL call, so any goroutine that owns the arena may call it. A nil arena is ignored.
func (a *Arena) Release() {
	if a == nil {
		return
	}
	for _, buffer := range a.buffers {
		a.Context.pool.add(buffer)
	}
	a.buffers = nil
}

// Constant is immutable data that each context uploads once.
type Constant struct{ Data func() []byte }

// Constant returns the context's copy of constant, and uploads it on first use.
func (c *Context) Constant(constant *Constant) *Buffer {
	if c.constants[constant] == nil {
		c.constants[constant] = c.NewArena().BufferOf(constant.Data())
	}
	return c.constants[constant]
}
