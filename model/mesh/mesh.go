// Package mesh converts the polygon meshes of OBJ, STL, PLY and 3MF files to the primitives of package scene. It
// triangulates polygons, generates normals, and merges separately indexed attributes into one vertex array.
package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/importer"
	"glimpse/scene"
)

// maxCopySearch bounds the number of copies of one position that a corner is compared with, which keeps the time
// linear. A corner that misses its match gets a duplicate vertex.
const maxCopySearch = 16

// maxVertexBytes is the memory of a vertex that has every attribute.
const maxVertexBytes = 12 + 12 + 8 + 16

// Attribute is a vertex attribute. A corner is one element of Mesh.Indices.
type Attribute[T comparable] struct {
	Values []T // nil if the attribute is absent
	// Indices holds an index into Values for each corner. If it is nil, Values has one element for each position.
	Indices []uint32
}

// Mesh is a triangle list. All its indices are in range.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32
	Normals   Attribute[mgl32.Vec3]
	UVs       Attribute[mgl32.Vec2]
	Colors    Attribute[mgl32.Vec4] // linear
}

// ToPrimitive returns the mesh with one index for each corner, and generated normals if it has none. It consumes m.
func (m *Mesh) ToPrimitive(session *importer.Session) (scene.Primitive, error) {
	hasNonFinite := importer.ZeroNonFinite(importer.CastSlice[float32](m.Normals.Values))
	if importer.ZeroNonFinite(importer.CastSlice[float32](m.UVs.Values)) || hasNonFinite {
		session.Warnings.Addf("replaced NaNs or infinities among the vertex attributes with 0")
	}
	if !slices.ContainsFunc(m.Normals.Values, func(normal mgl32.Vec3) bool { return normal != mgl32.Vec3{} }) {
		var err error
		m.Normals, err = GenerateNormals(m.Positions, m.Indices, session.Budget)
		if err != nil {
			return scene.Primitive{}, err
		}
	}
	m.Normals.dropRedundantIndices(m)
	m.UVs.dropRedundantIndices(m)

	if m.Normals.Indices != nil || m.UVs.Indices != nil || m.Colors.Indices != nil {
		if err := m.splitVertices(session.Budget); err != nil {
			return scene.Primitive{}, err
		}
	}
	primitive := scene.Primitive{
		Topology:  scene.Triangles,
		Indices:   m.Indices,
		Positions: m.Positions,
		Normals:   m.Normals.Values,
		Colors:    m.Colors.Values,
	}
	if m.UVs.Values != nil {
		primitive.UVs = [][]mgl32.Vec2{m.UVs.Values}
	}
	return primitive, nil
}

func (a *Attribute[T]) dropRedundantIndices(m *Mesh) {
	if len(a.Values) >= len(m.Positions) && slices.Equal(a.Indices, m.Indices) {
		*a = Attribute[T]{Values: a.Values[:len(m.Positions)]}
	}
}

func (a *Attribute[T]) isEqualAt(cornerA, cornerB uint32) bool {
	if a.Indices == nil {
		return true
	}
	indexA, indexB := a.Indices[cornerA], a.Indices[cornerB]
	return indexA == indexB || a.Values[indexA] == a.Values[indexB]
}

// vertex is one combination of a position and attribute values.
type vertex struct {
	position uint32
	corner   uint32 // the first corner that uses it
	previous uint32 // 1 + the index of the previous vertex with the same position, or 0
}

// splitVertices creates a vertex for each distinct combination of attributes, and removes the attributes' indices.
func (m *Mesh) splitVertices(budget *importer.Budget) error {
	latest := make([]uint32, len(m.Positions)) // by position, encoded like vertex.previous
	vertices := make([]vertex, 0, len(m.Positions)+len(m.Positions)/8)
	for corner, position := range m.Indices {
		match := m.findVertex(vertices, latest[position], uint32(corner))
		if match == 0 {
			vertices = append(vertices, vertex{position: position, corner: uint32(corner), previous: latest[position]})
			match = uint32(len(vertices))
			latest[position] = match
		}
		m.Indices[corner] = match - 1
	}

	if err := budget.Reserve(maxVertexBytes * max(0, len(vertices)-len(m.Positions))); err != nil {
		return err
	}
	m.Positions = gatherByPosition(m.Positions, vertices)
	m.Normals = m.Normals.gatherValues(vertices)
	m.UVs = m.UVs.gatherValues(vertices)
	m.Colors = m.Colors.gatherValues(vertices)
	return nil
}

// findVertex follows the list that begins at link, and returns the link of a vertex that equals corner, or 0.
func (m *Mesh) findVertex(vertices []vertex, link, corner uint32) uint32 {
	for count := 0; link != 0 && count < maxCopySearch; count++ {
		other := vertices[link-1].corner
		if m.Normals.isEqualAt(corner, other) && m.UVs.isEqualAt(corner, other) && m.Colors.isEqualAt(corner, other) {
			return link
		}
		link = vertices[link-1].previous
	}
	return 0
}

func (a Attribute[T]) gatherValues(vertices []vertex) Attribute[T] {
	if a.Values == nil {
		return a
	}
	values := make([]T, len(vertices))
	for i, source := range vertices {
		index := source.position
		if a.Indices != nil {
			index = a.Indices[source.corner]
		}
		values[i] = a.Values[index]
	}
	return Attribute[T]{Values: values}
}

// NewSequence returns the indices from 0 to count-1.
func NewSequence(count int) []uint32 {
	indices := make([]uint32, count)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// SelectOrigin returns the offset to subtract from one axis of all positions, given that of the first position. It is 0
// unless the coordinate is so large, as in a georeferenced scan, that float32 would lose the detail.
func SelectOrigin(coordinate float64) float64 {
	const minMagnitude, maxMagnitude = 1 << 14, 1e9
	if magnitude := math.Abs(coordinate); magnitude > minMagnitude && magnitude < maxMagnitude {
		return math.Round(coordinate)
	}
	return 0
}
