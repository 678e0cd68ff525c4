package scene

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
)

// Wrap is the addressing mode of a texture outside the UV range [0, 1].
type Wrap int

// The wrap modes of glTF.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture is an image with the sampler state and UV mapping that one material uses for it.
type Texture struct {
	Image        int // index into Model.Images
	UVSet        int
	Transform    mgl32.Mat3 // applied to (u, v, 1)
	WrapS, WrapT Wrap
	Nearest      bool // nearest-neighbor filtering under magnification
	MinNearest   bool // nearest-neighbor filtering under minification
	NearestLevel bool // mip levels are not blended
	NoMipmaps    bool
}

// NewTexture returns a repeating, filtered texture on UV set 0.
func NewTexture(image int) *Texture {
	return &Texture{Image: image, Transform: mgl32.Ident3()}
}

// AlphaMode selects how the alpha of the base color is interpreted.
type AlphaMode int

// The alpha modes of glTF.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Material is the glTF metallic-roughness material with its extensions. Colors are linear.
type Material struct {
	Name     string
	Extras   Extras
	Textures [SlotCount]*Texture

	AlphaMode   AlphaMode
	DoubleSided bool
	Unlit       bool
	// SpecularGlossiness makes BaseColor the diffuse factor, SpecularColor the reflectance at normal incidence, and
	// Roughness one minus the glossiness factor.
	SpecularGlossiness bool
	// IsAnimated is set if a PointerChannel changes the material. AnimatedFeatures holds the features it then needs.
	IsAnimated       bool
	AnimatedFeatures MaterialFeatures

	// Each of the remaining fields has an entry in MaterialParameters.

	BaseColor         mgl32.Vec4
	Emissive          mgl32.Vec3 // multiplied by the emissive strength
	AlphaCutoff       float32
	Metallic          float32
	Roughness         float32
	NormalScale       float32
	OcclusionStrength float32

	SpecularColor mgl32.Vec3
	Specular      float32
	IOR           float32

	Clearcoat            float32
	ClearcoatRoughness   float32
	ClearcoatNormalScale float32

	SheenColor     mgl32.Vec3
	SheenRoughness float32

	AttenuationColor    mgl32.Vec3
	AttenuationDistance float32
	Transmission        float32
	Thickness           float32
	Dispersion          float32 // 20 divided by the Abbe number

	Iridescence    float32
	IridescenceIOR float32
	// The thickness of the film, in nanometers, where its texture is 1 and where it is 0.
	IridescenceThickness    float32
	IridescenceMinThickness float32

	Anisotropy         float32
	AnisotropyRotation float32 // in radians, from the tangent toward the bitangent

	DiffuseTransmissionColor mgl32.Vec3
	DiffuseTransmission      float32
}

var defaultMaterial = func() Material {
	var material Material
	fields := reflect.ValueOf(&material).Elem()
	for _, parameter := range MaterialParameters {
		fields.FieldByName(parameter.Name).Set(reflect.ValueOf(parameter.Default))
	}
	return material
}()

// NewMaterial returns a material whose parameters have their default values.
func NewMaterial(name string) Material {
	material := defaultMaterial
	material.Name = name
	return material
}
