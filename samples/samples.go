// Package samples provides the built-in scenes. Each is generated procedurally on first use.
package samples

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/samples/shapes"
	"glimpse/samples/ship"
	"glimpse/samples/valley"
	"glimpse/samples/warehouse"
	"glimpse/scene"
)

type sample struct {
	model    func() *scene.Model // memoized; the result is immutable
	defaults func() request.Request
}

var samplesByName = map[string]sample{
	"shapes":    newSample(shapes.Build, shapes.Defaults),
	"ship":      newSample(ship.Build, ship.Defaults),
	"valley":    newSample(valley.Build, valley.Defaults),
	"warehouse": newSample(warehouse.Build, warehouse.Defaults),
}

func newSample(build func() *scene.Model, defaults func() request.Request) sample {
	generate := func() *scene.Model {
		model := build()
		quantizeTransforms(model)
		return model
	}
	return sample{model: sync.OnceValue(generate), defaults: defaults}
}

// Names returns the names of the samples in alphabetical order.
func Names() []string {
	return slices.Sorted(maps.Keys(samplesByName))
}

// Load returns the model of the named sample. The result is a shallow copy (see [scene.Model.ShallowCopy]): the caller
// may replace elements of Images and append to Warnings, but must not write to pixels, meshes or nodes.
func Load(name string) (*scene.Model, error) {
	sample, ok := samplesByName[name]
	if !ok {
		return nil, apperr.Invalid("there is no sample %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	return sample.model().ShallowCopy(), nil
}

// Defaults returns the camera, lighting and background that the named sample is composed for. It returns the zero
// request for an unknown name.
func Defaults(name string) request.Request {
	sample, ok := samplesByName[name]
	if !ok {
		return request.Request{}
	}
	return sample.defaults()
}
