package gltf

import (
	"encoding/json/jsontext"

	"glimpse/scene"
)

// materialBinder copies one property between the JSON and a scene.Material. The importer and the writer each implement
// it, so a property is declared once, in a bind method next to its JSON type. defaultValue is the default in the glTF
// specification, and the importer clamps each component to bounds.
type materialBinder interface {
	bindScalar(property **float64, field *float32, defaultValue float64, bounds valueRange)
	bindRGB(property **[3]float64, field []float32, defaultValue float64, bounds valueRange)
	// bindRGBA binds a color with the default 1 and the bounds unitRange.
	bindRGBA(property **[4]float64, field []float32)
	// bindTexture takes the path of the property within the material, for error messages.
	bindTexture(path string, property **textureInfoDef, slot scene.Slot)
}

type materialDef struct {
	Name              string               `json:"name,omitzero"`
	Extras            jsontext.Value       `json:"extras,omitzero"`
	MetallicRoughness metallicRoughnessDef `json:"pbrMetallicRoughness,omitzero"`
	NormalTexture     *textureInfoDef      `json:"normalTexture,omitzero"`
	OcclusionTexture  *textureInfoDef      `json:"occlusionTexture,omitzero"`
	EmissiveTexture   *textureInfoDef      `json:"emissiveTexture,omitzero"`
	EmissiveFactor    *[3]float64          `json:"emissiveFactor,omitzero"`
	AlphaMode         string               `json:"alphaMode,omitzero"`
	AlphaCutoff       *float64             `json:"alphaCutoff,omitzero"`
	DoubleSided       bool                 `json:"doubleSided,omitzero"`
	Extensions        materialExtensions   `json:"extensions,omitzero"`

	err error // see newDeferredUnmarshaler
}

func (d *materialDef) bind(b materialBinder, m *scene.Material) {
	// KHR_materials_pbrSpecularGlossiness replaces the metallic-roughness model and excludes KHR_materials_specular.
	if d.Extensions.SpecularGlossiness != nil {
		d.Extensions.SpecularGlossiness.bind(b, m)
	} else {
		d.MetallicRoughness.bind(b, m)
		d.Extensions.Specular.bind(b, m)
	}

	b.bindScalar(&d.AlphaCutoff, &m.AlphaCutoff, 0.5, nonNegativeRange)
	b.bindRGB(&d.EmissiveFactor, m.Emissive[:], 0, nonNegativeRange)
	b.bindTexture("emissiveTexture", &d.EmissiveTexture, scene.EmissiveMap)

	b.bindTexture("normalTexture", &d.NormalTexture, scene.NormalMap)
	if d.NormalTexture != nil {
		b.bindScalar(&d.NormalTexture.Scale, &m.NormalScale, 1, signedRange)
	}
	b.bindTexture("occlusionTexture", &d.OcclusionTexture, scene.OcclusionMap)
	if d.OcclusionTexture != nil {
		b.bindScalar(&d.OcclusionTexture.Strength, &m.OcclusionStrength, 1, unitRange)
	}

	d.Extensions.bind(b, m)
}

type metallicRoughnessDef struct {
	BaseColorFactor          *[4]float64     `json:"baseColorFactor,omitzero"`
	BaseColorTexture         *textureInfoDef `json:"baseColorTexture,omitzero"`
	MetallicFactor           *float64        `json:"metallicFactor,omitzero"`
	RoughnessFactor          *float64        `json:"roughnessFactor,omitzero"`
	MetallicRoughnessTexture *textureInfoDef `json:"metallicRoughnessTexture,omitzero"`
}

func (d *metallicRoughnessDef) bind(b materialBinder, m *scene.Material) {
	const path = "pbrMetallicRoughness."
	b.bindRGBA(&d.BaseColorFactor, m.BaseColor[:])
	b.bindTexture(path+"baseColorTexture", &d.BaseColorTexture, scene.BaseColorMap)
	b.bindScalar(&d.MetallicFactor, &m.Metallic, 1, unitRange)
	b.bindScalar(&d.RoughnessFactor, &m.Roughness, 1, unitRange)
	b.bindTexture(path+"metallicRoughnessTexture", &d.MetallicRoughnessTexture, scene.MetallicRoughnessMap)
}

type textureInfoDef struct {
	Index      *jsonInt `json:"index"`
	TexCoord   jsonInt  `json:"texCoord,omitzero"`
	Scale      *float64 `json:"scale,omitzero"`    // of a normal texture
	Strength   *float64 `json:"strength,omitzero"` // of an occlusion texture
	Extensions struct {
		Transform textureTransformDef `json:"KHR_texture_transform,omitzero"`
	} `json:"extensions,omitzero"`
}

type textureTransformDef struct {
	Offset   [2]float64  `json:"offset,omitzero"`
	Rotation float64     `json:"rotation,omitzero"`
	Scale    *[2]float64 `json:"scale,omitzero"`
	TexCoord *jsonInt    `json:"texCoord,omitzero"`
}

type textureDef struct {
	imageSource
	Sampler    *jsonInt `json:"sampler,omitzero"`
	Extensions struct {
		WebP  imageSource `json:"EXT_texture_webp,omitzero"`
		AVIF  imageSource `json:"EXT_texture_avif,omitzero"`
		Basis imageSource `json:"KHR_texture_basisu,omitzero"`
	} `json:"extensions,omitzero"`
}

type imageSource struct {
	Source *jsonInt `json:"source,omitzero"`
}

type samplerDef struct {
	MagFilter jsonInt `json:"magFilter,omitzero"`
	MinFilter jsonInt `json:"minFilter,omitzero"`
	WrapS     jsonInt `json:"wrapS,omitzero"`
	WrapT     jsonInt `json:"wrapT,omitzero"`
}

type imageDef struct {
	URI        string   `json:"uri,omitzero"`
	MimeType   string   `json:"mimeType,omitzero"`
	BufferView *jsonInt `json:"bufferView,omitzero"`

	err error // see newDeferredUnmarshaler
}
