package post

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
)

// getValueTransform returns the affine map from the first three channels of the output's source image to its values,
// which are in world units.
func getValueTransform(f *frame.Frame, output frame.Output) mgl64.Mat4 {
	space, gray := f.Scene.Space, mgl64.Vec4{1, 1, 1, 0}
	var transform mgl64.Mat4
	switch output.AOV {
	case frame.Depth:
		return newUniformScale(1 / space.Scale)
	case frame.Position:
		return getAxes(output).Mul4(mgl64.Translate3D(space.Center.Elem())).Mul4(newUniformScale(1 / space.Scale))
	case frame.Normals:
		return getAxes(output)
	case frame.CameraNormals:
		return f.View.Camera.ToWorld().Mat3().Transpose().Mat4()
	case frame.Roughness:
		transform.SetCol(0, gray)
	case frame.Metallic:
		transform.SetCol(1, gray)
	case frame.Mask:
		transform.SetCol(3, gray)
	default:
		return mgl64.Ident4()
	}
	return transform
}

// getUnitRangeTransform is getValueTransform followed by the map to the range 0 to 1 of a quantized image.
func getUnitRangeTransform(f *frame.Frame, output frame.Output) mgl64.Mat4 {
	transform, toCenter := getValueTransform(f, output), mgl64.Translate3D(0.5, 0.5, 0.5)
	switch output.AOV {
	case frame.Normals, frame.CameraNormals:
		return toCenter.Mul4(newUniformScale(0.5)).Mul4(transform)
	case frame.Position:
		bounds := f.Settings.Bounds
		side := cmp.Or(max(bounds.Size().X(), bounds.Size().Y(), bounds.Size().Z()), 1)
		offset := mgl64.TransformNormal(bounds.Center(), getAxes(output)).Mul(-1)
		return toCenter.Mul4(newUniformScale(1 / side)).Mul4(mgl64.Translate3D(offset.Elem())).Mul4(transform)
	default:
		return transform
	}
}

func getAxes(output frame.Output) mgl64.Mat4 {
	if output.IsZUp {
		return frame.ToZUp
	}
	return mgl64.Ident4()
}

func newUniformScale(factor float64) mgl64.Mat4 { return mgl64.Scale3D(factor, factor, factor) }
