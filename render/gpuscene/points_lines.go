package gpuscene

import "glimpse/scene"

const (
	verticesPerQuad = 4
	indicesPerQuad  = 6
)

// countElements returns the number of points or lines in primitive. The value of a topology is its vertex count.
func countElements(primitive *scene.Primitive) int {
	return len(primitive.Indices) / int(primitive.Topology)
}

// estimateQuadBytes returns an upper bound on the memory that expandToQuads allocates for its result.
func estimateQuadBytes(primitive *scene.Primitive) int {
	optionalCount := min(len(primitive.Normals), 1) + min(len(primitive.Tangents), 1) + min(len(primitive.Colors), 1)
	vertexBytes := vec3Bytes +
		vec4Bytes*optionalCount +
		vec2Bytes*len(primitive.UVs) +
		2*vec4Bytes*len(primitive.Influences) +
		3*vec3Bytes*len(primitive.Targets)
	return countElements(primitive) * (verticesPerQuad*vertexBytes + 2*vec3Bytes)
}

// expandToQuads converts each point or line to a quad with two coincident vertices at each end.
// shaders/scene/screen_triangle.glsl separates them in screen space.
func expandToQuads(primitive *scene.Primitive) *scene.Primitive {
	stride := int(primitive.Topology)
	quadCount := countElements(primitive)
	sourceVertices := make([]uint32, 0, verticesPerQuad*quadCount)
	indices := make([]uint32, 0, indicesPerQuad*quadCount)
	for i := range quadCount {
		start := primitive.Indices[i*stride]
		end := primitive.Indices[(i+1)*stride-1]
		first := uint32(verticesPerQuad * i)
		sourceVertices = append(sourceVertices, start, start, end, end)
		indices = append(indices, first, first+1, first+2, first+1, first+3, first+2)
	}

	quads := &scene.Primitive{
		Topology:  primitive.Topology,
		Indices:   indices,
		Positions: gatherVertices(primitive.Positions, sourceVertices),
		Normals:   gatherVertices(primitive.Normals, sourceVertices),
		Tangents:  gatherVertices(primitive.Tangents, sourceVertices),
		Colors:    gatherVertices(primitive.Colors, sourceVertices),
	}
	for _, uvs := range primitive.UVs {
		quads.UVs = append(quads.UVs, gatherVertices(uvs, sourceVertices))
	}
	for _, influences := range primitive.Influences {
		quads.Influences = append(quads.Influences, scene.Influences{
			Joints:  gatherVertices(influences.Joints, sourceVertices),
			Weights: gatherVertices(influences.Weights, sourceVertices),
		})
	}
	for _, target := range primitive.Targets {
		quads.Targets = append(quads.Targets, scene.Target{
			Positions: gatherVertices(target.Positions, sourceVertices),
			Normals:   gatherVertices(target.Normals, sourceVertices),
			Tangents:  gatherVertices(target.Tangents, sourceVertices),
		})
	}
	return quads
}

// gatherVertices returns the elements of attribute at indices, or nil if attribute is nil.
func gatherVertices[T any](attribute []T, indices []uint32) []T {
	if attribute == nil {
		return nil
	}
	gathered := make([]T, len(indices))
	for i, index := range indices {
		gathered[i] = attribute[index]
	}
	return gathered
}
