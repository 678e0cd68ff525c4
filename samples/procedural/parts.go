package procedural

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// Box returns the axis-aligned box with the given minimum and maximum corners.
func Box(minCorner, maxCorner mgl64.Vec3) scene.Primitive {
	return Translate(shape.Box(maxCorner.Sub(minCorner).Elem()), Mix(minCorner, maxCorner, 0.5))
}

// RoundedBox returns an axis-aligned box whose edge radius is proportional to its smallest extent.
func RoundedBox(width, height, depth float64, center mgl64.Vec3) scene.Primitive {
	radius := 0.3 * min(width, height, depth)
	return Translate(shape.RoundedBox(width, height, depth, radius, 1), center)
}

// Rod returns a capped cylinder from start to end.
func Rod(radius float64, start, end mgl64.Vec3) scene.Primitive {
	const segments = 12
	return alignToSegment(shape.Cylinder(radius, end.Sub(start).Len(), segments), start, end)
}

// Beam returns a bar with a rectangular cross section from start to end.
func Beam(width, depth float64, start, end mgl64.Vec3) scene.Primitive {
	return alignToSegment(shape.Box(width, end.Sub(start).Len(), depth), start, end)
}

// alignToSegment maps the origin of part to the midpoint of a segment, and its Y axis to the segment's direction.
func alignToSegment(part scene.Primitive, start, end vec3) scene.Primitive {
	return Transform(part, Mix(start, end, 0.5), mgl64.QuatBetweenVectors(vec3{0, 1, 0}, end.Sub(start)))
}

// Crate returns a wooden cube of the given size, with vertex colors. Its base is at y = 0.
func Crate(size float64, woodColor mgl64.Vec3) scene.Primitive {
	side := buildCrateSide(woodColor, int(100*size))
	interior := Tint(shape.Box(0.9, 0.9, 0.9), woodColor.Mul(0.1))

	parts := []scene.Primitive{interior}
	for i := range 4 {
		z := 0.2 * float64(i)
		lidBoard := Box(vec3{-0.4, 0.45, z - 0.395}, vec3{0.4, 0.48, z - 0.205})
		parts = append(parts, Rotate(side, 0, 90*float64(i), 0), Tint(lidBoard, woodColor.Mul(0.75)))
	}
	return Scale(Translate(shape.Merge(parts...), vec3{0, 0.5, 0}), size, size, size)
}

// buildCrateSide returns the +Z side of a unit crate: horizontal boards in a frame with a diagonal brace.
func buildCrateSide(woodColor vec3, seed int) scene.Primitive {
	const (
		boardCount  = 5
		boardInset  = 0.03
		battenWidth = 0.1
	)
	var parts []scene.Primitive
	for i := range boardCount {
		top := float64(i+1)/boardCount - 0.5
		board := Box(vec3{-0.48, top - 1.0/boardCount + 0.012, 0.44}, vec3{0.48, top - 0.004, 0.5 - boardInset})
		parts = append(parts, Tint(board, woodColor.Mul(0.6+0.25*Hash(i, seed))))
	}

	topBatten := Box(vec3{-0.5, 0.5 - battenWidth, 0.4}, vec3{0.5 - battenWidth, 0.5, 0.5})
	bottomBatten := Box(vec3{-0.5, -0.5, 0.4}, vec3{0.5 - battenWidth, battenWidth - 0.5, 0.5})
	leftBatten := Box(vec3{-0.5, battenWidth - 0.5, 0.4}, vec3{battenWidth - 0.5, 0.5 - battenWidth, 0.5})
	brace := Beam(battenWidth, 0.05, vec3{-0.42, -0.42, 0.468}, vec3{0.42, 0.42, 0.468})
	parts = append(parts, Tint(shape.Merge(topBatten, bottomBatten, leftBatten, brace), woodColor))
	return shape.Merge(parts...)
}
