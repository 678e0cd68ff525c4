// Package gputest runs tests on a real GL context, below the level of the renderer.
package gputest

import (
	"runtime"
	"testing"

	"glimpse/render/gpu"
)

// RunWithEachCaps runs test as three subtests, each on a new debug context: with the code paths of a software
// renderer, of a GPU, and of a GPU with 64-bit atomics. The last is skipped if the device does not support them.
func RunWithEachCaps(t *testing.T, test func(*testing.T, *gpu.Context)) {
	int64Caps := gpu.HardwareCaps()
	int64Caps.Int64Atomics = true
	t.Run("software", func(t *testing.T) { RunWithCaps(t, gpu.SoftwareCaps(), test) })
	t.Run("hardware", func(t *testing.T) { RunWithCaps(t, gpu.HardwareCaps(), test) })
	t.Run("int64_atomics", func(t *testing.T) { RunWithCaps(t, int64Caps, test) })
}

// RunWithCaps runs test on a new debug context of the best device, with the code paths that caps selects.
func RunWithCaps(t *testing.T, caps gpu.Caps, test func(*testing.T, *gpu.Context)) {
	runtime.LockOSThread()
	device, err := gpu.BestDevice()
	if err != nil {
		t.Fatal(err)
	}
	c, err := gpu.Open(device, true)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()

	if caps.Int64Atomics && !c.Caps.Int64Atomics {
		t.Skipf("%s has no 64-bit atomics", c.Renderer)
	}
	// A driver that queues commands may let a direct write overtake them.
	caps.UnifiedMemory = caps.UnifiedMemory && c.Caps.UnifiedMemory
	c.Caps = caps
	if err := c.RunChecked(func() { test(t, c) }); err != nil {
		t.Fatal(err)
	}
}
