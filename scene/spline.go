package scene

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// Spline is a Catmull-Rom spline through keyframes whose times increase strictly.
type Spline struct {
	KeyCount int
	GetKey   func(index int) (time float64, value mgl64.Vec3)
}

// Evaluate returns the value at time, which it clamps to the range of the keyframes.
func (s Spline) Evaluate(time float64) mgl64.Vec3 {
	next := sort.Search(s.KeyCount, func(index int) bool {
		keyTime, _ := s.GetKey(index)
		return keyTime > time
	})
	startTime, start := s.GetKey(max(next-1, 0))
	if next == 0 || next == s.KeyCount {
		return start
	}

	endTime, end := s.GetKey(next)
	duration := endTime - startTime
	getControlOffset := func(index int) mgl64.Vec3 {
		beforeTime, before := s.GetKey(max(index-1, 0))
		afterTime, after := s.GetKey(min(index+1, s.KeyCount-1))
		return after.Sub(before).Mul(duration / (afterTime - beforeTime) / 3)
	}
	startControl, endControl := start.Add(getControlOffset(next-1)), end.Sub(getControlOffset(next))
	return mgl64.CubicBezierCurve3D((time-startTime)/duration, start, startControl, endControl, end)
}
