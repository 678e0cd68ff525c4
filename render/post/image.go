package post

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// Description holds the properties of an output that are known before it is drawn.
type Description struct {
	Output   frame.Output
	Size     image.Point
	HasAlpha bool
	// Palette lists the image's only colors. It is nil if the image may have any.
	Palette []color.NRGBA

	backgroundPixel uint32
}

// Describe returns the description of output. The palette, if not nil, lists the only colors of frame.Final.
func Describe(settings *frame.Settings, output frame.Output, palette []color.NRGBA) Description {
	description := Description{Output: output, Size: settings.Size}
	if output.AOV.IsScalar() {
		return description
	}
	description.HasAlpha = settings.Background.IsTransparent()
	description.backgroundPixel = frame.PackColor(settings.Background.Color)
	if output.AOV == frame.Final && palette != nil {
		description.Palette = palette
		if !description.HasAlpha {
			description.backgroundPixel = frame.PackColor(palette[0])
		}
	}
	return description
}

// Image is a finished output or sprite sheet on the device. Its methods run on the GL thread.
type Image struct {
	Description

	device     *gpu.Context
	texels     *gpu.Image
	activeRect image.Rectangle // the pixels that texels stores; all others are background

	valueTransform mgl64.Mat4 // from the texels of a float output to its values
}

// sourceParameters are the inputs of output/source.glsl.
type sourceParameters struct {
	Source          *gpu.Image
	ActiveRect      image.Rectangle
	BackgroundPixel uint32
	OpaqueAlphaMask uint32
}

func (im Image) bindSource() gpu.Bindings {
	parameters := sourceParameters{Source: im.texels, ActiveRect: im.activeRect, BackgroundPixel: im.backgroundPixel}
	if !im.HasAlpha {
		parameters.OpaqueAlphaMask = frame.PackColor(color.NRGBA{A: 255})
	}
	return gpu.Bind(parameters)
}

var pasteShader = shaders.Load("output/paste.comp")

type pasteParameters struct {
	Sheet  *gpu.Image
	Cell   image.Rectangle
	Source gpu.Bindings
}

// NewSheet returns a sprite sheet of the given size, filled with the background of im. It takes memory from arena.
func (im Image) NewSheet(arena *gpu.Arena, size image.Point) Image {
	sheet := im
	sheet.Size = size
	sheet.activeRect = image.Rectangle{Max: size}
	sheet.texels = arena.Image(gpu.R32UI, size)
	sheet.texels.Buffer.Fill(sheet.texels.Bytes(), sheet.backgroundPixel)
	return sheet
}

// Paste copies source into one cell of the sprite sheet im.
func (im Image) Paste(source Image, cell image.Rectangle) {
	parameters := pasteParameters{Sheet: im.texels, Cell: cell, Source: source.bindSource()}
	im.device.Dispatch2D(pasteShader, cell.Size(), gpu.Bind(parameters))
}
