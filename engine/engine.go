// Package engine executes tasks on one device: it loads and caches their inputs, resolves their settings, renders on
// the GL thread, and encodes the result. Tasks run concurrently.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"glimpse/engine/effects"
	"glimpse/engine/task"
	"glimpse/internal/cache"
	"glimpse/internal/limits"
	"glimpse/internal/memory"
	"glimpse/render/effects/custom/manifest"
	"glimpse/render/gpu"
	"glimpse/render/lighting"
)

// Device is an EGL device.
type Device = gpu.Device

// Devices lists the EGL devices.
func Devices() ([]Device, error) { return gpu.Devices() }

// BestDevice returns the first GPU, or the software renderer if there is none.
func BestDevice() (Device, error) { return gpu.BestDevice() }

// ErrDeviceLost means that the engine can no longer render, and that its process should exit.
var ErrDeviceLost = gpu.ErrLost

// Config holds the parameters of Open.
type Config struct {
	Device     Device
	Limits     limits.Limits
	CacheBytes int64 // the capacity for models, scenes and environments
	// MemoryBytes bounds the cache together with the models, poses, frames and encoders of all tasks. 0 is no bound.
	MemoryBytes int64
	Debug       bool // check every GL call
	// Precompile compiles the shaders of most requests in the background, after Open has returned.
	Precompile bool
	// CustomEffects is passed to InstallEffects. It can be too large for a command line, so it is not encoded.
	CustomEffects []manifest.Effect `json:"-"`

	caps *gpu.Caps // if not nil, replaces the device's own
}

// unboundedMemoryBytes is a capacity that no task reaches, and that sums cannot overflow.
const unboundedMemoryBytes = 1 << 60

// Engine renders on one device. It is safe for concurrent use.
type Engine struct {
	limits  limits.Limits
	queue   *gpu.Queue
	device  *gpu.Context
	cache   *cache.Shared
	presets map[string]*lighting.Environment

	decodeSlots    *semaphore.Weighted // a decoder takes much memory, and already uses several cores
	memory         *memory.Budget
	isCacheEnabled bool

	customEffects atomic.Pointer[effects.Library]

	cacheHits, cacheMisses atomic.Int64

	stopPrecompiling func()
}

// Open returns an engine that has compiled the common shaders and passed a self-test.
func Open(config Config) (*Engine, error) {
	queue, err := gpu.StartQueue(config.Device, config.Debug)
	if err != nil {
		return nil, err
	}
	if config.caps != nil {
		queue.Context().Caps = *config.caps
	}
	e := &Engine{
		queue:            queue,
		device:           queue.Context(),
		presets:          lighting.NewPresets(),
		stopPrecompiling: func() {},
	}
	if err := e.initialize(config); err != nil {
		e.Close()
		return nil, fmt.Errorf("self-test on %s: %w", e.device.Renderer, err)
	}
	return e, nil
}

func (e *Engine) initialize(config Config) error {
	cacheBytes := config.CacheBytes
	err := e.queue.Submit(context.Background(), gpu.Job{Run: func(device *gpu.Context) {
		if freeBytes, ok := device.FreeBytes(); ok {
			cacheBytes = min(cacheBytes, freeBytes/2)
		}
	}})
	if err != nil {
		return err
	}

	e.setResources(config.Limits, cacheBytes, cmp.Or(config.MemoryBytes, unboundedMemoryBytes))
	if err := e.newInternalEngine().runSelfTest(); err != nil {
		return err
	}
	if err := e.InstallEffects(context.Background(), config.CustomEffects); err != nil {
		return err
	}

	e.queue.StartHelperThreads()
	if config.Precompile {
		e.startPrecompiling()
	}
	return nil
}

func (e *Engine) setResources(maxima limits.Limits, cacheBytes, memoryBytes int64) {
	e.limits = maxima
	e.decodeSlots = semaphore.NewWeighted(int64(max(2, runtime.GOMAXPROCS(0)/2)))
	e.cache = cache.NewShared(cacheBytes)
	e.isCacheEnabled = cacheBytes > 0
	e.memory = memory.NewBudget(memoryBytes, e.cache)
	e.customEffects.Store(effects.NewLibrary(nil))
}

// newInternalEngine returns an engine on the same device, for the renders that e starts itself. The configured limits,
// the cache and the counters thus apply only to users' requests. It must not be closed.
func (e *Engine) newInternalEngine() *Engine {
	internal := &Engine{queue: e.queue, device: e.device, presets: e.presets}
	internal.setResources(limits.Default(), 0, unboundedMemoryBytes)
	return internal
}

// Renderer returns the driver's name for the device, and whether the device is a software renderer.
func (e *Engine) Renderer() (name string, isSoftware bool) {
	return e.device.Renderer, e.device.Software
}

// Stats returns a snapshot of the engine's state.
func (e *Engine) Stats() task.Stats {
	objectCount, deviceBytes := e.device.Usage()
	return task.Stats{
		CacheHits:   e.cacheHits.Load(),
		CacheMisses: e.cacheMisses.Load(),
		CacheBytes:  e.cache.SizeBytes(),
		GPUBytes:    deviceBytes,
		GLObjects:   objectCount,
		Memory:      e.memory.GetUsage(),
	}
}

// Close destroys the GL context. No task may be running.
func (e *Engine) Close() {
	e.stopPrecompiling()
	e.queue.Close()
}
