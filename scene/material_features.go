package scene

import "reflect"

// MaterialFeatures is a bit set of the optional parts of the material model. It is the key of shader variants:
// llvmpipe executes both sides of every branch, so unused features must be compiled out.
type MaterialFeatures uint32

// The material features.
const (
	// HasBaseColorTexture is set for every textured material.
	HasBaseColorTexture MaterialFeatures = 1 << iota
	// HasOtherTextures is set if a slot other than BaseColorMap has a texture.
	HasOtherTextures
	// HasPerTextureUV is set if the textures of a material differ in UV set or transform.
	HasPerTextureUV
	// HasSpecular is set for a non-default dielectric reflectance, and for specular-glossiness materials.
	HasSpecular
	HasClearcoat
	HasSheen
	HasTransmission
	HasDispersion
	HasIridescence
	HasAnisotropy
	HasDiffuseTransmission

	// AllMaterialFeatures is the set of all features.
	AllMaterialFeatures MaterialFeatures = 1<<iota - 1
	// TextureFeatures is the set of features that do not belong to an extension.
	TextureFeatures = HasBaseColorTexture | HasOtherTextures | HasPerTextureUV
)

// featureMacros holds the GLSL macro of each feature, indexed by bit position.
var featureMacros = [...]string{
	"HAS_BASE_COLOR_TEXTURE",
	"HAS_OTHER_TEXTURES",
	"HAS_PER_TEXTURE_UV",
	"HAS_SPECULAR",
	"HAS_CLEARCOAT",
	"HAS_SHEEN",
	"HAS_TRANSMISSION",
	"HAS_DISPERSION",
	"HAS_IRIDESCENCE",
	"HAS_ANISOTROPY",
	"HAS_DIFFUSE_TRANSMISSION",
}

// Contains reports whether every feature of other is in f.
func (f MaterialFeatures) Contains(other MaterialFeatures) bool { return f&other == other }

// Macros returns the GLSL macros that enable the features in f.
func (f MaterialFeatures) Macros() []string {
	var macros []string
	for bit, macro := range featureMacros {
		if f.Contains(1 << bit) {
			macros = append(macros, macro)
		}
	}
	return macros
}

// Features returns the features that a shader needs to draw the material.
func (m *Material) Features() MaterialFeatures {
	features := m.findExtensions()
	var first *Texture
	for slot, texture := range m.ActiveTextures() {
		if texture == nil {
			continue
		}
		if first == nil {
			first = texture
		}

		features |= HasBaseColorTexture
		if Slot(slot) != BaseColorMap {
			features |= HasOtherTextures
		}
		if texture.UVSet != first.UVSet || texture.Transform != first.Transform {
			features |= HasPerTextureUV
		}
	}
	return features
}

// ActiveTextures returns Textures without those that cannot affect shading: the textures of disabled extensions,
// and all but the base color of an unlit material.
func (m *Material) ActiveTextures() [SlotCount]*Texture {
	if m.Unlit {
		return [SlotCount]*Texture{BaseColorMap: m.Textures[BaseColorMap]}
	}

	extensions := m.findExtensions()
	textures := m.Textures
	for slot, description := range TextureSlots {
		if !extensions.Contains(description.Feature) {
			textures[slot] = nil
		}
	}
	return textures
}

// findExtensions returns the features of the extensions that the material enables.
func (m *Material) findExtensions() MaterialFeatures {
	extensions := m.AnimatedFeatures
	if m.SpecularGlossiness {
		extensions |= HasSpecular
	}

	for _, parameter := range MaterialParameters {
		if !parameter.Enables {
			continue
		}
		value := parameter.GetValue(m)
		hasTexture := parameter.Channels != "" && m.Textures[parameter.Texture] != nil
		// A texture multiplies the value, so it cannot change a zero.
		if value != parameter.Default || hasTexture && !reflect.ValueOf(value).IsZero() {
			extensions |= parameter.Feature
		}
	}
	return extensions
}
