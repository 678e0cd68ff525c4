package gpu

import (
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Texture is a view of a buffer, or a 2D texture that shaders write as an image and sample with filtering.
type Texture struct {
	Format Format
	Size   image.Point // zero for a view

	context    *Context
	id         uint32
	hasMipmaps bool
	use        *resourceUse // a view shares that of its buffer
}

// NewTexture returns a 2D texture with undefined content, linear filtering and clamped coordinates.
func (c *Context) NewTexture(format Format, size image.Point, mipmaps bool) *Texture {
	levelCount := 1
	if mipmaps {
		levelCount = bits.Len(uint(max(size.X, size.Y)))
	}

	t := &Texture{Format: format, Size: size, context: c, hasMipmaps: mipmaps, use: &resourceUse{}}
	gl.CreateTextures(gl.TEXTURE_2D, 1, &t.id)
	gl.TextureStorage2D(t.id, int32(levelCount), format.internalFormat, int32(size.X), int32(size.Y))
	c.addUsage(1, t.Bytes())
	checkAllocation(t.Delete)

	// All textures have one sampler state; see fillSamplerSlots. Immutable storage is complete with a single level too.
	gl.TextureParameteri(t.id, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TextureParameteri(t.id, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TextureParameteri(t.id, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return t
}

// Bytes returns the size of mip level 0.
func (t *Texture) Bytes() int { return t.Size.X * t.Size.Y * t.Format.Size }

// BuildMipmaps generates the other mip levels from level 0.
func (t *Texture) BuildMipmaps() {
	t.context.issueBatch()
	gl.MemoryBarrier(gl.FRAMEBUFFER_BARRIER_BIT)
	gl.GenerateTextureMipmap(t.id)
}

// Delete frees the texture. A nil texture is ignored.
func (t *Texture) Delete() {
	if t == nil {
		return
	}
	t.context.issueBatch()
	gl.DeleteTextures(1, &t.id)
	t.context.addUsage(-1, -t.Bytes())
}
