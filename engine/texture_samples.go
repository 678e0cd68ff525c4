package engine

import (
	"context"

	"glimpse/model"
	"glimpse/model/vfs"
	"glimpse/samples"
	"glimpse/scene"
)

// sampleTextures returns the report's texture_samples, or nil unless the request sets output.texture_samples.
func (r *renderTask) sampleTextures(ctx context.Context) (*scene.TextureSamples, error) {
	if !isTrue(r.request.Output.TextureSamples) {
		return nil, nil
	}
	hostModel, err := r.loader.loadHostModel(ctx, r.loader.getModelSource(listSceneParts(r.request.Scene)[0]))
	if err != nil {
		return nil, err
	}
	textureSamples := hostModel.SampleTextures(r.plan.Scene.Layout.ListDrawnMaterials(0))
	if textureSamples == nil {
		r.plan.Warn("output.texture_samples is ignored: the model has more than %d images", scene.MaxSampledImages)
	}
	return textureSamples, nil
}

// loadHostModel decodes source without the cache, whose models have their pixels only on the device.
func (l *loader) loadHostModel(ctx context.Context, source modelSource) (*scene.Model, error) {
	if source.sample != "" {
		return samples.Load(source.sample)
	}
	return l.engine.decodeInput(ctx, source.input, func(files vfs.Bundle) (*scene.Model, error) {
		options := source.newLoadOptions(l.engine.limits)
		options.ReserveMemory = func(byteCount int64) error {
			return l.memory.Reserve(ctx, byteCount, "its texture samples")
		}
		loaded, _, err := model.Load(ctx, files, options)
		return loaded, err
	})
}
