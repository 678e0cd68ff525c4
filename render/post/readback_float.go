package post

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/pixel"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

type floatVariant struct {
	hasSingleChannel bool
	hasIntegerSource bool
}

var getFloatShader = shaders.Variants("output/float.comp", func(v floatVariant) map[string]bool {
	return map[string]bool{"SINGLE_CHANNEL": v.hasSingleChannel, "INTEGER_SOURCE": v.hasIntegerSource}
})

type floatParameters struct {
	Source          *gpu.Image
	Target          *gpu.Image
	ActiveRect      image.Rectangle
	ValueTransform  mgl64.Mat4
	BackgroundValue float64
}

// readFloat returns im as pixel.Gray32F or pixel.RGBA32F. Lengths are in world units.
func (im Image) readFloat(arena *gpu.Arena, format pixel.Format) pixel.Image {
	target := &gpu.Image{Format: gpu.RGBA32F, Size: im.Size}
	if format == pixel.Gray32F {
		target.Format = gpu.R32F
	}
	target.Buffer = arena.Readback(target.Bytes())

	parameters := floatParameters{
		Source:         im.texels,
		Target:         target,
		ActiveRect:     im.activeRect,
		ValueTransform: im.valueTransform,
	}
	if im.Output.AOV == frame.Depth {
		parameters.BackgroundValue = math.Inf(1)
	}
	variant := floatVariant{hasSingleChannel: format == pixel.Gray32F, hasIntegerSource: im.texels.Format == gpu.R32UI}
	im.device.Dispatch2D(getFloatShader(variant), im.Size, gpu.Bind(parameters))
	return pixel.Image{Format: format, Width: im.Size.X, Height: im.Size.Y, Pix: target.Buffer.Mapped[:target.Bytes()]}
}
