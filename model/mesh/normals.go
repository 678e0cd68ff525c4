package mesh

import (
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
	"glimpse/model/importer"
)

const (
	// The crease angle is 30 degrees, with a tolerance that makes a regular 12-sided prism consistently faceted.
	creaseCosine     = 0.8665
	halfCreaseCosine = 0.966

	// maxSmoothValence bounds the quadratic search among the faces at one position. Past it they are shaded flat.
	maxSmoothValence = 128
	elementsPerTask  = 1 << 15
)

// vector is mgl32.Vec3 as a struct, which the compiler keeps in registers.
type vector struct{ x, y, z float32 }

func (a vector) add(b vector) vector      { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) subtract(b vector) vector { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) scale(s float32) vector   { return vector{a.x * s, a.y * s, a.z * s} }
func (a vector) dot(b vector) float32     { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// getLength squares in float64, which cannot overflow or underflow.
func (a vector) getLength() float32 {
	x, y, z := float64(a.x), float64(a.y), float64(a.z)
	return float32(math.Sqrt(x*x + y*y + z*z))
}

// normalize returns zero for a vector that is zero or not finite.
func (a vector) normalize() vector {
	length := a.getLength()
	if length > 1e-36 && length <= math.MaxFloat32 {
		return a.scale(1 / length)
	}
	return vector{}
}

type normalGenerator struct {
	positions []vector
	indices   []uint32
}

// GenerateNormals returns, for each corner, the average normal of the faces at its position that are within the crease
// angle of its own face. A face is weighted by its area, so that a large flat face stays flat beside a fillet, and by
// its angle at the position, so that the result does not depend on how polygons were triangulated (Thürmer and
// Wüthrich 1998, "Computing Vertex Normals from Polygonal Facets").
func GenerateNormals(
	positions []mgl32.Vec3, indices []uint32, budget *importer.Budget,
) (Attribute[mgl32.Vec3], error) {
	if err := budget.Reserve(12 * len(positions)); err != nil {
		return Attribute[mgl32.Vec3]{}, err
	}
	g := &normalGenerator{positions: importer.CastSlice[vector](positions), indices: indices}
	normals := g.computeSmoothNormals()
	isCreased, cornerCount := g.findCreasedPositions(normals)
	if cornerCount == 0 {
		return Attribute[mgl32.Vec3]{Values: importer.CastSlice[mgl32.Vec3](normals)}, nil
	}

	if err := budget.Reserve(4 * len(indices)); err != nil {
		return Attribute[mgl32.Vec3]{}, err
	}
	return g.splitCreases(normals, isCreased), nil
}

// computeFace returns the normal of a triangle, with a length of twice its area, and the weight of each corner. A
// weight is the diamond angle, a cheap approximation of the angle.
func computeFace(a, b, c vector) (normal vector, weightA, weightB, weightC float32) {
	ab, bc, ca := b.subtract(a), c.subtract(b), a.subtract(c)
	normal = ab.cross(bc)
	length := normal.getLength()
	if !(length > 0 && length <= math.MaxFloat32) {
		return vector{}, 0, 0, 0
	}
	return normal, toDiamondAngle(ca.dot(ab), length), toDiamondAngle(ab.dot(bc), length),
		toDiamondAngle(bc.dot(ca), length)
}

// toDiamondAngle takes a multiple of the negated cosine and of the sine of an angle, and returns 1 for a right angle.
func toDiamondAngle(negatedCosine, sine float32) float32 {
	magnitude := math.Float32frombits(math.Float32bits(negatedCosine) &^ (1 << 31))
	return 1 + negatedCosine/(magnitude+sine)
}

// computeSmoothNormals averages all faces at each position.
func (g *normalGenerator) computeSmoothNormals() []vector {
	positions := g.positions
	normals := make([]vector, len(positions))
	for face := g.indices; len(face) >= 3; face = face[3:] {
		a, b, c := face[0], face[1], face[2]
		normal, weightA, weightB, weightC := computeFace(positions[a], positions[b], positions[c])
		normals[a] = normals[a].add(normal.scale(weightA))
		normals[b] = normals[b].add(normal.scale(weightB))
		normals[c] = normals[c].add(normal.scale(weightC))
	}
	parallel.For(len(normals), elementsPerTask, func(start, end int) {
		for i := start; i < end; i++ {
			normals[i] = normals[i].normalize()
		}
	})
	return normals
}

// findCreasedPositions marks each position that has a face more than half the crease angle from its smooth normal. At
// any other position all faces are within the crease angle of each other. It also counts the corners that it finds.
func (g *normalGenerator) findCreasedPositions(normals []vector) (isCreased []atomic.Bool, cornerCount int64) {
	isCreased = make([]atomic.Bool, len(normals))
	var total atomic.Int64
	parallel.For(len(g.indices)/3, elementsPerTask, func(start, end int) {
		var count int64
		for face := g.indices[3*start : 3*end]; len(face) >= 3; face = face[3:] {
			a, b, c := g.positions[face[0]], g.positions[face[1]], g.positions[face[2]]
			normal := b.subtract(a).cross(c.subtract(b))
			threshold := halfCreaseCosine * normal.getLength()
			for _, position := range face[:3] {
				if normal.dot(normals[position]) < threshold {
					isCreased[position].Store(true)
					count++
				}
			}
		}
		total.Add(count)
	})
	return isCreased, total.Load()
}
