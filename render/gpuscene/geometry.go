package gpuscene

import (
	"cmp"
	"maps"
	"slices"
	"unsafe"

	"glimpse/internal/apperr"
	"glimpse/render/gpu"
	"glimpse/scene"
)

// The element sizes of the views of a geometry buffer. A triangle's three indices are one 12-byte element.
const (
	vec2Bytes = 8
	vec3Bytes = 12
	vec4Bytes = 16

	// geometryAlignment is a multiple of every element size, so data at a multiple of it is aligned for every view.
	geometryAlignment = 48
	// maxGeometryBytes is the range of a view with 12-byte elements.
	maxGeometryBytes = vec3Bytes * gpu.MaxViewTexels
)

var errGeometryTooLarge = apperr.New(apperr.LimitExceeded,
	"the scene's vertices and indices take more than the device can address (%d bytes): "+
		"simplify or instance its meshes", maxGeometryBytes)

// geometry stores every vertex attribute and index list of a model in one buffer.
type geometry struct {
	buffer  *gpu.Buffer
	size    int              // in bytes
	uvSize  int              // in bytes; UVs are stored first because their view has the shortest range
	offsets map[sliceKey]int // in bytes
	quads   map[*scene.Primitive]*scene.Primitive
}

// sliceKey identifies the memory of a slice, so that primitives which share a slice also share its device copy.
type sliceKey struct {
	data *byte
	size int
}

func newSliceKey[T any](values []T) sliceKey {
	data := gpu.Bytes(values)
	return sliceKey{data: unsafe.SliceData(data), size: len(data)}
}

// getTriangles returns the triangles drawn for primitive: the primitive itself, or the quads of its points or lines.
func (g *geometry) getTriangles(primitive *scene.Primitive) *scene.Primitive {
	return cmp.Or(g.quads[primitive], primitive)
}

// layOut assigns a buffer offset to every slice of model.
func (g *geometry) layOut(model *scene.Model) error {
	primitives, err := g.triangulate(model)
	if err != nil {
		return err
	}

	g.offsets = map[sliceKey]int{}
	for _, primitive := range primitives {
		for _, uvs := range primitive.UVs {
			g.allocate(uvs, vec2Bytes)
		}
	}
	g.uvSize = g.size

	for _, primitive := range primitives {
		g.allocatePrimitive(primitive)
	}
	g.size = roundUp(g.size, geometryAlignment)
	return g.checkAddressable(0)
}

// triangulate returns the primitives of model, with points and lines expanded to quads.
func (g *geometry) triangulate(model *scene.Model) ([]*scene.Primitive, error) {
	g.quads = map[*scene.Primitive]*scene.Primitive{}
	var primitives []*scene.Primitive
	quadBytes := 0
	for _, mesh := range model.Meshes {
		for i := range mesh.Primitives {
			primitive := &mesh.Primitives[i]
			if primitive.Topology != scene.Triangles {
				quadBytes += estimateQuadBytes(primitive)
				if quadBytes > maxGeometryBytes {
					return nil, errGeometryTooLarge
				}
				g.quads[primitive] = expandToQuads(primitive)
			}
			primitives = append(primitives, g.getTriangles(primitive))
		}
	}
	return primitives, nil
}

// allocatePrimitive allocates every slice of primitive except its UVs.
func (g *geometry) allocatePrimitive(primitive *scene.Primitive) {
	g.allocate(primitive.Indices, vec3Bytes)
	g.allocate(primitive.Positions, vec3Bytes)
	g.allocate(primitive.Normals, vec3Bytes)
	g.allocate(primitive.Tangents, vec4Bytes)
	g.allocate(primitive.Colors, vec4Bytes)
	for _, influences := range primitive.Influences {
		g.allocate(influences.Joints, vec4Bytes)
		g.allocate(influences.Weights, vec4Bytes)
	}
	for _, target := range primitive.Targets {
		g.allocate(target.Positions, vec3Bytes)
		g.allocate(target.Normals, vec3Bytes)
		g.allocate(target.Tangents, vec3Bytes)
	}
}

// allocate assigns values an offset that is a multiple of alignment, unless it is empty or already has one.
func (g *geometry) allocate[T any](values []T, alignment int) {
	key := newSliceKey(values)
	if _, ok := g.offsets[key]; ok || len(values) == 0 {
		return
	}
	offset := roundUp(g.size, alignment)
	g.offsets[key] = offset
	g.size = offset + key.size
}

// checkAddressable returns an error if the geometry, stored at byteOffset, extends past the range of a view.
func (g *geometry) checkAddressable(byteOffset int) error {
	uvsOutOfRange := g.uvSize > 0 && byteOffset+g.uvSize > vec2Bytes*gpu.MaxViewTexels
	if uvsOutOfRange || byteOffset+g.size > maxGeometryBytes {
		return errGeometryTooLarge
	}
	return nil
}

// upload copies the slices to a new buffer from arena. Small slices are batched, because on a GPU each write costs a
// dispatch.
func (g *geometry) upload(arena *gpu.Arena) {
	const (
		maxBatchedSliceBytes = 32 << 10
		maxBatchBytes        = 1 << 20
	)
	keys := slices.SortedFunc(maps.Keys(g.offsets), func(a, b sliceKey) int {
		return cmp.Compare(g.offsets[a], g.offsets[b])
	})

	buffer := arena.Buffer(g.size)
	var batch []byte
	batchOffset := 0
	for _, key := range keys {
		data := unsafe.Slice(key.data, key.size)
		offset := g.offsets[key]
		isLarge := key.size > maxBatchedSliceBytes
		if len(batch) == 0 || isLarge || len(batch) > maxBatchBytes {
			buffer.Write(batchOffset, batch)
			batch = batch[:0]
			batchOffset = offset
		}
		if isLarge {
			buffer.Write(offset, data)
			continue
		}

		padding := offset - batchOffset - len(batch)
		batch = append(batch, make([]byte, padding)...)
		batch = append(batch, data...)
	}
	buffer.Write(batchOffset, batch)
	g.buffer = buffer
}
