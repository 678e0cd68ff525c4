package scene

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
)

// primitiveCache holds the acceleration structures of a primitive. Each is built on first use.
type primitiveCache struct {
	usedVertices      func() []uint32 // the vertices that the indices refer to; nil means all
	pointBVH          func() *pointBVH
	triangleBVH       func() bvh
	deformationBounds func() *deformationBounds
	trimmed           func() *trimmedPrimitive
}

func (m *Model) getPrimitiveCache(primitive *Primitive) *primitiveCache {
	cache, ok := m.primitiveCaches.Load(primitive)
	if !ok {
		cache, _ = m.primitiveCaches.LoadOrStore(primitive, newPrimitiveCache(primitive))
	}
	return cache.(*primitiveCache)
}

func newPrimitiveCache(primitive *Primitive) *primitiveCache {
	usedVertices := sync.OnceValue(primitive.findUsedVertices)
	cache := &primitiveCache{
		usedVertices: usedVertices,
		pointBVH: sync.OnceValue(func() *pointBVH {
			return newPointBVH(gatherVertices(primitive.Positions, usedVertices()))
		}),
		triangleBVH: sync.OnceValue(func() bvh {
			return buildTriangleBVH(primitive.Indices, primitive.position)
		}),
		deformationBounds: sync.OnceValue(func() *deformationBounds {
			return newDeformationBounds(primitive, usedVertices())
		}),
	}
	cache.trimmed = sync.OnceValue(func() *trimmedPrimitive {
		if isDeformable := len(primitive.Influences) > 0 || len(primitive.Targets) > 0; isDeformable {
			return nil
		}
		return trimPrimitive(primitive, cache.pointBVH().tree.rootBounds())
	})
	return cache
}

func (p *Primitive) position(vertex uint32) mgl64.Vec3 {
	return toFloat64(p.Positions[vertex])
}

// findUsedVertices returns the vertices that the indices refer to, possibly with duplicates. It returns nil if all
// vertices are used.
func (p *Primitive) findUsedVertices() []uint32 {
	// A primitive that uses a small part of a shared accessor must not cost a pass over the whole accessor.
	if len(p.Indices) < len(p.Positions) {
		return p.Indices
	}

	mask := buildVertexMask(p.Indices, len(p.Positions))
	if bytes.IndexByte(mask, 0) < 0 {
		return nil
	}
	var used []uint32
	for vertex, flag := range mask {
		if flag != 0 {
			used = append(used, uint32(vertex))
		}
	}
	return used
}

// buildVertexMask returns one byte per vertex, which is 1 if indices contains the vertex and 0 otherwise.
func buildVertexMask(indices []uint32, vertexCount int) []byte {
	const (
		minIndicesPerTask = 1 << 18
		maxTaskCount      = 6 // each task allocates a whole mask
		wordSize          = 8
	)
	indicesPerTask := max(minIndicesPerTask, len(indices)/maxTaskCount+1)
	taskMasks := make([][]byte, countChunks(len(indices), indicesPerTask))
	parallel.For(len(indices), indicesPerTask, func(start, end int) {
		mask := make([]byte, wordSize*countChunks(vertexCount, wordSize))
		for _, vertex := range indices[start:end] {
			mask[vertex] = 1
		}
		taskMasks[start/indicesPerTask] = mask
	})

	merged := taskMasks[0]
	for _, mask := range taskMasks[1:] {
		for offset := 0; offset < len(merged); offset += wordSize {
			word := binary.NativeEndian.Uint64(merged[offset:]) | binary.NativeEndian.Uint64(mask[offset:])
			binary.NativeEndian.PutUint64(merged[offset:], word)
		}
	}
	return merged[:vertexCount]
}

// gatherVertices returns the elements of attribute at the given vertices, or attribute itself if vertices is nil.
func gatherVertices[T any](attribute []T, vertices []uint32) []T {
	if vertices == nil {
		return attribute
	}
	gathered := make([]T, len(vertices))
	for i, vertex := range vertices {
		gathered[i] = attribute[vertex]
	}
	return gathered
}
