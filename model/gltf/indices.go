package gltf

import (
	"glimpse/model/importer"
	"glimpse/scene"
)

// indexList holds the indices of a point, line or triangle list.
type indexList struct {
	topology scene.Topology
	indices  []uint32
	maxIndex uint32
}

type indexCacheKey struct {
	mode        jsonInt
	accessor    int // scene.None for a non-indexed primitive
	vertexCount int // set only for a non-indexed primitive
}

func (p *primitiveDef) getMode() jsonInt { return valueOr(p.Mode, modeTriangles) }

// getIndexList returns the indices of primitive in a list that all callers share.
func (r *reader) getIndexList(primitive *primitiveDef, vertexCount int) (indexList, error) {
	key := indexCacheKey{mode: primitive.getMode(), accessor: toSceneIndex(primitive.Indices)}
	if primitive.Indices == nil {
		key.vertexCount = vertexCount
	}
	return r.indexCache.getOrCompute(key, func() (indexList, error) {
		stored, err := r.readStoredIndices(primitive.Indices, vertexCount)
		if err != nil {
			return indexList{}, err
		}
		return convertToList(key.mode, stored, r.session.Budget)
	})
}

// readStoredIndices returns the values of accessor, or 0 to vertexCount-1 if it is nil.
func (r *reader) readStoredIndices(accessor *jsonInt, vertexCount int) ([]uint32, error) {
	if accessor != nil {
		return r.readAccessor[uint32](*accessor, scalarFormat)
	}

	if err := r.session.Budget.Reserve(decodedComponentSize * vertexCount); err != nil {
		return nil, err
	}
	indices := make([]uint32, vertexCount)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices, nil
}

// getListLayout returns the topology and the length of the list that convertToList makes from storedCount indices.
func getListLayout(mode jsonInt, storedCount int) (topology scene.Topology, indexCount int) {
	switch {
	case mode == modePoints:
		return scene.Points, storedCount
	case storedCount < 2:
		return scene.Lines, 0
	case mode == modeLines:
		return scene.Lines, storedCount - storedCount%2
	case mode == modeLineLoop:
		return scene.Lines, 2 * storedCount
	case mode == modeLineStrip:
		return scene.Lines, 2 * (storedCount - 1)
	case mode == modeTriangles:
		return scene.Triangles, storedCount - storedCount%3
	default:
		return scene.Triangles, 3 * (storedCount - 2)
	}
}

// convertToList expands strips, fans and loops to lists, and drops an incomplete last line or triangle.
func convertToList(mode jsonInt, stored []uint32, budget *importer.Budget) (indexList, error) {
	topology, indexCount := getListLayout(mode, len(stored))
	if mode == modePoints || mode == modeLines || mode == modeTriangles {
		indices := stored[:indexCount]
		return indexList{topology: topology, indices: indices, maxIndex: importer.FindMaxIndex(indices)}, nil
	}

	if err := budget.Reserve(decodedComponentSize * indexCount); err != nil {
		return indexList{}, err
	}
	indices := make([]uint32, 0, indexCount)
	for i := range indexCount / int(topology) {
		switch mode {
		case modeTriangleStrip: // odd triangles swap two vertices to keep the winding order
			indices = append(indices, stored[i], stored[i+1+i%2], stored[i+2-i%2])
		case modeTriangleFan:
			indices = append(indices, stored[i+1], stored[i+2], stored[0])
		default:
			indices = append(indices, stored[i], stored[(i+1)%len(stored)])
		}
	}
	return indexList{topology: topology, indices: indices, maxIndex: importer.FindMaxIndex(stored)}, nil
}
