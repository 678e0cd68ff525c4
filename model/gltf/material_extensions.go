package gltf

import (
	"math"

	"glimpse/scene"
)

// materialExtensions has a field for each KHR_materials extension in supportedExtensions that extends a material.
type materialExtensions struct {
	Unlit               *struct{}              `json:"KHR_materials_unlit,omitzero"`
	SpecularGlossiness  *specularGlossinessDef `json:"KHR_materials_pbrSpecularGlossiness,omitzero"`
	EmissiveStrength    emissiveStrengthDef    `json:"KHR_materials_emissive_strength,omitzero"`
	IOR                 iorDef                 `json:"KHR_materials_ior,omitzero"`
	Specular            specularDef            `json:"KHR_materials_specular,omitzero"`
	Clearcoat           clearcoatDef           `json:"KHR_materials_clearcoat,omitzero"`
	Sheen               sheenDef               `json:"KHR_materials_sheen,omitzero"`
	Transmission        transmissionDef        `json:"KHR_materials_transmission,omitzero"`
	Volume              volumeDef              `json:"KHR_materials_volume,omitzero"`
	Dispersion          dispersionDef          `json:"KHR_materials_dispersion,omitzero"`
	Iridescence         iridescenceDef         `json:"KHR_materials_iridescence,omitzero"`
	Anisotropy          anisotropyDef          `json:"KHR_materials_anisotropy,omitzero"`
	DiffuseTransmission diffuseTransmissionDef `json:"KHR_materials_diffuse_transmission,omitzero"`
}

// bind binds the extensions that apply to both the metallic-roughness and the specular-glossiness model.
func (e *materialExtensions) bind(b materialBinder, m *scene.Material) {
	e.IOR.bind(b, m)
	e.Clearcoat.bind(b, m)
	e.Sheen.bind(b, m)
	e.Transmission.bind(b, m)
	e.Volume.bind(b, m)
	e.Dispersion.bind(b, m)
	e.Iridescence.bind(b, m)
	e.Anisotropy.bind(b, m)
	e.DiffuseTransmission.bind(b, m)
}

// emissiveStrengthDef has no bind method, because scene.Material.Emissive includes the strength.
type emissiveStrengthDef struct {
	Strength *float64 `json:"emissiveStrength"`
}

type specularGlossinessDef struct {
	DiffuseFactor    *[4]float64     `json:"diffuseFactor,omitzero"`
	DiffuseTexture   *textureInfoDef `json:"diffuseTexture,omitzero"`
	SpecularFactor   *[3]float64     `json:"specularFactor,omitzero"`
	GlossinessFactor *float64        `json:"glossinessFactor,omitzero"` // not bound: 1 - scene.Material.Roughness
	SpecularTexture  *textureInfoDef `json:"specularGlossinessTexture,omitzero"`
}

func (d *specularGlossinessDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_pbrSpecularGlossiness."
	b.bindRGBA(&d.DiffuseFactor, m.BaseColor[:])
	b.bindTexture(path+"diffuseTexture", &d.DiffuseTexture, scene.BaseColorMap)
	b.bindRGB(&d.SpecularFactor, m.SpecularColor[:], 1, unitRange)
	b.bindTexture(path+"specularGlossinessTexture", &d.SpecularTexture, scene.SpecularColorMap)
}

type iorDef struct {
	IOR *float64 `json:"ior"`
}

func (d *iorDef) bind(b materialBinder, m *scene.Material) {
	b.bindScalar(&d.IOR, &m.IOR, 1.5, nonNegativeRange)
}

type specularDef struct {
	Factor       *float64        `json:"specularFactor,omitzero"`
	Texture      *textureInfoDef `json:"specularTexture,omitzero"`
	ColorFactor  *[3]float64     `json:"specularColorFactor,omitzero"`
	ColorTexture *textureInfoDef `json:"specularColorTexture,omitzero"`
}

func (d *specularDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_specular."
	b.bindScalar(&d.Factor, &m.Specular, 1, unitRange)
	b.bindTexture(path+"specularTexture", &d.Texture, scene.SpecularMap)
	b.bindRGB(&d.ColorFactor, m.SpecularColor[:], 1, nonNegativeRange)
	b.bindTexture(path+"specularColorTexture", &d.ColorTexture, scene.SpecularColorMap)
}

type clearcoatDef struct {
	Factor           *float64        `json:"clearcoatFactor,omitzero"`
	Texture          *textureInfoDef `json:"clearcoatTexture,omitzero"`
	RoughnessFactor  *float64        `json:"clearcoatRoughnessFactor,omitzero"`
	RoughnessTexture *textureInfoDef `json:"clearcoatRoughnessTexture,omitzero"`
	NormalTexture    *textureInfoDef `json:"clearcoatNormalTexture,omitzero"`
}

func (d *clearcoatDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_clearcoat."
	b.bindScalar(&d.Factor, &m.Clearcoat, 0, unitRange)
	b.bindTexture(path+"clearcoatTexture", &d.Texture, scene.ClearcoatMap)
	b.bindScalar(&d.RoughnessFactor, &m.ClearcoatRoughness, 0, unitRange)
	b.bindTexture(path+"clearcoatRoughnessTexture", &d.RoughnessTexture, scene.ClearcoatRoughnessMap)
	b.bindTexture(path+"clearcoatNormalTexture", &d.NormalTexture, scene.ClearcoatNormalMap)
	if d.NormalTexture != nil {
		b.bindScalar(&d.NormalTexture.Scale, &m.ClearcoatNormalScale, 1, signedRange)
	}
}

type sheenDef struct {
	ColorFactor      *[3]float64     `json:"sheenColorFactor,omitzero"`
	ColorTexture     *textureInfoDef `json:"sheenColorTexture,omitzero"`
	RoughnessFactor  *float64        `json:"sheenRoughnessFactor,omitzero"`
	RoughnessTexture *textureInfoDef `json:"sheenRoughnessTexture,omitzero"`
}

func (d *sheenDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_sheen."
	b.bindRGB(&d.ColorFactor, m.SheenColor[:], 0, unitRange)
	b.bindTexture(path+"sheenColorTexture", &d.ColorTexture, scene.SheenColorMap)
	b.bindScalar(&d.RoughnessFactor, &m.SheenRoughness, 0, unitRange)
	b.bindTexture(path+"sheenRoughnessTexture", &d.RoughnessTexture, scene.SheenRoughnessMap)
}

type transmissionDef struct {
	Factor  *float64        `json:"transmissionFactor,omitzero"`
	Texture *textureInfoDef `json:"transmissionTexture,omitzero"`
}

func (d *transmissionDef) bind(b materialBinder, m *scene.Material) {
	b.bindScalar(&d.Factor, &m.Transmission, 0, unitRange)
	b.bindTexture("extensions.KHR_materials_transmission.transmissionTexture", &d.Texture, scene.TransmissionMap)
}

type volumeDef struct {
	ThicknessFactor     *float64        `json:"thicknessFactor,omitzero"`
	ThicknessTexture    *textureInfoDef `json:"thicknessTexture,omitzero"`
	AttenuationDistance *float64        `json:"attenuationDistance,omitzero"`
	AttenuationColor    *[3]float64     `json:"attenuationColor,omitzero"`
}

// infiniteDistance is the attenuation distance of a medium that absorbs nothing.
const infiniteDistance = math.MaxFloat32

var distanceRange = valueRange{minimum: 0, maximum: infiniteDistance}

func (d *volumeDef) bind(b materialBinder, m *scene.Material) {
	b.bindScalar(&d.ThicknessFactor, &m.Thickness, 0, nonNegativeRange)
	b.bindTexture("extensions.KHR_materials_volume.thicknessTexture", &d.ThicknessTexture, scene.ThicknessMap)
	b.bindScalar(&d.AttenuationDistance, &m.AttenuationDistance, infiniteDistance, distanceRange)
	b.bindRGB(&d.AttenuationColor, m.AttenuationColor[:], 1, unitRange)
}

type dispersionDef struct {
	Dispersion *float64 `json:"dispersion,omitzero"`
}

func (d *dispersionDef) bind(b materialBinder, m *scene.Material) {
	b.bindScalar(&d.Dispersion, &m.Dispersion, 0, nonNegativeRange)
}

type iridescenceDef struct {
	Factor           *float64        `json:"iridescenceFactor,omitzero"`
	Texture          *textureInfoDef `json:"iridescenceTexture,omitzero"`
	IOR              *float64        `json:"iridescenceIor,omitzero"`
	MinThickness     *float64        `json:"iridescenceThicknessMinimum,omitzero"`
	MaxThickness     *float64        `json:"iridescenceThicknessMaximum,omitzero"`
	ThicknessTexture *textureInfoDef `json:"iridescenceThicknessTexture,omitzero"`
}

func (d *iridescenceDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_iridescence."
	b.bindScalar(&d.Factor, &m.Iridescence, 0, unitRange)
	b.bindTexture(path+"iridescenceTexture", &d.Texture, scene.IridescenceMap)
	b.bindScalar(&d.IOR, &m.IridescenceIOR, 1.3, nonNegativeRange)
	b.bindScalar(&d.MinThickness, &m.IridescenceMinThickness, 100, nonNegativeRange)
	b.bindScalar(&d.MaxThickness, &m.IridescenceThickness, 400, nonNegativeRange)
	b.bindTexture(path+"iridescenceThicknessTexture", &d.ThicknessTexture, scene.IridescenceThicknessMap)
}

type anisotropyDef struct {
	Strength *float64        `json:"anisotropyStrength,omitzero"`
	Rotation *float64        `json:"anisotropyRotation,omitzero"`
	Texture  *textureInfoDef `json:"anisotropyTexture,omitzero"`
}

func (d *anisotropyDef) bind(b materialBinder, m *scene.Material) {
	b.bindScalar(&d.Strength, &m.Anisotropy, 0, unitRange)
	b.bindScalar(&d.Rotation, &m.AnisotropyRotation, 0, signedRange)
	b.bindTexture("extensions.KHR_materials_anisotropy.anisotropyTexture", &d.Texture, scene.AnisotropyMap)
}

type diffuseTransmissionDef struct {
	Factor       *float64        `json:"diffuseTransmissionFactor,omitzero"`
	Texture      *textureInfoDef `json:"diffuseTransmissionTexture,omitzero"`
	ColorFactor  *[3]float64     `json:"diffuseTransmissionColorFactor,omitzero"`
	ColorTexture *textureInfoDef `json:"diffuseTransmissionColorTexture,omitzero"`
}

func (d *diffuseTransmissionDef) bind(b materialBinder, m *scene.Material) {
	const path = "extensions.KHR_materials_diffuse_transmission."
	b.bindScalar(&d.Factor, &m.DiffuseTransmission, 0, unitRange)
	b.bindTexture(path+"diffuseTransmissionTexture", &d.Texture, scene.DiffuseTransmissionMap)
	b.bindRGB(&d.ColorFactor, m.DiffuseTransmissionColor[:], 1, unitRange)
	b.bindTexture(path+"diffuseTransmissionColorTexture", &d.ColorTexture, scene.DiffuseTransmissionColorMap)
}
