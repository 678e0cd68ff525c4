package gpu

import "github.com/go-gl/gl/v4.5-core/gl"

// Format is the layout of one texel.
type Format struct {
	internalFormat uint32
	// Size is the size of a texel in bytes.
	Size int
}

// The formats of images, textures and views. Shaders cannot write the three-channel formats.
var (
	RGBA8    = Format{internalFormat: gl.RGBA8, Size: 4}
	R32UI    = Format{internalFormat: gl.R32UI, Size: 4}
	RG32UI   = Format{internalFormat: gl.RG32UI, Size: 8}
	RGB32UI  = Format{internalFormat: gl.RGB32UI, Size: 12}
	RGBA32UI = Format{internalFormat: gl.RGBA32UI, Size: 16}
	R32F     = Format{internalFormat: gl.R32F, Size: 4}
	RG32F    = Format{internalFormat: gl.RG32F, Size: 8}
	RGB32F   = Format{internalFormat: gl.RGB32F, Size: 12}
	RGBA32F  = Format{internalFormat: gl.RGBA32F, Size: 16}
	RGBA16F  = Format{internalFormat: gl.RGBA16F, Size: 8}
)
