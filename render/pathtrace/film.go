package pathtrace

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

const (
	filmBytesPerPixel     = 5 * 16 // the rows of pathtrace/film.glsl
	denoiserBytesPerPixel = 2 * (16 + 8)

	denoiserIterationCount = 4
	denoiserRadius         = 1 << denoiserIterationCount // the iterations, and one pixel for pathtrace/resolve.comp
)

var (
	getDenoiseShader = shaders.Variants("pathtrace/denoise.comp", func(isFirst bool) map[string]bool {
		return map[string]bool{"IS_FIRST": isFirst}
	})
	getResolveShader = shaders.Variants("pathtrace/resolve.comp", func(v resolveVariant) map[string]bool {
		return map[string]bool{"IS_DENOISED": v.isDenoised, "HAS_UNLIT_COLOR": v.hasUnlitColor}
	})
)

type resolveVariant struct {
	isDenoised    bool
	hasUnlitColor bool
}

// target holds the images that the tracer writes.
type target struct {
	color      *gpu.Image
	unlitColor *gpu.Image // nil if unlit surfaces are not kept apart
}

type denoiseParameters struct {
	Film           *gpu.Texture
	FilmSize       image.Point
	SourceSignal   *gpu.Image
	SourceVariance *gpu.Image
	TargetSignal   *gpu.Image
	TargetVariance *gpu.Image
	StepSize       int
	SampleCount    int
	PixelWidth     mgl64.Vec2
}

type resolveParameters struct {
	Film       *gpu.Texture
	Signal     *gpu.Image
	Color      *gpu.Image
	UnlitColor *gpu.Image
	FilmRect   image.Rectangle
	TargetRect image.Rectangle
	ActiveRect image.Rectangle
}

// film accumulates the samples of a rectangle of pixels, with the denoiser's guides.
type film struct {
	frame  *frame.Frame
	arena  *gpu.Arena
	rect   image.Rectangle
	texels *gpu.Texture
}

func newFilm(f *frame.Frame, arena *gpu.Arena, rect image.Rectangle) *film {
	sizeBytes := filmBytesPerPixel * rect.Dx() * rect.Dy()
	buffer := arena.Buffer(sizeBytes)
	buffer.Fill(sizeBytes, 0)
	return &film{frame: f, arena: arena, rect: rect, texels: buffer.View(gpu.RGBA32F)}
}

// resolve writes the pixels of region, which the film contains, to target.
func (film *film) resolve(region image.Rectangle, target target) {
	f := film.frame
	parameters := resolveParameters{
		Film:       film.texels,
		Color:      target.color,
		UnlitColor: target.unlitColor,
		FilmRect:   film.rect,
		TargetRect: region,
		ActiveRect: f.ActiveRect,
	}
	if f.Settings.PathTracing.Denoise {
		parameters.Signal = film.denoise()
	}
	variant := resolveVariant{isDenoised: parameters.Signal != nil, hasUnlitColor: target.unlitColor != nil}
	f.GPU.Dispatch2D(getResolveShader(variant), region.Size(), gpu.BindStrict(parameters))
}

// denoise returns the filtered signal of pathtrace/film.glsl.
func (film *film) denoise() *gpu.Image {
	const tapCost = 4
	f, size := film.frame, film.rect.Size()
	parameters := denoiseParameters{
		Film:           film.texels,
		FilmSize:       size,
		SourceSignal:   film.arena.Image(gpu.RGBA32F, size),
		SourceVariance: film.arena.Image(gpu.RG32F, size),
		TargetSignal:   film.arena.Image(gpu.RGBA32F, size),
		TargetVariance: film.arena.Image(gpu.RG32F, size),
		SampleCount:    f.Settings.PathTracing.SampleCount,
	}
	pixelWidth := 2 * f.View.Camera.HalfHeight() / float64(f.View.Size.Y)
	if f.View.Camera.Orthographic {
		parameters.PixelWidth = mgl64.Vec2{pixelWidth * f.Scene.Space.Scale, 0}
	} else {
		parameters.PixelWidth = mgl64.Vec2{0, pixelWidth}
	}

	for iteration := range denoiserIterationCount {
		parameters.StepSize = 1 << iteration
		f.GPU.Dispatch2D(getDenoiseShader(iteration == 0), size, gpu.BindStrict(parameters), gpu.WithCost(tapCost))
		parameters.SourceSignal, parameters.TargetSignal = parameters.TargetSignal, parameters.SourceSignal
		parameters.SourceVariance, parameters.TargetVariance = parameters.TargetVariance, parameters.SourceVariance
	}
	return parameters.SourceSignal
}
