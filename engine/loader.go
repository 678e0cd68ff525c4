package engine

import (
	"context"
	"slices"
	"time"

	"glimpse/codec"
	"glimpse/codec/hdr"
	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/internal/cache"
	"glimpse/internal/memory"
	"glimpse/model/vfs"
	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/render/lighting"
	"glimpse/request"
)

// loader loads the inputs of one task through the engine's cache, and keeps them there until releaseAll.
type loader struct {
	engine  *Engine
	inputs  map[string]task.Input
	timings *timings
	memory  *memory.Account
	// uploadsEarly sends a model to the device while it is being decoded.
	uploadsEarly bool

	releaseFuncs   releaseFuncs
	hasLoadedModel bool // at least one model was not cached
}

// releaseFuncs releases resources in the reverse order of their acquisition.
type releaseFuncs []func()

func (funcs releaseFuncs) callAll() {
	for _, release := range slices.Backward(funcs) {
		release()
	}
}

func (l *loader) releaseAll() {
	l.releaseFuncs.callAll()
	l.memory.Close()
}

// decodeInput opens input and passes it to decode, once one of the engine's decode slots is free.
func (e *Engine) decodeInput[T any](
	ctx context.Context, input task.Input, decode func(vfs.Bundle) (T, error),
) (value T, err error) {
	files, err := input.Open(ctx)
	if err != nil {
		return value, err
	}
	if err := e.decodeSlots.Acquire(ctx, 1); err != nil {
		return value, err
	}
	defer e.decodeSlots.Release(1)
	return decode(files)
}

// newImageDecoder returns a function that decodes the image at a field path of the request.
func (l *loader) newImageDecoder(ctx context.Context) func(fieldPath string) (pixel.Image, error) {
	return func(fieldPath string) (pixel.Image, error) {
		l.beginLoad()
		return l.engine.decodeInput(ctx, l.inputs[fieldPath], func(files vfs.Bundle) (pixel.Image, error) {
			if err := l.reserveImageMemory(ctx, files[0].Data, codec.Size, pixel.RGBA8); err != nil {
				return pixel.Image{}, err
			}
			return codec.Decode(files[0].Data, l.engine.limits)
		})
	}
}

type environmentItem = cache.Item[*lighting.Environment]

func (l *loader) acquireEnvironment(ctx context.Context, spec request.Environment) (*lighting.Environment, error) {
	input, ok := l.inputs[request.EnvironmentFieldPath]
	if !ok {
		return l.engine.presets[spec.Preset], nil
	}
	l.beginLoad()
	defer l.endLoad()
	environment, release, err := l.engine.cache.Acquire(ctx, "environment "+input.Key, func() (environmentItem, error) {
		return l.engine.decodeInput(ctx, input, func(files vfs.Bundle) (environmentItem, error) {
			return l.decodeEnvironment(ctx, files)
		})
	})
	if err != nil {
		return nil, apperr.WithFieldPath(request.EnvironmentFieldPath, err)
	}
	l.releaseFuncs = append(l.releaseFuncs, release)
	return environment, nil
}

func (l *loader) decodeEnvironment(ctx context.Context, files vfs.Bundle) (environmentItem, error) {
	if err := l.reserveImageMemory(ctx, files[0].Data, hdr.Size, pixel.RGBA32F); err != nil {
		return environmentItem{}, err
	}
	defer l.timings.recordElapsed(decodeStage, time.Now())
	radiance, err := codec.DecodeHDR(files[0].Data, l.engine.limits)
	if err != nil {
		return environmentItem{}, err
	}
	environment, queue := lighting.NewEnvironment(radiance), l.engine.queue
	free := func() {
		// The job fails only if the context is gone, and the textures with it.
		_ = queue.Submit(context.Background(), gpu.Job{Run: func(*gpu.Context) { environment.Delete() }})
	}
	return environmentItem{Value: environment, SizeBytes: environment.DeviceBytes, Free: free}, nil
}
