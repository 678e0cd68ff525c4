package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/scene"
)

// MaterialBytes estimates the memory of one material with its textures, for a budget.
const MaterialBytes = 1024

// NeutralColor is the color of a surface for which the file has none. It is dark enough to stand out from a light
// background, and light enough to show its shading.
var NeutralColor = mgl32.Vec4{0.36, 0.38, 0.41, 1}

// NewDefaultMaterial returns a double-sided plastic, because the winding order in these formats is unreliable. It is
// white if vertex colors or a texture provide the color, and otherwise has NeutralColor.
func NewDefaultMaterial(isColored bool) scene.Material {
	material := scene.NewMaterial("")
	material.DoubleSided = true
	material.Metallic = 0
	material.Roughness = 0.7
	if !isColored {
		material.BaseColor = NeutralColor
		material.Roughness = 0.45
	}
	return material
}

// decodeTable holds the linear value of each 8-bit sRGB value, and a last element for interpolation.
var decodeTable = func() (table [257]float32) {
	for i := range table {
		encoded := min(float64(i)/255, 1)
		table[i] = float32(encoded / 12.92)
		if encoded > 0.04045 {
			table[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return table
}()

// DecodeSRGB converts an sRGB color with components from 0 to maxValue to an opaque linear color. It clamps each
// component, and reads NaN as 0.
func DecodeSRGB(encoded mgl32.Vec3, maxValue float32) mgl32.Vec4 {
	color := mgl32.Vec4{3: 1}
	for i, component := range encoded {
		if position := component * (255 / maxValue); position > 0 {
			position = min(position, 255)
			index := int(position)
			color[i] = decodeTable[index] + (decodeTable[index+1]-decodeTable[index])*(position-float32(index))
		}
	}
	return color
}
