package procedural

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Lerp interpolates linearly from a at t = 0 to b at t = 1.
func Lerp(a, b, t float64) float64 {
	return a + (b-a)*t
}

// Mix is [Lerp] for vectors.
func Mix(a, b mgl64.Vec3, t float64) mgl64.Vec3 {
	return a.Add(b.Sub(a).Mul(t))
}

// Smoothstep is a cubic Hermite step from 0 at x = edge0 to 1 at x = edge1. The edges may be in either order.
func Smoothstep(edge0, edge1, x float64) float64 {
	t := mgl64.Clamp((x-edge0)/(edge1-edge0), 0, 1)
	return t * t * (3 - 2*t)
}

// Gaussian returns exp(-x²).
func Gaussian(x float64) float64 {
	return math.Exp(-x * x)
}
