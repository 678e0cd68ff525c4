package post

import (
	"encoding/binary"
	"fmt"
	"image"

	"glimpse/codec/deflate"
	"glimpse/pixel"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/post/gpudeflate"
	"glimpse/shaders"
)

const bytesPerWord = 4

type rowsVariant struct {
	format       pixel.Format
	isUnfiltered bool
}

var getRowsShader = shaders.Variants("output/rows.comp", func(v rowsVariant) map[string]bool {
	return map[string]bool{fmt.Sprint("BITS ", v.format.BitsPerPixel()): true, "UNFILTERED": v.isUnfiltered}
})

type rowsParameters struct {
	Rect          image.Rectangle
	WordsPerRow   int
	Rows          *gpu.Texture
	PaletteColor1 uint32
	PaletteColor2 uint32
	Source        gpu.Bindings
}

// EstimateReadbackBytes returns the approximate maximum of the host memory that Read takes for an image of size.
func EstimateReadbackBytes(caps gpu.Caps, layout pixel.Layout, size image.Point) int64 {
	bytesPerPixel := max(layout.Format.RowBytes(1), bytesPerWord)
	if layout.Packing == pixel.Deflated && !caps.CPUShaders {
		bytesPerPixel = deflate.MaxBytesPerPixel()
	}
	return int64(bytesPerPixel) * int64(size.X) * int64(size.Y)
}

// Read converts im to layout, in mapped memory from arena. The pixels are valid once a later fence has been signaled.
// A float output takes an interleaved float layout, and any other output an integer one.
func (im Image) Read(arena *gpu.Arena, layout pixel.Layout) pixel.Frame {
	switch {
	case im.Output.IsFloat:
		return im.readFloat(arena, layout.Format)
	case layout.Packing == pixel.Interleaved:
		result := pixel.Image{Format: pixel.RGBA8, Width: im.Size.X, Height: im.Size.Y}
		variant := rowsVariant{format: pixel.RGBA8, isUnfiltered: true}
		result.Pix, result.Stride = im.readRows(arena, variant, image.Rectangle{Max: im.Size})
		return result
	case layout.Packing == pixel.Planar:
		return im.readPlanes(arena, layout.Format)
	}

	result := im.newFilteredHeader(layout.Format)
	// The presets of the GPU's compressor are trained on lit images, and suit other AOVs badly.
	prefersDevice := layout.Packing == pixel.Deflated && !im.device.Caps.CPUShaders && im.Output.AOV == frame.Final
	if prefersDevice && gpudeflate.Supports(result) {
		return gpudeflate.Compress(im.device, arena, result, im.bindSource())
	}
	result.Pix, result.Stride = im.readRows(arena, rowsVariant{format: layout.Format}, result.Active)
	return result
}

// newFilteredHeader returns the description of im as a filtered image, without its pixels.
func (im Image) newFilteredHeader(format pixel.Format) pixel.FilteredImage {
	return pixel.FilteredImage{
		Format:     format,
		Width:      im.Size.X,
		Height:     im.Size.Y,
		Palette:    im.Palette,
		Active:     im.activeRect,
		Background: binary.LittleEndian.AppendUint32(nil, im.backgroundPixel)[:format.RowBytes(1)],
	}
}

func (im Image) readRows(arena *gpu.Arena, variant rowsVariant, rect image.Rectangle) (pix []byte, stride int) {
	wordsPerRow := (variant.format.RowBytes(rect.Dx()) + bytesPerWord - 1) / bytesPerWord
	stride = bytesPerWord * wordsPerRow
	buffer := arena.Readback(stride * rect.Dy())
	parameters := rowsParameters{
		Rect:        rect,
		WordsPerRow: wordsPerRow,
		Rows:        buffer.View(gpu.R32UI),
		Source:      im.bindSource(),
	}
	if variant.format.IsIndexed() {
		parameters.PaletteColor1 = frame.PackColor(im.Palette[1])
		parameters.PaletteColor2 = frame.PackColor(im.Palette[len(im.Palette)-1])
	}
	wordsPerInvocation := max(variant.format.BitsPerPixel()/8, 1) // WORD_COUNT in the shader
	grid := image.Pt((wordsPerRow+wordsPerInvocation-1)/wordsPerInvocation, rect.Dy())
	im.device.Dispatch2D(getRowsShader(variant), grid, gpu.Bind(parameters))
	return buffer.Mapped[:stride*rect.Dy()], stride
}
