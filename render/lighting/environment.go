// Package lighting holds the lighting resources that outlive a frame: environments, light lists and shadow maps.
package lighting

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

var (
	resampleShader  = shaders.Load("light/equirect.comp")
	prefilterShader = shaders.Load("light/prefilter.comp")
	packAtlasShader = shaders.Load("light/pack_atlas.comp")
)

// equirectParameters are the inputs of light/equirect.comp.
type equirectParameters struct {
	Source *gpu.Image
	Target *gpu.Texture
}

// prefilterParameters are the inputs of light/prefilter.comp.
type prefilterParameters struct {
	Equirect    *gpu.Texture
	Atlas       *gpu.Texture
	Level       int
	SampleCount int
}

// packAtlasParameters are the inputs of light/pack_atlas.comp.
type packAtlasParameters struct {
	Atlas       *gpu.Texture
	PackedAtlas *gpu.Texture
	Level       int
}

// environmentParameters are the inputs of light/environment.glsl.
type environmentParameters struct {
	EnvironmentAtlas     *gpu.Texture
	Sky                  *gpu.Texture
	EnvironmentIntensity float64
	ToEnvironment        mgl64.Mat3
}

var (
	atlasSize = image.Pt(2*environmentMapSize, environmentMapSize)
	// prefilterSampleCounts holds the samples per texel of each level of the atlas.
	prefilterSampleCounts = [irradianceLevel + 1]int{1, 16, 64, 192, 192, 256, 256, 256, 256, 256}
)

// Environment is distant light from all directions. Requests share it.
type Environment struct {
	equirectShader *gpu.Shader
	source         pixel.FloatImage // until it is uploaded; empty for a preset
	width          int              // of equirect
	isConstant     bool

	equirect   *gpu.Texture
	arena      *gpu.Arena // holds atlas
	atlas      *gpu.Texture
	isUploaded bool
}

// NewPresets returns the built-in environments by name. "none" is the same as "uniform", and is used with intensity 0.
func NewPresets() map[string]*Environment {
	uniform := newPreset("getUniformRadiance", 16)
	uniform.isConstant = true
	return map[string]*Environment{
		"studio":   newPreset("getStudioRadiance", 512),
		"soft":     newPreset("getSoftRadiance", 512),
		"dramatic": newPreset("getDramaticRadiance", 512),
		"sunset":   newPreset("getSunsetRadiance", 2048),
		"outdoor":  newPreset("getOutdoorRadiance", 2048),
		"uniform":  uniform,
		"none":     uniform,
	}
}

// newPreset returns the environment that a function of light/presets.glsl defines.
func newPreset(function string, width int) *Environment {
	return &Environment{equirectShader: shaders.Load("light/equirect.comp", "PRESET "+function), width: width}
}

// NewEnvironment returns the environment of an equirectangular image. It makes no GL call.
func NewEnvironment(source pixel.FloatImage) *Environment {
	const minWidth, maxWidth = 512, 4096

	width := minWidth
	for width < min(source.Width, maxWidth) {
		width *= 2
	}
	return &Environment{equirectShader: resampleShader, source: source, width: width}
}

// Upload creates and prefilters the textures of the environment unless they already exist.
func (e *Environment) Upload(context *gpu.Context) {
	if e.isUploaded {
		return
	}
	e.Delete() // frees the textures of an earlier upload that failed

	e.createEquirect(context)
	e.createAtlas(context)
	e.source = pixel.FloatImage{}
	e.isUploaded = true
}

func (e *Environment) createEquirect(context *gpu.Context) {
	arena := context.NewArena()
	defer arena.Release()
	source := &gpu.Image{
		Buffer: arena.BufferOf(gpu.Bytes(e.source.Pix)),
		Format: gpu.RGB32F,
		Size:   image.Pt(e.source.Width, e.source.Height),
	}

	e.equirect = context.NewTexture(gpu.RGBA16F, image.Pt(e.width, e.width/2), true)
	parameters := equirectParameters{Source: source, Target: e.equirect}
	context.Dispatch2D(e.equirectShader, e.equirect.Size, gpu.BindStrict(parameters))
	e.equirect.BuildMipmaps()
}

func (e *Environment) createAtlas(context *gpu.Context) {
	// Any sample count is exact for a constant environment, provided that one sample has a nonzero weight.
	const constantSampleCount = 2

	filtered := context.NewTexture(gpu.RGBA16F, atlasSize, false)
	defer filtered.Delete()
	e.arena = context.NewArena()
	e.atlas = e.arena.Image(gpu.RGBA32UI, atlasSize).Buffer.View(gpu.RGBA32UI)
	for level, sampleCount := range prefilterSampleCounts {
		if e.isConstant {
			sampleCount = constantSampleCount
		}
		size := environmentMapSize >> min(level, maxEnvironmentShrink)
		parameters := prefilterParameters{Equirect: e.equirect, Atlas: filtered, Level: level, SampleCount: sampleCount}
		context.Dispatch2D(prefilterShader, image.Pt(size, size), gpu.BindStrict(parameters))
		packing := packAtlasParameters{Atlas: filtered, PackedAtlas: e.atlas, Level: level}
		context.Dispatch2D(packAtlasShader, image.Pt(size, size), gpu.BindStrict(packing))
	}
}

// Bindings returns the inputs of light/environment.glsl. rotation is in degrees about +Y.
func (e *Environment) Bindings(intensity, rotation float64) gpu.Bindings {
	return gpu.Bind(environmentParameters{
		EnvironmentAtlas:     e.atlas,
		Sky:                  e.equirect,
		EnvironmentIntensity: intensity,
		ToEnvironment:        mgl64.Rotate3DY(-mgl64.DegToRad(rotation)),
	})
}

// DeviceBytes estimates the device memory of the uploaded environment.
func (e *Environment) DeviceBytes() int64 {
	equirectTexels := e.width * (e.width / 2) * 4 / 3 // including mip levels
	return int64(gpu.RGBA16F.Size*equirectTexels + gpu.RGBA32UI.Size*atlasSize.X*atlasSize.Y)
}

// Delete frees the textures. It must be called on the GL thread.
func (e *Environment) Delete() {
	e.equirect.Delete()
	e.arena.Release()
	e.equirect = nil
	e.atlas = nil
}
