package procedural

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/pixel"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// AddTexture adds an opaque image of size by size texels to model, and returns a texture that samples it. The
// components that computeTexel returns are clamped to [0, 1] and stored without color space conversion.
func AddTexture(model *scene.Model, size int, computeTexel func(x, y int) mgl64.Vec3) *scene.Texture {
	pixels := make([]byte, 0, 4*size*size)
	for y := range size {
		for x := range size {
			texel := computeTexel(x, y)
			pixels = append(pixels, toUnorm8(texel[0]), toUnorm8(texel[1]), toUnorm8(texel[2]), 255)
		}
	}
	model.Images = append(model.Images, pixel.Image{Width: size, Height: size, Pix: pixels})
	return scene.NewTexture(len(model.Images) - 1)
}

func toUnorm8(value float64) byte {
	return byte(255*min(max(value, 0), 1) + 0.5)
}

// ProjectUVs returns part with UVs that are projected from above and repeat every tileSize units. The projection is
// oblique, so that the UVs of vertical faces are not degenerate.
func ProjectUVs(part scene.Primitive, tileSize float64) scene.Primitive {
	const shearX, shearZ = 0.3, 0.7
	uvs := shape.MapVertices(part, func(position, _ vec3) mgl32.Vec2 {
		x, y, z := position.Elem()
		return mgl32.Vec2{float32((x + shearX*y) / tileSize), float32((z - shearZ*y) / tileSize)}
	})
	part.UVs = [][]mgl32.Vec2{uvs}
	return part
}
