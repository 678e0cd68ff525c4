package post

import (
	"image"

	"glimpse/pixel"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// yuvBlockSize is the number of pixels that one invocation of output/yuv.comp converts.
var yuvBlockSize = image.Pt(8, 2)

var getYUVShader = shaders.Variants("output/yuv.comp", func(isSubsampled bool) map[string]bool {
	return map[string]bool{"FULL_CHROMA": !isSubsampled}
})

type yuvParameters struct {
	Size         image.Point
	BlockCount   image.Point
	Planes       *gpu.Texture
	PlaneOffsets [4]int
	Source       gpu.Bindings
}

func (im Image) readPlanes(arena *gpu.Arena, format pixel.Format) pixel.PlanarImage {
	blockCount := image.Pt((im.Size.X+yuvBlockSize.X-1)/yuvBlockSize.X, (im.Size.Y+yuvBlockSize.Y-1)/yuvBlockSize.Y)
	lumaSize := image.Pt(blockCount.X*yuvBlockSize.X, blockCount.Y*yuvBlockSize.Y)
	chromaSize, alphaSize := lumaSize, image.Point{}
	if format.IsChromaSubsampled() {
		chromaSize = lumaSize.Div(2)
	}
	if format.HasAlpha() {
		alphaSize = lumaSize
	}

	planeSizes := [4]image.Point{lumaSize, chromaSize, chromaSize, alphaSize}
	var offsets [4]int
	totalBytes := 0
	for plane, size := range planeSizes {
		offsets[plane] = totalBytes
		totalBytes += size.X * size.Y
	}
	buffer := arena.Readback(totalBytes)
	im.device.Dispatch2D(getYUVShader(format.IsChromaSubsampled()), blockCount, gpu.Bind(yuvParameters{
		Size:         im.Size,
		BlockCount:   blockCount,
		Planes:       buffer.View(gpu.R32UI),
		PlaneOffsets: offsets,
		Source:       im.bindSource(),
	}))

	result := pixel.PlanarImage{Format: format, Width: im.Size.X, Height: im.Size.Y}
	for plane, size := range planeSizes {
		result.Planes[plane] = buffer.Mapped[offsets[plane]:][:size.X*size.Y]
		result.Strides[plane] = size.X
	}
	return result
}
