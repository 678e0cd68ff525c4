// Package shape generates primitives and assembles them into models, for the samples and for tests. Unless stated
// otherwise, a shape is centered on the origin, is wound counter-clockwise, and has normals and UVs.
package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Surface tessellates a parametric surface over the unit square into a grid of cells. Seen from the front, u increases
// to the right and v downward, as in a texture. Degenerate triangles, such as those at a pole, are omitted.
func Surface(columns, rows int, evaluate func(u, v float64) (position, normal mgl64.Vec3)) scene.Primitive {
	vertexCount := (columns + 1) * (rows + 1)
	surface := scene.Primitive{
		Topology:  scene.Triangles,
		Indices:   make([]uint32, 0, 6*columns*rows),
		Positions: make([]mgl32.Vec3, vertexCount),
		Normals:   make([]mgl32.Vec3, vertexCount),
		UVs:       [][]mgl32.Vec2{make([]mgl32.Vec2, vertexCount)},
	}

	for i := range vertexCount {
		u := float64(i%(columns+1)) / float64(columns)
		v := float64(i/(columns+1)) / float64(rows)
		position, normal := evaluate(u, v)
		surface.Positions[i] = toFloat32(position)
		surface.Normals[i] = toFloat32(safeNormalize(normal))
		surface.UVs[0][i] = mgl32.Vec2{float32(u), float32(v)}
	}

	for cell := range columns * rows {
		topLeft := uint32(cell + cell/columns)
		bottomLeft := topLeft + uint32(columns) + 1
		addTriangle(&surface, topLeft, bottomLeft, bottomLeft+1)
		addTriangle(&surface, topLeft, bottomLeft+1, topLeft+1)
	}
	return surface
}

// Sheet returns a [Surface] whose normals are computed from its triangles.
func Sheet(columns, rows int, evaluate func(u, v float64) mgl64.Vec3) scene.Primitive {
	surface := Surface(columns, rows, func(u, v float64) (position, normal mgl64.Vec3) {
		return evaluate(u, v), mgl64.Vec3{}
	})
	return smoothNormals(surface)
}

// addTriangle appends a triangle unless two of its vertices have the same position.
func addTriangle(primitive *scene.Primitive, a, b, c uint32) {
	positions := primitive.Positions
	if positions[a] != positions[b] && positions[b] != positions[c] && positions[c] != positions[a] {
		primitive.Indices = append(primitive.Indices, a, b, c)
	}
}

// sincosTurns returns the sine and cosine of an angle in turns. They are exact at multiples of a quarter turn, so that
// seams and poles are watertight.
func sincosTurns(turns float64) (sin, cos float64) {
	sin, cos = math.Sincos(2 * math.Pi * turns)
	if math.Mod(turns, 0.25) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// safeNormalize returns v with unit length, or +Y if v is zero.
func safeNormalize(v mgl64.Vec3) mgl64.Vec3 {
	if v.LenSqr() == 0 {
		return mgl64.Vec3{0, 1, 0}
	}
	return v.Normalize()
}

func toFloat32(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

func toFloat64(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}
