package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Tube sweeps a circle along a path of two or more points. The ends are not capped.
func Tube(radius float64, segments int, path ...mgl64.Vec3) scene.Primitive {
	last := len(path) - 1

	// Parallel transport: each frame is the previous one under the smallest rotation, so the tube does not twist.
	frames := make([]mgl64.Quat, len(path))
	frame := mgl64.QuatIdent()
	previousTangent := mgl64.Vec3{0, -1, 0}
	for i := range path {
		tangent := path[min(i+1, last)].Sub(path[max(i-1, 0)])
		frame = mgl64.QuatBetweenVectors(previousTangent, tangent).Mul(frame)
		frames[i] = frame
		previousTangent = tangent
	}

	return Surface(segments, last, func(u, v float64) (position, normal mgl64.Vec3) {
		i := int(math.Round(v * float64(last)))
		sin, cos := sincosTurns(u)
		normal = frames[i].Rotate(mgl64.Vec3{sin, 0, cos})
		return path[i].Add(normal.Mul(radius)), normal
	})
}

// SampleCurve evaluates a curve at steps+1 evenly spaced parameters from 0 to 1, for example for [Tube] or [Lathe].
func SampleCurve[Point any](steps int, evaluate func(t float64) Point) []Point {
	points := make([]Point, steps+1)
	for i := range points {
		points[i] = evaluate(float64(i) / float64(steps))
	}
	return points
}
