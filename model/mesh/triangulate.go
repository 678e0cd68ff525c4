package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// maxTestsPerVertex bounds the work on one polygon, so that the time is linear in the size of the file. It suffices
// for any simple polygon of a few thousand vertices. The rest of a polygon that exceeds it becomes a fan.
const maxTestsPerVertex = 4096

// Triangulator splits polygons by ear clipping (Meisters 1975, "Polygons Have Ears"). It reuses its memory.
type Triangulator struct {
	vertices []polygonVertex
	reflex   []int
	corners  []int
}

// polygonVertex is projected so that the polygon is counterclockwise.
type polygonVertex struct {
	x, y           float64
	previous, next int
}

// Triangulate returns len(polygon)-2 triangles as indices into polygon, whose elements index positions. polygon has at
// least three. The result is valid until the next call.
func (t *Triangulator) Triangulate(positions []mgl32.Vec3, polygon []uint32) []int {
	t.corners = t.corners[:0]
	if len(polygon) == 3 {
		t.corners = append(t.corners, 0, 1, 2)
		return t.corners
	}

	t.projectPolygon(positions, polygon)
	t.reflex = t.reflex[:0]
	for i := range t.vertices {
		if t.computeTurn(i) < 0 {
			t.reflex = append(t.reflex, i)
		}
	}

	apex := 0
	if len(t.reflex) > 0 {
		apex = t.clipEars()
	}
	for i := t.vertices[apex].next; t.vertices[i].next != apex; i = t.vertices[i].next {
		t.corners = append(t.corners, apex, i, t.vertices[i].next)
	}
	return t.corners
}

// projectPolygon drops the axis that is closest to the polygon's normal, which it finds by Newell's method.
func (t *Triangulator) projectPolygon(positions []mgl32.Vec3, polygon []uint32) {
	origin := positions[polygon[0]]
	var normal mgl32.Vec3
	for i := 2; i < len(polygon); i++ {
		normal = normal.Add(positions[polygon[i-1]].Sub(origin).Cross(positions[polygon[i]].Sub(origin)))
	}
	axis := 0
	for i := range normal {
		if mgl32.Abs(normal[i]) > mgl32.Abs(normal[axis]) {
			axis = i
		}
	}

	sign, count := math.Copysign(1, float64(normal[axis])), len(polygon)
	t.vertices = t.vertices[:0]
	for i, index := range polygon {
		x, y := sign*float64(positions[index][(axis+1)%3]), float64(positions[index][(axis+2)%3])
		t.vertices = append(t.vertices, polygonVertex{x: x, y: y, previous: i - 1, next: i + 1})
	}
	t.vertices[0].previous = count - 1
	t.vertices[count-1].next = 0
}

// clipEars removes ears until the rest is convex or has no ear, and returns one of the remaining vertices.
func (t *Triangulator) clipEars() int {
	remainingCount, current := len(t.vertices), 0
	remainingTests := maxTestsPerVertex * remainingCount
	for failureCount := 0; remainingCount > 3 && len(t.reflex) > 0 && failureCount < remainingCount; {
		remainingTests -= len(t.reflex)
		if remainingTests < 0 {
			break
		}
		ear := &t.vertices[current]
		if !t.isEar(current) {
			failureCount++
			current = ear.next
			continue
		}

		t.corners = append(t.corners, ear.previous, current, ear.next)
		t.vertices[ear.previous].next = ear.next
		t.vertices[ear.next].previous = ear.previous
		t.reflex = slices.DeleteFunc(t.reflex, func(i int) bool {
			return i == current || (i == ear.previous || i == ear.next) && t.computeTurn(i) > 0
		})
		remainingCount--
		failureCount = 0
		current = t.vertices[ear.next].next // skipping a vertex avoids a fan of slivers
	}
	return current
}

// isEar reports whether the triangle at a vertex lies inside the polygon. Vertices that coincide with its own are
// allowed, because exporters connect a hole to the outline with two coincident edges.
func (t *Triangulator) isEar(index int) bool {
	if turn := t.computeTurn(index); turn <= 0 {
		return turn == 0
	}
	b := &t.vertices[index]
	a, c := &t.vertices[b.previous], &t.vertices[b.next]
	for _, i := range t.reflex {
		p := &t.vertices[i]
		isInside := computeOrientation(c, a, p) >= 0 && computeOrientation(a, b, p) >= 0 &&
			computeOrientation(b, c, p) >= 0
		if isInside && !p.coincidesWith(a) && !p.coincidesWith(b) && !p.coincidesWith(c) {
			return false
		}
	}
	return true
}

func (v *polygonVertex) coincidesWith(other *polygonVertex) bool {
	return v.x == other.x && v.y == other.y
}

// computeTurn is positive at a convex vertex and negative at a reflex one.
func (t *Triangulator) computeTurn(index int) float64 {
	v := &t.vertices[index]
	return computeOrientation(&t.vertices[v.previous], v, &t.vertices[v.next])
}

func computeOrientation(a, b, c *polygonVertex) float64 {
	return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)
}
