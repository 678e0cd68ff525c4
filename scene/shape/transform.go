package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Transform returns a copy of primitive transformed by matrix. The winding stays counter-clockwise under a reflection.
func Transform(primitive scene.Primitive, matrix mgl64.Mat4) scene.Primitive {
	primitive.Positions = slices.Clone(primitive.Positions)
	for i, position := range primitive.Positions {
		primitive.Positions[i] = toFloat32(matrix.Mul4x1(toFloat64(position).Vec4(1)).Vec3())
	}

	normalMatrix := matrix.Mat3().Inv().Transpose()
	primitive.Normals = slices.Clone(primitive.Normals)
	for i, normal := range primitive.Normals {
		primitive.Normals[i] = toFloat32(safeNormalize(normalMatrix.Mul3x1(toFloat64(normal))))
	}

	if matrix.Det() < 0 {
		primitive.Indices = slices.Clone(primitive.Indices)
		slices.Reverse(primitive.Indices)
	}
	return primitive
}

// Merge concatenates triangle primitives. Each of Colors, UVs and Influences must be present in all parts or in none.
// Only the first set of UVs and of influences is kept.
func Merge(parts ...scene.Primitive) scene.Primitive {
	merged := scene.Primitive{Topology: scene.Triangles}
	var uvs []mgl32.Vec2
	var influences scene.Influences
	for _, part := range parts {
		baseVertex := uint32(len(merged.Positions))
		for _, index := range part.Indices {
			merged.Indices = append(merged.Indices, baseVertex+index)
		}
		merged.Positions = append(merged.Positions, part.Positions...)
		merged.Normals = append(merged.Normals, part.Normals...)
		merged.Colors = append(merged.Colors, part.Colors...)
		if part.UVs != nil {
			uvs = append(uvs, part.UVs[0]...)
		}
		if part.Influences != nil {
			influences.Joints = append(influences.Joints, part.Influences[0].Joints...)
			influences.Weights = append(influences.Weights, part.Influences[0].Weights...)
		}
	}

	if uvs != nil {
		merged.UVs = [][]mgl32.Vec2{uvs}
	}
	if influences.Joints != nil {
		merged.Influences = []scene.Influences{influences}
	}
	return merged
}
