package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Hit is the intersection of a ray with a triangle.
type Hit struct {
	Distance float64    // in world units
	Normal   mgl64.Vec3 // geometric normal, facing the origin of the ray
	Draw     int
	// IsFrontFace reports whether the ray hits the side of the triangle that back-face culling keeps.
	IsFrontFace bool
}

// intersectionEpsilon enlarges triangles and boxes, so that rounding errors leave no gap between adjacent ones.
const intersectionEpsilon = 1e-9

// Raycast returns the nearest intersection with a triangle of the draws for which filter returns true. A nil filter
// accepts all draws. Triangles are double-sided, and materials are ignored.
func (p *Pose) Raycast(origin, direction mgl64.Vec3, filter func(draw int) bool) (Hit, bool) {
	return p.castRay(&ray{origin: origin, direction: direction.Normalize()}, filter)
}

// RaycastVisible is [Pose.Raycast] without the back faces of single-sided materials.
func (p *Pose) RaycastVisible(origin, direction mgl64.Vec3, filter func(draw int) bool) (Hit, bool) {
	return p.castRay(&ray{origin: origin, direction: direction.Normalize(), cullsBackFaces: true}, filter)
}

func (p *Pose) castRay(r *ray, filter func(draw int) bool) (Hit, bool) {
	// A bvhQuery maximizes, so the score is the negated distance.
	query := bvhQuery{
		upperBound: func(box *Box) float64 { return -r.intersectBox(*box) },
		scoreLeaf: func(draw int, best float64) float64 {
			if p.Layout.Draws[draw].Primitive.Topology != Triangles {
				return best
			}
			if filter != nil && !filter(draw) {
				return best
			}
			return p.intersectDraw(draw, r, best)
		},
	}
	best := query.maximize(p.spatialIndex().tree, math.Inf(-1))
	return r.nearestHit, !math.IsInf(best, -1)
}

// intersectDraw returns the maximum of best and the negated distance to a draw, and updates r.nearestHit. It
// transforms boxes and triangles to world space instead of the ray to object space, because the world matrix may be
// singular.
func (p *Pose) intersectDraw(drawIndex int, r *ray, best float64) float64 {
	draw := &p.Layout.Draws[drawIndex]
	index := p.spatialIndex()

	getTree := index.caches[drawIndex].triangleBVH
	getPosition := draw.Primitive.position
	world := p.World[draw.Object]
	if deformed := index.deformed[drawIndex]; deformed != nil {
		getTree = deformed.triangleBVH
		getPosition = deformed.position
		world = mgl64.Ident4()
	}
	handedness := p.getHandedness(draw.Object)
	acceptsBackFaces := !r.cullsBackFaces || p.Layout.DrawMaterial(drawIndex).DoubleSided

	query := bvhQuery{
		upperBound: func(box *Box) float64 { return -r.intersectBox(box.Transformed(world)) },
		scoreLeaf: func(leaf int, best float64) float64 {
			for triangle := range slices.Chunk(chunkAt(draw.Primitive.Indices, leaf, indicesPerLeaf), 3) {
				a := transformPoint(&world, getPosition(triangle[0]))
				b := transformPoint(&world, getPosition(triangle[1]))
				c := transformPoint(&world, getPosition(triangle[2]))
				distance, normal := r.intersectTriangle(a, b, c)
				if -distance <= best {
					continue
				}
				isFrontFace := handedness*b.Sub(a).Cross(c.Sub(a)).Dot(r.direction) < 0
				if isFrontFace || acceptsBackFaces {
					best = -distance
					r.nearestHit = Hit{Distance: distance, Normal: normal, Draw: drawIndex, IsFrontFace: isFrontFace}
				}
			}
			return best
		},
	}
	if world == mgl64.Ident4() { // the common case for terrain
		query.upperBound = func(box *Box) float64 { return -r.intersectBox(*box) }
	}
	return query.maximize(getTree(), best)
}

type ray struct {
	origin, direction mgl64.Vec3
	cullsBackFaces    bool
	nearestHit        Hit
}

// intersectBox returns the distance at which the ray enters box, or +Inf if it misses (slab method).
func (r *ray) intersectBox(box Box) float64 {
	near, far := 0.0, math.Inf(1)
	for axis := range 3 {
		toMin := box.Min[axis] - r.origin[axis]
		toMax := box.Max[axis] - r.origin[axis]
		if r.direction[axis] == 0 {
			if toMin > 0 || toMax < 0 {
				return math.Inf(1)
			}
			continue
		}
		t0 := toMin / r.direction[axis]
		t1 := toMax / r.direction[axis]
		near = max(near, min(t0, t1))
		far = min(far, max(t0, t1))
	}

	if near > far*(1+intersectionEpsilon) {
		return math.Inf(1)
	}
	return near
}

// intersectTriangle returns the distance to a triangle, or +Inf if the ray misses it (Möller and Trumbore, 1997).
func (r *ray) intersectTriangle(a, b, c mgl64.Vec3) (distance float64, normal mgl64.Vec3) {
	edge1 := b.Sub(a)
	edge2 := c.Sub(a)
	offset := r.origin.Sub(a)
	p := r.direction.Cross(edge2)
	q := offset.Cross(edge1)

	determinant := edge1.Dot(p)
	u := offset.Dot(p) / determinant
	v := r.direction.Dot(q) / determinant
	t := edge2.Dot(q) / determinant

	// A zero determinant gives infinities or NaNs, which fail this test.
	if u >= -intersectionEpsilon && v >= -intersectionEpsilon && u+v <= 1+intersectionEpsilon && t >= 0 {
		return t, edge1.Cross(edge2).Normalize().Mul(math.Copysign(1, determinant))
	}
	return math.Inf(1), mgl64.Vec3{}
}
