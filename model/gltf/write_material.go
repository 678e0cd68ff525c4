package gltf

import (
	"bytes"
	"cmp"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/pixel"
	"glimpse/scene"
)

// addImages stores images as PNG. It skips empty images, which no material uses.
func (w *writer) addImages(images []pixel.Image) {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	for i, image := range images {
		if len(image.Pix) == 0 {
			continue
		}
		var encoded bytes.Buffer
		w.err = cmp.Or(w.err, encoder.Encode(&encoded, image.NRGBA()))
		w.imageIndices[i] = jsonInt(len(w.doc.Images))
		w.doc.Images = append(w.doc.Images, imageDef{
			MimeType:   "image/png",
			BufferView: new(w.addBufferView(encoded.Bytes())),
		})
	}
}

func (w *writer) encodeMaterial(src *scene.Material) materialDef {
	material := *src
	def := materialDef{
		Name:        material.Name,
		Extras:      w.encodeExtras(material.Extras),
		AlphaMode:   alphaModeNames[material.AlphaMode],
		DoubleSided: material.DoubleSided,
	}
	if material.Unlit {
		def.Extensions.Unlit = &struct{}{}
	}
	if material.SpecularGlossiness {
		glossiness := 1 - float64(material.Roughness)
		def.Extensions.SpecularGlossiness = &specularGlossinessDef{GlossinessFactor: &glossiness}
	}

	// emissiveFactor is at most 1. The strength is a power of two, so that dividing by it is exact.
	if peak := max(material.Emissive[0], material.Emissive[1], material.Emissive[2]); peak > 1 {
		strength := math.Exp2(math.Ceil(math.Log2(float64(peak))))
		def.Extensions.EmissiveStrength.Strength = &strength
		material.Emissive = material.Emissive.Mul(float32(1 / strength))
	}

	def.bind(&materialWriter{writer: w, material: &material}, &material)
	return def
}

// addTexture stores texture with a sampler of its own, and returns a reference to it.
func (w *writer) addTexture(texture *scene.Texture) *textureInfoDef {
	sampler := samplerDef{WrapS: wrapModes[texture.WrapS], WrapT: wrapModes[texture.WrapT]}
	if texture.Nearest {
		sampler.MagFilter = filterNearest
	}
	switch {
	case texture.NoMipmaps && texture.MinNearest:
		sampler.MinFilter = filterNearest
	case texture.NoMipmaps:
		sampler.MinFilter = filterLinear
	case texture.NearestLevel && texture.MinNearest:
		sampler.MinFilter = filterNearestMipmapNearest
	case texture.NearestLevel:
		sampler.MinFilter = filterLinearMipmapNearest
	case texture.MinNearest:
		sampler.MinFilter = filterNearestMipmapLinear
	}

	info := &textureInfoDef{Index: new(jsonInt(len(w.doc.Textures))), TexCoord: jsonInt(texture.UVSet)}
	if texture.Transform != mgl32.Ident3() {
		info.Extensions.Transform = decomposeTextureTransform(texture.Transform)
	}
	w.doc.Textures = append(w.doc.Textures, textureDef{
		Source:  new(w.imageIndices[texture.Image]),
		Sampler: new(jsonInt(len(w.doc.Samplers))),
	})
	w.doc.Samplers = append(w.doc.Samplers, sampler)
	return info
}

// materialWriter is the materialBinder that copies to the JSON. It omits default values.
type materialWriter struct {
	writer   *writer
	material *scene.Material
}

func (b *materialWriter) bindScalar(property **float64, field *float32, defaultValue float64, _ valueRange) {
	*property = omitDefault(float64(*field), defaultValue)
}

func (b *materialWriter) bindRGB(property **[3]float64, field []float32, defaultValue float64, _ valueRange) {
	*property = omitDefault([3]float64(toFloat64s(field)), [3]float64{defaultValue, defaultValue, defaultValue})
}

func (b *materialWriter) bindRGBA(property **[4]float64, field []float32) {
	*property = omitDefault([4]float64(toFloat64s(field)), [4]float64{1, 1, 1, 1})
}

func (b *materialWriter) bindTexture(_ string, property **textureInfoDef, slot scene.Slot) {
	if texture := b.material.Textures[slot]; texture != nil {
		*property = b.writer.addTexture(texture)
	}
}
