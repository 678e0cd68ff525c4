package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// cubeFaces holds the directions of increasing u and v on each face of a cube.
var cubeFaces = [6]struct{ right, down mgl64.Vec3 }{
	{right: mgl64.Vec3{1, 0, 0}, down: mgl64.Vec3{0, -1, 0}},
	{right: mgl64.Vec3{0, 0, -1}, down: mgl64.Vec3{0, -1, 0}},
	{right: mgl64.Vec3{-1, 0, 0}, down: mgl64.Vec3{0, -1, 0}},
	{right: mgl64.Vec3{0, 0, 1}, down: mgl64.Vec3{0, -1, 0}},
	{right: mgl64.Vec3{1, 0, 0}, down: mgl64.Vec3{0, 0, 1}},
	{right: mgl64.Vec3{1, 0, 0}, down: mgl64.Vec3{0, 0, -1}},
}

// Quad returns a rectangle in the XY plane that faces +Z.
func Quad(width, height float64) scene.Primitive {
	return newRectangle(mgl64.Vec3{}, mgl64.Vec3{width, 0, 0}, mgl64.Vec3{0, -height, 0})
}

// Plane returns a rectangle in the XZ plane that faces +Y.
func Plane(width, depth float64) scene.Primitive {
	return newRectangle(mgl64.Vec3{}, mgl64.Vec3{width, 0, 0}, mgl64.Vec3{0, 0, depth})
}

// Box returns a box with the given extents along X, Y and Z. The UVs of each face cover the unit square.
func Box(width, height, depth float64) scene.Primitive {
	scale := mgl64.Diag3(mgl64.Vec3{width, height, depth})
	var faces []scene.Primitive
	for _, face := range cubeFaces {
		center := face.down.Cross(face.right).Mul(0.5)
		faces = append(faces, newRectangle(scale.Mul3x1(center), scale.Mul3x1(face.right), scale.Mul3x1(face.down)))
	}
	return Merge(faces...)
}

// RoundedBox returns a [Box] whose edges are quarter circles of the given radius, with 2*steps segments each.
func RoundedBox(width, height, depth, radius float64, steps int) scene.Primitive {
	innerHalfExtents := mgl64.Diag3(mgl64.Vec3{width/2 - radius, height/2 - radius, depth/2 - radius})

	// Along both u and v, a face consists of a 45 degree arc, one flat cell, and another 45 degree arc.
	cellCount := 2*steps + 1
	locateOnArc := func(t float64) (sign, slope float64) {
		cellsFromCenter := (t - 0.5) * float64(cellCount)
		sign = math.Copysign(1, cellsFromCenter)
		return sign, math.Tan((cellsFromCenter - sign/2) / float64(steps) * math.Pi / 4)
	}

	var faces []scene.Primitive
	for _, face := range cubeFaces {
		faceNormal := face.down.Cross(face.right)
		faces = append(faces, Surface(cellCount, cellCount, func(u, v float64) (position, normal mgl64.Vec3) {
			signU, slopeU := locateOnArc(u)
			signV, slopeV := locateOnArc(v)
			corner := faceNormal.Add(face.right.Mul(signU)).Add(face.down.Mul(signV))
			normal = faceNormal.Add(face.right.Mul(slopeU)).Add(face.down.Mul(slopeV)).Normalize()
			return innerHalfExtents.Mul3x1(corner).Add(normal.Mul(radius)), normal
		}))
	}
	return Merge(faces...)
}

func newRectangle(center, right, down mgl64.Vec3) scene.Primitive {
	return Surface(1, 1, func(u, v float64) (position, normal mgl64.Vec3) {
		return center.Add(right.Mul(u - 0.5)).Add(down.Mul(v - 0.5)), down.Cross(right)
	})
}
