package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// readTexture returns nil for a reference without an index, and for a texture without an image in a supported format.
func (r *reader) readTexture(info *textureInfoDef) (*scene.Texture, error) {
	if info.Index == nil {
		return nil, nil
	}
	if err := checkIndex("index", info.Index, "textures", len(r.doc.Textures)); err != nil {
		return nil, err
	}
	def := &r.doc.Textures[*info.Index]
	// AVIF is the slowest to decode, so a fallback image takes precedence.
	source := cmp.Or(def.Extensions.WebP.Source, def.Extensions.Basis.Source, def.Source, def.Extensions.AVIF.Source)
	if err := checkIndex("source", source, "images", len(r.doc.Images)); err != nil {
		return nil, flattenPath(withElement("textures", *info.Index, err))
	}
	if source == nil {
		r.session.Warnings.Addf("textures[%d] has no image in a supported format: drew without it", *info.Index)
		return nil, nil
	}

	texture := scene.NewTexture(int(*source))
	if r.dropInvalidIndex(def.Sampler, "samplers", len(r.doc.Samplers)) != nil {
		sampler := r.doc.Samplers[*def.Sampler]
		texture.WrapS = parseWrapMode(sampler.WrapS)
		texture.WrapT = parseWrapMode(sampler.WrapT)
		texture.Nearest = sampler.MagFilter == filterNearest
		texture.MinNearest = slices.Contains(nearestMinFilters, sampler.MinFilter)
		texture.NearestLevel = slices.Contains(nearestLevelMinFilters, sampler.MinFilter)
		texture.NoMipmaps = sampler.MinFilter == filterNearest || sampler.MinFilter == filterLinear
	}
	transform := &info.Extensions.Transform
	texture.UVSet = int(min(valueOr(transform.TexCoord, info.TexCoord), maxAttributeSets))
	texture.Transform = scene.NewTextureTransform(transform.getOperands())
	return texture, nil
}

// parseWrapMode returns scene.Repeat for an absent or unknown mode.
func parseWrapMode(mode jsonInt) scene.Wrap {
	index := slices.Index(wrapModes, mode)
	if index < 0 {
		return scene.Repeat
	}
	return scene.Wrap(index)
}

// getOperands returns the arguments of scene.NewTextureTransform.
func (d *textureTransformDef) getOperands() scene.Operands {
	scale := valueOr(d.Scale, [2]float64{1, 1})
	operands := scene.Operands{d.Offset[0], d.Offset[1], d.Rotation, scale[0], scale[1]}
	for i, operand := range operands {
		operands[i] = mgl64.Clamp(operand, signedRange.minimum, signedRange.maximum)
	}
	return operands
}

// decomposeTextureTransform is the inverse of scene.NewTextureTransform. It discards shear, which glTF cannot
// express.
func decomposeTextureTransform(matrix mgl32.Mat3) textureTransformDef {
	m := toFloat64s(matrix[:])
	rotation := math.Atan2(-m[1], m[0])
	sin, cos := math.Sincos(rotation)
	return textureTransformDef{
		Offset:   [2]float64{m[6], m[7]},
		Rotation: rotation,
		Scale:    &[2]float64{m[0]*cos - m[1]*sin, m[3]*sin + m[4]*cos},
	}
}
