package scene

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
)

// Slot identifies the role of a texture in a material.
type Slot int

// The texture slots. Their channels are those of glTF and its extensions.
const (
	BaseColorMap Slot = iota // the diffuse map of a specular-glossiness material
	MetallicRoughnessMap
	NormalMap
	OcclusionMap
	EmissiveMap
	SpecularMap
	SpecularColorMap // alpha is glossiness in a specular-glossiness material
	ClearcoatMap
	ClearcoatRoughnessMap
	ClearcoatNormalMap
	SheenColorMap
	SheenRoughnessMap
	TransmissionMap
	ThicknessMap
	IridescenceMap
	IridescenceThicknessMap
	AnisotropyMap
	DiffuseTransmissionMap
	DiffuseTransmissionColorMap
	SlotCount
)

// TextureSlot describes a Slot.
type TextureSlot struct {
	Name    string
	IsSRGB  bool             // the color channels are sRGB-encoded
	Feature MaterialFeatures // the extension that reads the slot, or 0 for the core material
}

// TextureSlots describes every slot. tools/genglsl generates shaders/material/parameters.glsl from it.
var TextureSlots = [SlotCount]TextureSlot{
	BaseColorMap:          {Name: "BaseColorMap", IsSRGB: true},
	MetallicRoughnessMap:  {Name: "MetallicRoughnessMap"},
	NormalMap:             {Name: "NormalMap"},
	OcclusionMap:          {Name: "OcclusionMap"},
	EmissiveMap:           {Name: "EmissiveMap", IsSRGB: true},
	SpecularMap:           {Name: "SpecularMap", Feature: HasSpecular},
	SpecularColorMap:      {Name: "SpecularColorMap", Feature: HasSpecular, IsSRGB: true},
	ClearcoatMap:          {Name: "ClearcoatMap", Feature: HasClearcoat},
	ClearcoatRoughnessMap: {Name: "ClearcoatRoughnessMap", Feature: HasClearcoat},
	ClearcoatNormalMap:    {Name: "ClearcoatNormalMap", Feature: HasClearcoat},
	SheenColorMap:         {Name: "SheenColorMap", Feature: HasSheen, IsSRGB: true},
	SheenRoughnessMap:     {Name: "SheenRoughnessMap", Feature: HasSheen},
	TransmissionMap:       {Name: "TransmissionMap", Feature: HasTransmission},
	ThicknessMap:          {Name: "ThicknessMap", Feature: HasTransmission},

	IridescenceMap:              {Name: "IridescenceMap", Feature: HasIridescence},
	IridescenceThicknessMap:     {Name: "IridescenceThicknessMap", Feature: HasIridescence},
	AnisotropyMap:               {Name: "AnisotropyMap", Feature: HasAnisotropy},
	DiffuseTransmissionMap:      {Name: "DiffuseTransmissionMap", Feature: HasDiffuseTransmission},
	DiffuseTransmissionColorMap: {Name: "DiffuseTransmissionColorMap", Feature: HasDiffuseTransmission, IsSRGB: true},
}

// SRGB reports whether the color channels of the slot are sRGB-encoded.
func (s Slot) SRGB() bool { return TextureSlots[s].IsSRGB }

// MaterialParameter describes a numeric field of Material.
type MaterialParameter struct {
	// Name is the name of the field.
	Name string
	// Default is the default value. It has the type of the field: float32, mgl32.Vec3 or mgl32.Vec4.
	Default any
	// Feature is the extension that reads the parameter, or 0 for the core material. A shader variant without it
	// uses Default.
	Feature MaterialFeatures
	// Enables is set if a value other than Default requires Feature.
	Enables bool
	// Channels is the swizzle of Texture that multiplies the parameter, or empty if no texture does.
	Channels string
	Texture  Slot
	// IsWorldLength is set for a distance in world units, which the renderer converts to scene space.
	IsWorldLength bool
}

var (
	black = mgl32.Vec3{}
	white = mgl32.Vec3{1, 1, 1}
)

const zero, one float32 = 0, 1

// MaterialParameters describes every numeric field of Material. render/gpuscene packs the parameters in this order,
// and tools/genglsl generates the GLSL that reads them: run go generate ./tools/genglsl after a change.
var MaterialParameters = []MaterialParameter{
	{Name: "BaseColor", Default: white.Vec4(1), Texture: BaseColorMap, Channels: "rgba"},
	{Name: "Emissive", Default: black, Texture: EmissiveMap, Channels: "rgb"},
	{Name: "AlphaCutoff", Default: float32(0.5)},
	{Name: "Metallic", Default: one, Texture: MetallicRoughnessMap, Channels: "b"},
	{Name: "Roughness", Default: one, Texture: MetallicRoughnessMap, Channels: "g"},
	{Name: "NormalScale", Default: one},
	{Name: "OcclusionStrength", Default: one},

	// KHR_materials_specular and KHR_materials_ior.
	{
		Name: "SpecularColor", Default: white, Feature: HasSpecular, Enables: true,
		Texture: SpecularColorMap, Channels: "rgb",
	},
	{Name: "Specular", Default: one, Feature: HasSpecular, Enables: true, Texture: SpecularMap, Channels: "a"},
	{Name: "IOR", Default: float32(1.5), Feature: HasSpecular, Enables: true},

	// KHR_materials_clearcoat.
	{Name: "Clearcoat", Default: zero, Feature: HasClearcoat, Enables: true, Texture: ClearcoatMap, Channels: "r"},
	{Name: "ClearcoatRoughness", Default: zero, Feature: HasClearcoat, Texture: ClearcoatRoughnessMap, Channels: "g"},
	{Name: "ClearcoatNormalScale", Default: one, Feature: HasClearcoat},

	// KHR_materials_sheen.
	{Name: "SheenColor", Default: black, Feature: HasSheen, Enables: true, Texture: SheenColorMap, Channels: "rgb"},
	{Name: "SheenRoughness", Default: zero, Feature: HasSheen, Texture: SheenRoughnessMap, Channels: "a"},

	// KHR_materials_transmission and KHR_materials_volume.
	{Name: "AttenuationColor", Default: white, Feature: HasTransmission},
	{Name: "AttenuationDistance", Default: float32(math.MaxFloat32), Feature: HasTransmission, IsWorldLength: true},
	{
		Name: "Transmission", Default: zero, Feature: HasTransmission, Enables: true,
		Texture: TransmissionMap, Channels: "r",
	},
	{Name: "Thickness", Default: zero, Feature: HasTransmission, Texture: ThicknessMap, Channels: "g"},

	// KHR_materials_dispersion.
	{Name: "Dispersion", Default: zero, Feature: HasDispersion, Enables: true},

	// KHR_materials_iridescence.
	{
		Name: "Iridescence", Default: zero, Feature: HasIridescence, Enables: true,
		Texture: IridescenceMap, Channels: "r",
	},
	{Name: "IridescenceIOR", Default: float32(1.3), Feature: HasIridescence},
	{Name: "IridescenceThickness", Default: float32(400), Feature: HasIridescence},
	{Name: "IridescenceMinThickness", Default: float32(100), Feature: HasIridescence},

	// KHR_materials_anisotropy.
	{Name: "Anisotropy", Default: zero, Feature: HasAnisotropy, Enables: true, Texture: AnisotropyMap, Channels: "b"},
	{Name: "AnisotropyRotation", Default: zero, Feature: HasAnisotropy},

	// KHR_materials_diffuse_transmission.
	{
		Name: "DiffuseTransmissionColor", Default: white, Feature: HasDiffuseTransmission,
		Texture: DiffuseTransmissionColorMap, Channels: "rgb",
	},
	{
		Name: "DiffuseTransmission", Default: zero, Feature: HasDiffuseTransmission, Enables: true,
		Texture: DiffuseTransmissionMap, Channels: "a",
	},
}

// GetValue returns the value of the parameter in material. It has the type of Default.
func (p *MaterialParameter) GetValue(material *Material) any {
	return reflect.ValueOf(material).Elem().FieldByName(p.Name).Interface()
}
