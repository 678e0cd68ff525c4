package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Vertex returns the position and normal of the vertex with the given index.
func Vertex(primitive scene.Primitive, index int) (position, normal mgl64.Vec3) {
	return toFloat64(primitive.Positions[index]), toFloat64(primitive.Normals[index])
}

// MapVertices returns the result of evaluate for each vertex.
func MapVertices[T any](primitive scene.Primitive, evaluate func(position, normal mgl64.Vec3) T) []T {
	values := make([]T, len(primitive.Positions))
	for i := range values {
		values[i] = evaluate(Vertex(primitive, i))
	}
	return values
}

// Paint returns primitive with opaque linear vertex colors. Components above 1 are clamped.
func Paint(primitive scene.Primitive, computeColor func(position, normal mgl64.Vec3) mgl64.Vec3) scene.Primitive {
	primitive.Colors = MapVertices(primitive, func(position, normal mgl64.Vec3) mgl32.Vec4 {
		color := toFloat32(computeColor(position, normal))
		return mgl32.Vec4{min(color[0], 1), min(color[1], 1), min(color[2], 1), 1}
	})
	return primitive
}

// Deform returns primitive with new positions and recomputed smooth normals.
func Deform(primitive scene.Primitive, computePosition func(position, normal mgl64.Vec3) mgl64.Vec3) scene.Primitive {
	primitive.Positions = MapVertices(primitive, func(position, normal mgl64.Vec3) mgl32.Vec3 {
		return toFloat32(computePosition(position, normal))
	})
	return smoothNormals(primitive)
}

// Weld merges vertices that have the same position and recomputes smooth normals, which removes seams. It drops all
// other attributes.
func Weld(primitive scene.Primitive) scene.Primitive {
	welded := scene.Primitive{Topology: primitive.Topology, Indices: make([]uint32, len(primitive.Indices))}
	indicesByPosition := map[mgl32.Vec3]uint32{}
	for i, vertex := range primitive.Indices {
		position := primitive.Positions[vertex]
		index, ok := indicesByPosition[position]
		if !ok {
			index = uint32(len(welded.Positions))
			indicesByPosition[position] = index
			welded.Positions = append(welded.Positions, position)
		}
		welded.Indices[i] = index
	}
	return smoothNormals(welded)
}

// Facet gives each triangle its own vertices, and blends their normals toward the face normal by flatness: 1 is flat
// shading. It drops all other attributes.
func Facet(primitive scene.Primitive, flatness float32) scene.Primitive {
	faceted := scene.Primitive{Topology: primitive.Topology}
	for triangle := range slices.Chunk(primitive.Indices, 3) {
		faceNormal := toFloat32(safeNormalize(toFloat64(computeAreaVector(primitive, triangle))))
		for _, vertex := range triangle {
			normal := primitive.Normals[vertex].Mul(1 - flatness).Add(faceNormal.Mul(flatness)).Normalize()
			faceted.Indices = append(faceted.Indices, uint32(len(faceted.Positions)))
			faceted.Positions = append(faceted.Positions, primitive.Positions[vertex])
			faceted.Normals = append(faceted.Normals, normal)
		}
	}
	return faceted
}

// smoothNormals sets each normal to the area-weighted mean of the normals of the triangles that share the vertex.
func smoothNormals(primitive scene.Primitive) scene.Primitive {
	normals := make([]mgl32.Vec3, len(primitive.Positions))
	for triangle := range slices.Chunk(primitive.Indices, 3) {
		areaVector := computeAreaVector(primitive, triangle)
		for _, vertex := range triangle {
			normals[vertex] = normals[vertex].Add(areaVector)
		}
	}
	for i, sum := range normals {
		normals[i] = toFloat32(safeNormalize(toFloat64(sum)))
	}
	primitive.Normals = normals
	return primitive
}

// computeAreaVector returns the normal of a triangle times twice its area.
func computeAreaVector(primitive scene.Primitive, triangle []uint32) mgl32.Vec3 {
	origin := primitive.Positions[triangle[0]]
	return primitive.Positions[triangle[1]].Sub(origin).Cross(primitive.Positions[triangle[2]].Sub(origin))
}
