package engine

import (
	"context"
	"fmt"
	"sync"
	"time"

	"glimpse/engine/task"
	"glimpse/internal/cache"
	"glimpse/internal/limits"
	"glimpse/model"
	"glimpse/model/vfs"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/samples"
	"glimpse/scene"
)

type modelItem = cache.Item[*gpuscene.Model]

// modelSource is a built-in sample, or an input with the options that affect how it loads.
type modelSource struct {
	sample string
	input  task.Input
	entry  string
	upAxis string

	ignoresMissingFiles bool
}

func (s modelSource) getCacheKey() string {
	return fmt.Sprintf("model %q %q %q %q %t", s.sample, s.input.Key, s.entry, s.upAxis, s.ignoresMissingFiles)
}

func (s modelSource) newLoadOptions(maximums limits.Limits) model.Options {
	return model.Options{Entry: s.entry, UpAxis: s.upAxis, IgnoreMissingFiles: s.ignoresMissingFiles, Limits: maximums}
}

// acquireModel returns the model of source, which stays cached until release is called.
func (l *loader) acquireModel(ctx context.Context, source modelSource) (_ *gpuscene.Model, release func(), _ error) {
	l.beginLoad()
	defer l.endLoad()
	return l.engine.cache.Acquire(ctx, source.getCacheKey(), func() (modelItem, error) {
		l.hasLoadedModel = true
		if source.sample != "" {
			return l.loadSample(source.sample)
		}
		return l.engine.decodeInput(ctx, source.input, func(files vfs.Bundle) (modelItem, error) {
			return l.loadModel(ctx, files, source)
		})
	})
}

func (l *loader) loadSample(name string) (modelItem, error) {
	defer l.timings.recordElapsed(parseStage, time.Now())
	source, err := samples.Load(name)
	if err != nil {
		return modelItem{}, err
	}
	deviceModel := gpuscene.NewModel(l.engine.device, source)
	deviceModel.LayOutImages()
	if err := deviceModel.LayOutGeometry(); err != nil {
		return modelItem{}, err
	}
	deviceModel.AdoptImages()
	return modelItem{Value: deviceModel, SizeBytes: deviceModel.Bytes, Free: deviceModel.Release}, nil
}

func (l *loader) loadModel(ctx context.Context, files vfs.Bundle, source modelSource) (modelItem, error) {
	ctx, cancel := context.WithCancel(ctx)
	uploader := &modelUploader{queue: l.engine.queue, isEnabled: l.uploadsEarly, cancel: cancel}
	options := source.newLoadOptions(l.engine.limits)
	options.OnImageSizes = func(loaded *scene.Model) { uploader.reserveImages(ctx, loaded) }
	options.OnMeshesDecoded = func() error { return uploader.startGeometryUpload(ctx) }
	options.ReserveMemory = func(byteCount int64) error {
		return l.memory.Reserve(ctx, 2*byteCount, "its model") // on the host and on the device
	}
	_, timing, err := model.Load(ctx, files, options)
	l.timings.recordStage(parseStage, timing.Parse)
	l.timings.recordStage(decodeStage, timing.Decode)
	if err != nil {
		uploader.release()
		return modelItem{}, err
	}
	uploader.model.AdoptImages()
	return modelItem{Value: uploader.model, SizeBytes: uploader.model.Bytes, Free: uploader.release}, nil
}

// modelUploader overlaps a model's upload with its decoding. Its jobs are optimizations: if one fails or is late, the
// first frame does the same work.
type modelUploader struct {
	queue     *gpu.Queue
	isEnabled bool
	cancel    context.CancelFunc
	model     *gpuscene.Model
	uploads   sync.WaitGroup
}

// reserveImages makes the importer decode the images of source into mapped memory.
func (u *modelUploader) reserveImages(ctx context.Context, source *scene.Model) {
	u.model = gpuscene.NewModel(u.queue.Context(), source)
	if shouldReserve := u.model.LayOutImages(); shouldReserve && u.isEnabled {
		// OnComplete makes Submit wait for a fence, after which no earlier command reads the recycled memory.
		_ = u.queue.Submit(ctx, gpu.Job{Run: func(*gpu.Context) { u.model.MapImageMemory() }, OnComplete: func() {}})
	}
}

func (u *modelUploader) startGeometryUpload(ctx context.Context) error {
	if err := u.model.LayOutGeometry(); err != nil {
		return err
	}
	if u.isEnabled {
		u.uploads.Go(func() {
			_ = u.queue.Submit(ctx, gpu.Job{Run: func(*gpu.Context) { u.model.UploadGeometry() }})
		})
	}
	return nil
}

func (u *modelUploader) release() {
	u.cancel()
	u.uploads.Wait()
	if u.model != nil {
		u.model.Release()
	}
}
