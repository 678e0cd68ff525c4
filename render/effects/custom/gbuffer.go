package custom

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

// maxSampleCount is the number of samples per pixel that a G-buffer texel holds.
const maxSampleCount = 4

// gBufferImage is one image of the G-buffer. Its texels have one 32-bit word for each sample.
type gBufferImage struct {
	channel channels
	uniform string
	handle  graph.Handle[*gpu.Image]
}

var gBufferImages = []gBufferImage{
	{channel: depthChannel, uniform: "glimpseDepths"},
	{channel: normalChannel, uniform: "glimpseNormals"},
	{channel: albedoChannel, uniform: "glimpseAlbedos"},
	{channel: objectChannel, uniform: "glimpseObjects"},
}

var getGBufferShader = shaders.VariantsFrom(shaderFiles, "gbuffer.comp", func(c channels) map[string]bool {
	defines := c.listDefines()
	defines["HAS_OTHER_TEXTURES"] = true
	defines["HAS_PER_TEXTURE_UV"] = true
	return defines
})

type gBufferParameters struct {
	Resolution   image.Point
	SelectorBits *gpu.Texture
}

func getSampleCount(settings *frame.Settings) int { return min(settings.SampleCount, maxSampleCount) }

// listGBufferImages returns the effect's images for a set of channels.
func (e *Effect) listGBufferImages(set channels) []gBufferImage {
	var images []gBufferImage
	for _, image := range gBufferImages {
		if set&image.channel != 0 {
			image.handle = graph.NewHandle[*gpu.Image](e.program.definition.Name + " " + image.uniform)
			images = append(images, image)
		}
	}
	return images
}

// newGBufferPass returns the pass that describes the nearest surface at each sample. It treats blended surfaces as
// opaque, so that no value is a mix of two surfaces.
func (e *Effect) newGBufferPass(plan *frame.Plan) frame.Pass {
	parameters := gBufferParameters{Resolution: plan.Settings.Size, SelectorBits: e.uploadSelectorBits(plan)}
	pass := frame.Pass{
		Name:    e.program.definition.Name,
		Phase:   e.program.passes[0].getPhase(),
		Execute: func(f *frame.Frame, resources graph.Scope) { e.drawGBuffer(f, resources, parameters) },
	}
	for _, image := range e.listGBufferImages(e.program.channels) {
		pass.Writes = append(pass.Writes, image.handle)
	}
	return pass
}

// uploadSelectorBits returns one word per draw, with one bit for each selector.
func (e *Effect) uploadSelectorBits(plan *frame.Plan) *gpu.Texture {
	words := make([]uint32, max(len(plan.Scene.Draws), 1))
	for bit, selection := range e.selections {
		for draw, isSelected := range selection {
			if isSelected {
				words[draw] |= 1 << bit
			}
		}
	}
	return plan.RequestArena.BufferOf(gpu.Bytes(words)).View(gpu.R32UI)
}

func (e *Effect) drawGBuffer(f *frame.Frame, resources graph.Scope, parameters gBufferParameters) {
	targets := gpu.Bindings{}
	for _, image := range e.listGBufferImages(e.program.channels) {
		targets[image.uniform] = resources.Set(image.handle, f.NewImage(gpu.RGBA32UI).Clear())
	}
	var slots gpuscene.SlotMask
	if e.program.channels&albedoChannel != 0 {
		slots = gpuscene.NewSlotMask(scene.BaseColorMap)
	}

	pattern := raster.Patterns(getSampleCount(f.Settings))[0]
	for _, band := range raster.SplitIntoBands(f.CoveredRect, pattern) {
		job := raster.Job{Draws: f.Scene.AllDraws, View: f.View, Rect: band, Samples: pattern}
		visibility := raster.Rasterize(f.Arena, job)
		visibility.DispatchTextured(getGBufferShader(e.program.channels), slots, gpu.BindStrict(parameters), targets)
		visibility.Release()
	}
}
