package engine

import (
	"bytes"
	"context"
	"encoding/json/jsontext"

	"glimpse/codec"
	"glimpse/engine/task"
	"glimpse/internal/jsonutil"
	"glimpse/model/importer"
	"glimpse/model/vfs"
)

// radianceSignature starts every Radiance .hdr file.
const radianceSignature = "#?"

type imageDescription struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Describe returns the JSON description of a model, an .hdr file or an image. A model stays in the cache.
func (e *Engine) Describe(ctx context.Context, input task.Input, entry string) (jsontext.Value, error) {
	description, err := e.decodeInput(ctx, input, e.describeImage)
	if err != nil {
		return nil, err
	}
	if description != nil {
		return jsonutil.Marshal(description)
	}

	modelLoader := &loader{engine: e, timings: &timings{}, memory: e.memory.OpenAccount()}
	defer modelLoader.releaseAll()
	source := modelSource{input: input, entry: entry}
	model, release, err := modelLoader.acquireModel(ctx, source)
	if importer.IsTextureError(err) {
		// A request can still render the model with ignore_missing_files, so the description has warnings instead.
		source.ignoresMissingFiles = true
		model, release, err = modelLoader.acquireModel(ctx, source)
	}
	if err != nil {
		return nil, err
	}
	defer release()
	return jsonutil.Marshal(model.Source.Describe())
}

// describeImage returns nil if the first of files is not an image.
func (e *Engine) describeImage(files vfs.Bundle) (*imageDescription, error) {
	data := files[0].Data
	if bytes.HasPrefix(data, []byte(radianceSignature)) {
		radiance, err := codec.DecodeHDR(data, e.limits)
		return &imageDescription{Width: radiance.Width, Height: radiance.Height}, err
	}
	if width, height, err := codec.Size(data); err == nil {
		return &imageDescription{Width: width, Height: height}, codec.CheckSize(width, height, e.limits)
	}
	return nil, nil
}
