// Package gpu owns the EGL context and makes every OpenGL call.
//
// A Context and its objects belong to the thread that opened it; a Queue runs jobs on that thread. Methods report
// failure by calling Abort, which unwinds to the enclosing Context.RunChecked.
package gpu

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Context is an OpenGL 4.5 core context.
type Context struct {
	// Renderer is the driver's name for the device.
	Renderer string
	// Software reports whether the device is a software renderer. It is informational: Caps selects code paths.
	Software bool
	Caps     Caps

	device           Device
	egl              eglContext
	debug            bool
	hasMesaDiskCache bool

	objectCount atomic.Int64
	byteCount   atomic.Int64

	execution *execution // the running job; nil outside a queue
	heldLocks map[any]bool

	helpers      *helperThreads // nil until Queue.StartHelperThreads
	compilations map[compilationKey]*compilation

	clock             clock // used outside a job
	hasFailedWait     bool
	pendingFenceCount int
	commandCounts     CommandCounts
	batch             *batch // nil outside Interleave
	bound             boundState
	programCache      programCache
	constants         map[*Constant]*Buffer
	pool              bufferPool
	staging           stagingBuffer
}

var loadGLFunctions = sync.OnceValue(func() error { return gl.InitWithProcAddrFunc(getProcAddress) })

// Open creates a context and makes it current on the calling thread, which must be locked. With debug, every dispatch
// is validated and errors include the driver's message.
func Open(device Device, debug bool) (*Context, error) {
	return openContext(device, debug, eglContext{})
}

func openContext(device Device, debug bool, shared eglContext) (*Context, error) {
	egl, err := createEGLContext(device, debug, shared)
	if err != nil {
		return nil, err
	}
	if err := loadGLFunctions(); err != nil {
		egl.destroy()
		return nil, fmt.Errorf("loading OpenGL 4.5: %w", err)
	}

	renderer := gl.GoStr(gl.GetString(gl.RENDERER))
	if err := checkLimits(queryLimit); err != nil {
		egl.destroy()
		return nil, fmt.Errorf("EGL device %d (%s): %w", device.Index, renderer, err)
	}

	// A layer on top of llvmpipe, such as Zink or virgl, queues its commands as a GPU does.
	isLLVMpipe := strings.HasPrefix(renderer, "llvmpipe")
	c := &Context{
		Renderer:     renderer,
		Software:     device.Software || strings.Contains(renderer, "llvmpipe"),
		Caps:         detectCaps(isLLVMpipe),
		device:       device,
		egl:          egl,
		debug:        debug,
		compilations: map[compilationKey]*compilation{},
		heldLocks:    map[any]bool{},
		programCache: newProgramCache(),
		constants:    map[*Constant]*Buffer{},
	}
	c.hasMesaDiskCache = isLLVMpipe && hasDiskCache()
	c.clock.source = &glTimestampSource{context: c}
	if debug {
		enableDebugOutput()
	}
	if isLLVMpipe {
		if err := c.RunChecked(c.fillSamplerSlots); err != nil {
			egl.destroy()
			return nil, err
		}
	}
	return c, nil
}

// Close destroys the context and all of its objects.
func (c *Context) Close() { c.egl.destroy() }

// Usage returns the number of live GL objects and their total size. Any goroutine may call it.
func (c *Context) Usage() (objectCount, byteCount int64) {
	return c.objectCount.Load(), c.byteCount.Load()
}

func (c *Context) addUsage(objectCount, byteCount int) {
	c.objectCount.Add(int64(objectCount))
	c.byteCount.Add(int64(byteCount))
}

// FreeBytes returns the size of the unused device memory, if the driver reports it.
func (c *Context) FreeBytes() (byteCount int64, ok bool) {
	const currentAvailableVideoMemoryNVX = 0x9049 // from GL_NVX_gpu_memory_info
	var kibibytes int32
	gl.GetIntegerv(currentAvailableVideoMemoryNVX, &kibibytes)
	return int64(kibibytes) << 10, gl.GetError() == gl.NO_ERROR && kibibytes > 0
}
