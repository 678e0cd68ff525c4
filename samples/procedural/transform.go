package procedural

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// Euler returns the rotation by the given angles in degrees about X, then Y, then Z.
func Euler(x, y, z float64) mgl64.Quat {
	return mgl64.AnglesToQuat(mgl64.DegToRad(z), mgl64.DegToRad(y), mgl64.DegToRad(x), mgl64.ZYX)
}

// NewInstance returns a transform with a uniform scale and a rotation of yaw degrees about Y.
func NewInstance(position mgl64.Vec3, yaw, scale float64) scene.Transform {
	return scene.Transform{Translation: position, Rotation: Euler(0, yaw, 0), Scale: vec3{scale, scale, scale}}
}

// Translate returns a copy of part translated by offset.
func Translate(part scene.Primitive, offset mgl64.Vec3) scene.Primitive {
	return shape.Transform(part, mgl64.Translate3D(offset.Elem()))
}

// Rotate returns a copy of part rotated about the origin. The angles are those of [Euler].
func Rotate(part scene.Primitive, x, y, z float64) scene.Primitive {
	return Transform(part, vec3{}, Euler(x, y, z))
}

// Scale returns a copy of part scaled along each axis.
func Scale(part scene.Primitive, x, y, z float64) scene.Primitive {
	return shape.Transform(part, mgl64.Scale3D(x, y, z))
}

// Transform returns a copy of part that is rotated and then translated.
func Transform(part scene.Primitive, translation mgl64.Vec3, rotation mgl64.Quat) scene.Primitive {
	return shape.Transform(part, mgl64.Translate3D(translation.Elem()).Mul4(rotation.Mat4()))
}
