package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Box is an axis-aligned bounding box. It is empty if Min exceeds Max on any axis.
type Box struct {
	Min mgl64.Vec3 `json:"min"`
	Max mgl64.Vec3 `json:"max"`
}

// EmptyBox returns the identity element of [Box.Union].
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Min: mgl64.Vec3{inf, inf, inf}, Max: mgl64.Vec3{-inf, -inf, -inf}}
}

// Empty reports whether the box contains no point.
func (b Box) Empty() bool {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]
}

// Add returns the smallest box that contains b and point.
func (b Box) Add(point mgl64.Vec3) Box {
	b.expand(&point, &point)
	return b
}

// Union returns the smallest box that contains b and other.
func (b Box) Union(other Box) Box {
	b.expand(&other.Min, &other.Max)
	return b
}

// expand enlarges b to contain the box from lower to upper.
func (b *Box) expand(lower, upper *mgl64.Vec3) {
	for axis := range 3 {
		if lower[axis] < b.Min[axis] {
			b.Min[axis] = lower[axis]
		}
		if upper[axis] > b.Max[axis] {
			b.Max[axis] = upper[axis]
		}
	}
}

func (b Box) minkowskiSum(other Box) Box {
	return Box{Min: b.Min.Add(other.Min), Max: b.Max.Add(other.Max)}
}

// Center returns the center of the box, which must not be empty.
func (b Box) Center() mgl64.Vec3 {
	return b.Min.Add(b.Max).Mul(0.5)
}

// Size returns the extent along each axis, or zero for an empty box.
func (b Box) Size() mgl64.Vec3 {
	if b.Empty() {
		return mgl64.Vec3{}
	}
	return b.Max.Sub(b.Min)
}

// Diagonal returns the distance between opposite corners.
func (b Box) Diagonal() float64 {
	return b.Size().Len()
}

func (b Box) longestSide() float64 {
	return max(b.Size().X(), b.Size().Y(), b.Size().Z())
}

func (b Box) shorterHorizontalSide() float64 {
	return min(b.Size().X(), b.Size().Z())
}

// Grow returns the box with each face moved outward by distance.
func (b Box) Grow(distance float64) Box {
	offset := mgl64.Vec3{distance, distance, distance}
	return Box{Min: b.Min.Sub(offset), Max: b.Max.Add(offset)}
}

func (b Box) contains(other Box) bool {
	return b.Union(other) == b
}

// distanceTo returns the distance from point to the nearest point of the box.
func (b Box) distanceTo(point mgl64.Vec3) float64 {
	var offset mgl64.Vec3
	for axis := range 3 {
		offset[axis] = max(b.Min[axis]-point[axis], point[axis]-b.Max[axis], 0)
	}
	return offset.Len()
}

// Corners returns the corners of the box. Bits 0, 1 and 2 of an index select Max for X, Y and Z.
func (b Box) Corners() [8]mgl64.Vec3 {
	extremes := [2]mgl64.Vec3{b.Min, b.Max}
	var corners [8]mgl64.Vec3
	for i := range corners {
		corners[i] = mgl64.Vec3{extremes[i&1][0], extremes[i>>1&1][1], extremes[i>>2][2]}
	}
	return corners
}

// Transformed returns the bounds of the box under an affine transform (Arvo, Graphics Gems, 1990).
func (b Box) Transformed(matrix mgl64.Mat4) Box {
	if b.Empty() {
		return b
	}

	var result Box
	for row := range 3 {
		var lower, upper float64
		for column := range 3 {
			minTerm := matrix[4*column+row] * b.Min[column]
			maxTerm := matrix[4*column+row] * b.Max[column]
			lower += min(minTerm, maxTerm)
			upper += max(minTerm, maxTerm)
		}
		result.Min[row] = matrix[12+row] + lower
		result.Max[row] = matrix[12+row] + upper
	}
	return result
}

// support returns the maximum dot product of the direction (x, y, z) with a point of the box.
func (b *Box) support(x, y, z float64) float64 {
	cornerX, cornerY, cornerZ := b.Max[0], b.Max[1], b.Max[2]
	if x < 0 {
		cornerX = b.Min[0]
	}
	if y < 0 {
		cornerY = b.Min[1]
	}
	if z < 0 {
		cornerZ = b.Min[2]
	}
	return x*cornerX + y*cornerY + z*cornerZ
}

// computePointBounds returns the bounds of points. It is the inner loop of a model's first render, so it accumulates
// in scalars, which the compiler keeps in registers.
func computePointBounds(points []mgl32.Vec3) Box {
	inf := float32(math.Inf(1))
	minX, minY, minZ := inf, inf, inf
	maxX, maxY, maxZ := -inf, -inf, -inf
	for i := range points {
		point := &points[i]
		minX, minY, minZ = min(minX, point[0]), min(minY, point[1]), min(minZ, point[2])
		maxX, maxY, maxZ = max(maxX, point[0]), max(maxY, point[1]), max(maxZ, point[2])
	}
	return Box{Min: toFloat64(mgl32.Vec3{minX, minY, minZ}), Max: toFloat64(mgl32.Vec3{maxX, maxY, maxZ})}
}

func toFloat64(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

// transformPoint applies the affine matrix m to p.
func transformPoint(m *mgl64.Mat4, p mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}
