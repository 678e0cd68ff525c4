package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// maxFactor bounds the factors that glTF leaves unbounded, so that the product of a few is finite in a shader.
const maxFactor = 1e9

const float64Size = 8 // in bytes

// valueRange is a closed interval.
type valueRange struct{ minimum, maximum float64 }

var (
	unitRange        = valueRange{minimum: 0, maximum: 1}
	nonNegativeRange = valueRange{minimum: 0, maximum: maxFactor}
	signedRange      = valueRange{minimum: -maxFactor, maximum: maxFactor}
)

func (r valueRange) clamp(value float64) float32 {
	return float32(mgl64.Clamp(value, r.minimum, r.maximum))
}

// clampToFloat32 limits value so that it stays finite when converted to float32.
func clampToFloat32(value float64) float64 {
	return mgl64.Clamp(value, -math.MaxFloat32, math.MaxFloat32)
}

func toFloat64s(values []float32) []float64 {
	return mapSlice(values, func(value *float32) float64 { return float64(*value) })
}

func toFloat32s(values []float64) []float32 {
	return mapSlice(values, func(value *float64) float32 { return float32(*value) })
}

// toXYZW returns the components of rotation in glTF's order.
func toXYZW(rotation mgl64.Quat) [4]float64 { return rotation.V.Vec4(rotation.W) }

// makeAffine replaces the last row of matrix with (0, 0, 0, 1).
func makeAffine(matrix mgl64.Mat4) mgl64.Mat4 {
	matrix.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
	return matrix
}

// decomposeMatrix splits an affine matrix without shear. A reflection becomes a negative X scale.
func decomposeMatrix(matrix mgl64.Mat4) scene.Transform {
	scaleX, scaleY, scaleZ := mgl64.Extract3DScale(matrix)
	if matrix.Mat3().Det() < 0 {
		scaleX = -scaleX
	}
	rotation := mgl64.Mat4ToQuat(matrix.Mul4(mgl64.Scale3D(1/scaleX, 1/scaleY, 1/scaleZ)))
	return scene.Transform{
		Translation: matrix.Col(3).Vec3(),
		Rotation:    scene.UnitQuat(toXYZW(rotation)),
		Scale:       mgl64.Vec3{scaleX, scaleY, scaleZ},
	}
}

func replaceNaN(value, replacement float64) float64 {
	if math.IsNaN(value) {
		return replacement
	}
	return value
}
