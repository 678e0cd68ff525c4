package mesh

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/importer"
	"glimpse/scene"
)

// Extractor creates primitives from subsets of the elements of one primitive, each with only the vertices it uses.
type Extractor struct {
	source     scene.Primitive
	budget     *importer.Budget
	newIndices []uint32 // by source vertex: 1 + its index in the primitive under construction, or 0
}

// NewExtractor returns an extractor for the vertices of source.
func NewExtractor(source scene.Primitive, budget *importer.Budget) *Extractor {
	return &Extractor{source: source, budget: budget}
}

// Extract returns the primitive for indices, which refer to the vertices of the source. It consumes indices.
func (e *Extractor) Extract(indices []uint32, material int) (scene.Primitive, error) {
	primitive := e.source
	primitive.Indices = indices
	primitive.Material = material
	if len(indices) == len(e.source.Indices) {
		return primitive, nil
	}

	if e.newIndices == nil {
		e.newIndices = make([]uint32, len(e.source.Positions))
	}
	var vertices []vertex
	for i, index := range indices {
		if e.newIndices[index] == 0 {
			vertices = append(vertices, vertex{position: index})
			e.newIndices[index] = uint32(len(vertices))
		}
		indices[i] = e.newIndices[index] - 1
	}
	for _, used := range vertices {
		e.newIndices[used.position] = 0
	}

	if err := e.budget.Reserve(maxVertexBytes * len(vertices)); err != nil {
		return scene.Primitive{}, err
	}
	primitive.Positions = gatherByPosition(primitive.Positions, vertices)
	primitive.Normals = gatherByPosition(primitive.Normals, vertices)
	primitive.Colors = gatherByPosition(primitive.Colors, vertices)
	if primitive.UVs != nil {
		primitive.UVs = [][]mgl32.Vec2{gatherByPosition(primitive.UVs[0], vertices)}
	}
	return primitive, nil
}

func gatherByPosition[T comparable](values []T, vertices []vertex) []T {
	return Attribute[T]{Values: values}.gatherValues(vertices).Values
}

// SplitByMaterial returns one primitive for each distinct value in materials, which has an element for each triangle
// of source.
func SplitByMaterial(source scene.Primitive, materials []int32, budget *importer.Budget) ([]scene.Primitive, error) {
	groups := map[int32][]uint32{}
	for start, end := 0, 0; start < len(materials); start = end {
		for end < len(materials) && materials[end] == materials[start] {
			end++
		}
		groups[materials[start]] = append(groups[materials[start]], source.Indices[3*start:3*end]...)
	}

	extractor := NewExtractor(source, budget)
	var primitives []scene.Primitive
	for _, material := range slices.Sorted(maps.Keys(groups)) {
		primitive, err := extractor.Extract(groups[material], int(material))
		if err != nil {
			return nil, err
		}
		primitives = append(primitives, primitive)
	}
	return primitives, nil
}
