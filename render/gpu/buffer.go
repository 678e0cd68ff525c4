package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Buffer is a GL buffer object. Shaders access it as a storage block or through a View.
type Buffer struct {
	// Size is in bytes, and may exceed the requested size.
	Size int
	// Mapped is the memory of a buffer from Arena.Readback or Arena.Staging. Any goroutine may access it once a fence
	// after the device's last access is signaled.
	Mapped []byte

	context *Context
	id      uint32
	views   []*Texture
	use     resourceUse

	// Guarded by the mutex of the pool.
	pinCount   int
	isReleased bool // the buffer enters the pool when pinCount reaches 0
}

// Bytes reinterprets a slice of pointer-free values as bytes, without copying.
func Bytes[T any](values []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(element)))
}

// minAsyncAllocationBytes is the size from which llvmpipe, which clears every page, takes a slice for an allocation.
const minAsyncAllocationBytes = 32 << 20

// createBuffer allocates a buffer with the flags of glBufferStorage. It suspends the job during a large allocation.
func (c *Context) createBuffer(size int, flags uint32) *Buffer {
	b := &Buffer{Size: size, context: c}
	allocate := func(*Context) {
		var id uint32
		gl.CreateBuffers(1, &id)
		gl.NamedBufferStorage(id, size, nil, flags)
		checkAllocation(func() { gl.DeleteBuffers(1, &id) })
		b.id = id
		c.addUsage(1, size)
	}
	if size >= minAsyncAllocationBytes && c.Caps.UnifiedMemory && c.canUseHelpers() {
		c.waitForAllocation(c.helpers.start(c.helpers.allocators, allocate), b)
	}
	if b.id == 0 {
		allocate(c)
	}
	return b
}

// waitForAllocation suspends the running job until allocation has created b. It deletes b if the job is aborted.
func (c *Context) waitForAllocation(allocation *operation, b *Buffer) {
	isAborted := true
	defer func() {
		if isAborted {
			<-allocation.done // blocks only if the job failed with a GL error
			if b.id != 0 {
				b.delete()
			}
		}
	}()
	unlock := c.Lock(allocation) // postpones cancellation
	defer unlock()
	c.waitForOperation(allocation)
	isAborted = false
}

func (c *Context) newDeviceBuffer(size int) *Buffer {
	return c.createBuffer(size, gl.DYNAMIC_STORAGE_BIT)
}

// newMappedBuffer returns a persistently mapped buffer in host memory. access has GL_MAP_READ_BIT, GL_MAP_WRITE_BIT
// or both.
func (c *Context) newMappedBuffer(size int, access uint32) *Buffer {
	access |= gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT
	b := c.createBuffer(size, access|gl.CLIENT_STORAGE_BIT)
	memory := gl.MapNamedBufferRange(b.id, 0, size, access)
	checkAllocation(b.delete)
	b.Mapped = unsafe.Slice((*byte)(memory), size)
	return b
}

// checkAllocation calls deleteObject and aborts if a GL error is pending.
func checkAllocation(deleteObject func()) {
	if err := getGLError("allocating memory"); err != nil {
		deleteObject()
		Abort(err)
	}
}

// View returns a buffer texture of b, for use as a samplerBuffer or imageBuffer. It is deleted with the buffer.
// llvmpipe reads a buffer texture several times faster than a storage block or a 2D texture.
func (b *Buffer) View(format Format) *Texture {
	for _, view := range b.views {
		if view.Format == format {
			return view
		}
	}

	view := &Texture{Format: format, context: b.context, use: &b.use}
	gl.CreateTextures(gl.TEXTURE_BUFFER, 1, &view.id)
	gl.TextureBuffer(view.id, format.internalFormat, b.id)
	b.context.addUsage(1, 0)
	b.views = append(b.views, view)
	return view
}

func (b *Buffer) delete() {
	b.context.issueBatch()
	for _, view := range b.views {
		view.Delete()
	}
	gl.DeleteBuffers(1, &b.id)
	b.context.addUsage(-1, -b.Size)
}
