package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Caps lists the device properties that select a code path.
//
// Each path is correct on every device, except that Int64Atomics and UnifiedMemory require driver support. A test may
// therefore replace Context.Caps before the first dispatch to run a GPU's paths on llvmpipe, or the reverse.
type Caps struct {
	// UnifiedMemory means that buffers are in host memory. Shaders read mapped buffers at full speed, and transfers
	// need no staging buffer.
	UnifiedMemory bool
	// SynchronousDispatch means that a dispatch has completed when its call returns, so a readback causes no stall.
	SynchronousDispatch bool
	// CPUShaders means that shaders run on the host's cores, where an invocation that exits early costs as much as
	// one that does not. Shaders are compiled with SOFTWARE defined as 1.
	CPUShaders bool
	// FastAtomics means that one atomic operation per sample is affordable.
	FastAtomics bool
	// Int64Atomics means that shaders have 64-bit atomics. They are compiled with INT64_ATOMICS defined as 1.
	Int64Atomics bool
	// TimerQueries means that timestamps come from GL timer queries instead of the host's clock.
	TimerQueries bool
	// SliceDuration is the time for which a job occupies the device before other jobs run.
	SliceDuration time.Duration
}

// SoftwareCaps returns the properties of llvmpipe.
func SoftwareCaps() Caps {
	return Caps{UnifiedMemory: true, SynchronousDispatch: true, CPUShaders: true, SliceDuration: 30 * time.Millisecond}
}

// HardwareCaps returns the properties of a GPU without 64-bit atomics.
func HardwareCaps() Caps {
	return Caps{FastAtomics: true, TimerQueries: true, SliceDuration: 4 * time.Millisecond}
}

// CanInterleave reports whether Context.Interleave saves anything. It records only dispatches, so transfers must be
// dispatches too.
func (c Caps) CanInterleave() bool { return !c.UnifiedMemory && !c.SynchronousDispatch }

// The extensions that Caps.Int64Atomics requires.
const (
	int64Extension        = "GL_ARB_gpu_shader_int64"
	int64AtomicsExtension = "GL_NV_shader_atomic_int64"
)

// detectCaps returns the properties of the current context.
func detectCaps(isLLVMpipe bool) Caps {
	caps := HardwareCaps()
	if isLLVMpipe {
		caps = SoftwareCaps()
	}
	caps.Int64Atomics = hasExtension(int64Extension) && hasExtension(int64AtomicsExtension)
	return caps
}

func hasExtension(name string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
