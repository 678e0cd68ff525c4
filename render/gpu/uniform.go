package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.5-core/gl"
	"github.com/go-gl/mathgl/mgl64"
)

// setUniform sets a plain uniform of the current program. It reports whether value converts to the uniform's type.
func (in *input) setUniform(value any) bool {
	if array, ok := value.([]float32); ok {
		in.lastValue = nil
		return in.setFloats(array, in.arrayLength)
	}
	if value == in.lastValue {
		return true
	}
	if !in.setValue(value) {
		return false
	}
	in.lastValue = value
	return true
}

func (in *input) setValue(value any) bool {
	switch v := value.(type) {
	case bool:
		if v {
			return in.setInts(1)
		}
		return in.setInts(0)
	case int:
		return in.setInts(v)
	case uint32:
		return in.setInts(int(v))
	case [4]int:
		return in.setInts(v[:]...)
	case image.Point:
		return in.setInts(v.X, v.Y)
	case image.Rectangle:
		return in.setInts(v.Min.X, v.Min.Y, v.Max.X, v.Max.Y)
	case float64:
		return in.setDoubles(v)
	case mgl64.Vec2:
		return in.setDoubles(v[:]...)
	case mgl64.Vec3:
		return in.setDoubles(v[:]...)
	case mgl64.Vec4:
		return in.setDoubles(v[:]...)
	case mgl64.Mat3:
		return in.setDoubles(v[:]...)
	case mgl64.Mat4:
		return in.setDoubles(v[:]...)
	default:
		return false
	}
}

func (in *input) setInts(v ...int) bool {
	switch {
	case len(v) == 1 && (in.glType == gl.INT || in.glType == gl.BOOL):
		gl.Uniform1i(in.location, int32(v[0]))
	case len(v) == 1 && in.glType == gl.UNSIGNED_INT:
		gl.Uniform1ui(in.location, uint32(v[0]))
	case len(v) == 1 && in.glType == gl.FLOAT:
		gl.Uniform1f(in.location, float32(v[0]))
	case len(v) == 2 && in.glType == gl.INT_VEC2:
		gl.Uniform2i(in.location, int32(v[0]), int32(v[1]))
	case len(v) == 4 && in.glType == gl.INT_VEC4:
		gl.Uniform4i(in.location, int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
	default:
		return false
	}
	return true
}

func (in *input) setDoubles(values ...float64) bool {
	floats := make([]float32, len(values))
	for i, value := range values {
		floats[i] = float32(value)
	}
	return in.setFloats(floats, 1)
}

// setFloats sets elementCount array elements from consecutive values.
func (in *input) setFloats(values []float32, elementCount int32) bool {
	matches := func(glType uint32, componentCount int32) bool {
		return in.glType == glType && len(values) >= int(componentCount*elementCount)
	}
	switch {
	case matches(gl.FLOAT, 1):
		gl.Uniform1fv(in.location, elementCount, &values[0])
	case matches(gl.FLOAT_VEC2, 2):
		gl.Uniform2fv(in.location, elementCount, &values[0])
	case matches(gl.FLOAT_VEC3, 3):
		gl.Uniform3fv(in.location, elementCount, &values[0])
	case matches(gl.FLOAT_VEC4, 4):
		gl.Uniform4fv(in.location, elementCount, &values[0])
	case matches(gl.FLOAT_MAT3, 9):
		gl.UniformMatrix3fv(in.location, elementCount, false, &values[0])
	case matches(gl.FLOAT_MAT4, 16):
		gl.UniformMatrix4fv(in.location, elementCount, false, &values[0])
	default:
		return false
	}
	return true
}
