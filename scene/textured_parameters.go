package scene

import (
	"math"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// srgbGamma approximates the sRGB transfer function by a power, with which a linear factor remains a factor.
const srgbGamma = 2.2

var wordBoundaryPattern = regexp.MustCompile(`([a-z])([A-Z])`)

// texturedVector is a parameter whose components are channels of the texture in slot, each times one of factors.
type texturedVector struct {
	name     string
	slot     Slot
	channels string // a swizzle, such as "rgb"
	factors  mgl32.Vec4
}

// listTexturedParameters returns the channels of the material's textures that affect shading. Each Image is an index in
// Model.Images.
func (m *Material) listTexturedParameters() []TexturedParameter {
	var parameters []TexturedParameter
	textures := m.ActiveTextures()
	for _, vector := range m.listTexturedVectors() {
		texture := textures[vector.slot]
		for i, channel := range vector.channels {
			if factor := mgl32.Clamp(vector.factors[i], -1, 1); texture != nil && factor != 0 {
				if vector.slot.SRGB() && channel != 'a' {
					factor = float32(math.Pow(max(float64(factor), 0), 1/srgbGamma))
				}
				parameters = append(parameters, TexturedParameter{
					Name:    vector.name,
					Image:   texture.Image,
					Channel: strings.IndexRune("rgba", channel),
					Factor:  factor,
				})
			}
		}
	}
	return parameters
}

func (m *Material) listTexturedVectors() []texturedVector {
	newVector := func(name string, slot Slot, channels string, factor float32) texturedVector {
		return texturedVector{name: name, slot: slot, channels: channels, factors: mgl32.Vec4{factor, factor}}
	}
	// These channels do not multiply an entry of MaterialParameters.
	vectors := []texturedVector{
		newVector("normal", NormalMap, "rg", m.NormalScale),
		newVector("occlusion", OcclusionMap, "r", m.OcclusionStrength),
		newVector("clearcoat_normal", ClearcoatNormalMap, "rg", m.ClearcoatNormalScale),
		newVector("anisotropy_direction", AnisotropyMap, "rg", m.Anisotropy),
		newVector("iridescence_thickness", IridescenceThicknessMap, "g",
			m.IridescenceThickness-m.IridescenceMinThickness),
	}
	if m.SpecularGlossiness {
		vectors = append(vectors, newVector("roughness", SpecularColorMap, "a", m.Roughness-1))
	}

	for _, parameter := range MaterialParameters {
		if parameter.Channels == "" || m.Textures[parameter.Texture] == nil {
			continue
		}
		name := strings.ToLower(wordBoundaryPattern.ReplaceAllString(parameter.Name, "${1}_$2"))
		vector := newVector(name, parameter.Texture, parameter.Channels, 0)
		switch value := parameter.GetValue(m).(type) {
		case float32:
			vector.factors[0] = value
		case mgl32.Vec3:
			vector.factors = value.Vec4(0)
		case mgl32.Vec4:
			vector.factors = value
		}
		if parameter.Texture == BaseColorMap && m.AlphaMode == Opaque {
			vector.channels = "rgb"
		}
		if parameter.Texture == ThicknessMap && m.Thickness > 0 {
			vector.factors[0] = 1 // The magnitude depends on the model's unit of length.
		}
		vectors = append(vectors, vector)
	}
	return vectors
}
