package procedural

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// White is the base color of a material whose color comes from vertex colors or a texture.
const White request.Color = "#ffffff"

// ParseColor converts an sRGB color of the form "#rrggbb" to linear RGB.
func ParseColor(color request.Color) mgl64.Vec3 {
	return color.Linear()
}

// Gray returns the color whose three components equal level.
func Gray(level float64) mgl64.Vec3 {
	return vec3{level, level, level}
}

// Tint returns part with one color for all vertices.
func Tint(part scene.Primitive, color mgl64.Vec3) scene.Primitive {
	return shape.Paint(part, func(_, _ vec3) vec3 { return color })
}

// NewDielectric returns an untextured non-metallic material.
func NewDielectric(name string, color request.Color, roughness float32) scene.Material {
	linear := ParseColor(color)
	material := scene.NewMaterial(name)
	material.BaseColor = mgl32.Vec4{float32(linear[0]), float32(linear[1]), float32(linear[2]), 1}
	material.Metallic = 0
	material.Roughness = roughness
	return material
}

// NewMetal returns an untextured metallic material.
func NewMetal(name string, color request.Color, roughness float32) scene.Material {
	material := NewDielectric(name, color, roughness)
	material.Metallic = 1
	return material
}

// NewEmissive returns a rough black material that emits color times strength.
func NewEmissive(name string, color request.Color, strength float32) scene.Material {
	material := NewDielectric(name, color, 1)
	material.Emissive = material.BaseColor.Vec3().Mul(strength)
	material.BaseColor = mgl32.Vec4{0, 0, 0, 1}
	return material
}
