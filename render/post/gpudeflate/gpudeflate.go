// Package gpudeflate filters and compresses an image on the GPU, which saves 4 to 8 host cores at 3,000 images of
// 1080p per second. Package deflate defines the layout of its output and joins the pieces.
package gpudeflate

import (
	"fmt"
	"image"

	"glimpse/codec/deflate"
	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// maxPixelCount bounds the host memory of the output, which in the worst case is twice the size of the pixels.
const maxPixelCount = 1 << 24

var (
	getChoosePresetShader = loadVariants("deflate/choose.comp")
	getCompressShader     = loadVariants("deflate/code.comp")

	tokenTable = &gpu.Constant{Data: func() []byte { return gpu.Bytes(new(deflate.TokenTable())[:]) }}
)

func loadVariants(name string) func(pixel.Format) *gpu.Shader {
	return shaders.Variants(name, func(format pixel.Format) map[string]bool {
		constants := map[string]int{
			"BITS":           format.BitsPerPixel(),
			"SEGMENT_PIXELS": deflate.SegmentPixels,
			"PIECE_SEGMENTS": deflate.PieceSegments,
			"PIECE_HEADER":   deflate.PieceHeaderWords,
			"PIECE_WORDS":    deflate.MaxPieceWords(format),
			"TOKENS":         deflate.TokenCount,
			"PRESETS":        deflate.PresetCount,
			"SAMPLED_ROWS":   deflate.SampleInterval,
		}
		defines := map[string]bool{}
		for constant, value := range constants {
			defines[fmt.Sprint(constant, " ", value)] = true
		}
		return defines
	})
}

type parameters struct {
	Width          int
	Left           int
	SegmentsPerRow int
	RowsPerStrip   int
	TokenTable     *gpu.Texture
	Presets        *gpu.Texture
	Pieces         *gpu.Texture
	Source         gpu.Bindings
}

// Supports reports whether Compress accepts an image with the given header.
func Supports(header pixel.FilteredImage) bool {
	pixelCount := header.Active.Dx() * header.Active.Dy()
	isColor := header.Format == pixel.RGB8 || header.Format == pixel.RGBA8
	return isColor && pixelCount > 0 && pixelCount <= maxPixelCount && header.Width <= deflate.MaxImageWidth
}

// Compress compresses the image that header describes and that source binds for output/source.glsl. The result is in
// mapped memory from arena, and is valid once a later fence has been signaled.
func Compress(device *gpu.Context, arena *gpu.Arena, header pixel.FilteredImage, source gpu.Bindings) deflate.Image {
	result := deflate.NewImage(header)
	pieces := arena.Readback(result.BufferSize())
	presets := arena.Buffer(gpu.R32UI.Size * result.StripCount)
	defer arena.ReleaseBuffers(presets)

	bindings := gpu.Bind(parameters{
		Width:          result.Width,
		Left:           result.Left,
		SegmentsPerRow: result.SegmentsPerRow,
		RowsPerStrip:   result.RowsPerStrip,
		TokenTable:     device.Constant(tokenTable).View(gpu.RGBA32UI),
		Presets:        presets.View(gpu.R32UI),
		Pieces:         pieces.View(gpu.R32UI),
		Source:         source,
	})
	device.Dispatch2D(getChoosePresetShader(result.Format), image.Pt(1, result.StripCount), bindings)
	segmentGrid := image.Pt(result.PiecesPerStrip*deflate.PieceSegments, result.StripCount)
	device.Dispatch2D(getCompressShader(result.Format), segmentGrid, bindings)

	result.Pix = pieces.Mapped[:result.BufferSize()]
	return result
}
