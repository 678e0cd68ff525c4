package scanner

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

var (
	up   = mgl64.Vec3{0, 1, 0}
	down = mgl64.Vec3{0, -1, 0}
	// horizontalAxes are the indices of X and Z.
	horizontalAxes = []int{0, 2}
)

// Sector is the wedge of the world that a scan covers. It is unbounded in height and radius.
type Sector struct {
	Origin    mgl64.Vec3
	Forward   mgl64.Vec3 // a horizontal unit vector
	HalfAngle float64    // in radians
}

func (s Sector) right() mgl64.Vec3 { return s.Forward.Cross(up) }

// containsOffset reports whether the sector contains the point at the given offsets from its origin.
func (s Sector) containsOffset(right, forward float64) bool {
	return math.Abs(math.Atan2(right, forward)) <= s.HalfAngle+1e-12
}

func (s Sector) containsPoint(point mgl64.Vec3) bool {
	offset := point.Sub(s.Origin)
	return s.containsOffset(offset.Dot(s.right()), offset.Dot(s.Forward))
}

// unitExtent returns how far the sector extends to each side and behind its origin, within a radius of 1.
func (s Sector) unitExtent() (sideways, backward float64) {
	return math.Sin(min(s.HalfAngle, math.Pi/2)), max(-math.Cos(s.HalfAngle), 0)
}

// computeBounds returns a box that contains the part of the sector within radius of its origin.
func (s Sector) computeBounds(radius float64) scene.Box {
	sideways, backward := s.unitExtent()
	local := scene.Box{
		Min: mgl64.Vec3{-sideways, -1, -backward}.Mul(radius),
		Max: mgl64.Vec3{sideways, 1, 1}.Mul(radius),
	}
	return local.Transformed(mgl64.Mat4FromCols(s.right().Vec4(0), up.Vec4(0), s.Forward.Vec4(0), s.Origin.Vec4(1)))
}

// distanceTo returns the distance from the origin to the nearest point of box inside the sector, or +Inf.
func (s Sector) distanceTo(box scene.Box) float64 {
	low, high := box.Min.Sub(s.Origin), box.Max.Sub(s.Origin)
	var nearest mgl64.Vec3
	for axis := range nearest {
		nearest[axis] = mgl64.Clamp(0, low[axis], high[axis])
	}
	if projectHorizontal(nearest).Len() == 0 || s.containsOffset(nearest.Dot(s.right()), nearest.Dot(s.Forward)) {
		return nearest.Len()
	}

	// Otherwise the nearest point is where one of the sector's sides enters the box.
	horizontalDistance := math.Inf(1)
	for _, angle := range []float64{-s.HalfAngle, s.HalfAngle} {
		side := mgl64.Rotate3DY(angle).Mul3x1(s.Forward)
		entry, exit := 0.0, math.Inf(1)
		for _, axis := range horizontalAxes {
			toLow, toHigh := low[axis]/side[axis], high[axis]/side[axis]
			entry = max(entry, min(toLow, toHigh))
			exit = min(exit, max(toLow, toHigh))
		}
		if entry <= exit {
			horizontalDistance = min(horizontalDistance, entry)
		}
	}
	return math.Hypot(horizontalDistance, nearest.Y())
}

func projectHorizontal(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.X(), 0, v.Z()} }

// intersectBoxes returns an empty box if a and b are disjoint.
func intersectBoxes(a, b scene.Box) scene.Box {
	for axis := range a.Min {
		a.Min[axis] = max(a.Min[axis], b.Min[axis])
		a.Max[axis] = min(a.Max[axis], b.Max[axis])
	}
	return a
}
