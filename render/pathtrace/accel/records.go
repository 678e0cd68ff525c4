package accel

import "github.com/go-gl/mathgl/mgl32"

// This file declares the layouts that Go and GLSL share. tools/genglsl generates shaders/pathtrace/records.glsl from
// ShaderConstants and ShaderRecords.

// ShaderConstants maps GLSL names to their values.
var ShaderConstants = map[string]any{
	"LEAF_SIZE_BITS":           leafSizeBits,
	"MAX_TREE_DEPTH":           maxTreeDepth,
	"TRIANGLE_SINGLE_SIDED":    singleSidedFlag,
	"TRIANGLE_IS_CAMERA_ONLY":  cameraOnlyFlag,
	"TRIANGLE_HAS_ALPHA":       alphaFlag,
	"TRIANGLE_IS_MIRRORED":     mirroredFlag,
	"TRIANGLE_IS_TRANSMISSIVE": transmissiveFlag,
	"TRIANGLE_IS_SHELL":        invertedShellFlag,
}

// ShaderRecords holds a value of each struct that shaders load from a table.
var ShaderRecords = []any{nodeRecord{}, triangleRecord{}, instanceRecord{}, emitterRecord{}}

const (
	leafSizeBits     = 2
	maxLeafTriangles = 1 << leafSizeBits
)

// The flags of a triangle or an instance.
const (
	singleSidedFlag uint32 = 1 << iota
	alphaFlag
	transmissiveFlag
	mirroredFlag      // the front face is clockwise
	cameraOnlyFlag    // a sky sphere, which must not block the environment's light
	invertedShellFlag // see scene.InvertedShells
)

// reference is the index of an inner node, or if negative the complement of a leaf's first item and size.
type reference int32

func newLeafReference(first, count int) reference {
	return ^reference(first<<leafSizeBits | (count - 1))
}

func (r reference) isLeaf() bool { return r < 0 }

func (r reference) getLeafRange() (first, count int) {
	return int(^r >> leafSizeBits), int(^r&(maxLeafTriangles-1)) + 1
}

// offset returns r for a tree whose nodes and items start at the given indices of their tables.
func (r reference) offset(firstNode, firstItem int) int32 {
	if !r.isLeaf() {
		return int32(r) + int32(firstNode)
	}
	first, count := r.getLeafRange()
	return int32(newLeafReference(firstItem+first, count))
}

// nodeRecord is an inner node with the boxes of both children, so that one visit orders them.
type nodeRecord struct {
	leftMin  mgl32.Vec3
	left     int32
	leftMax  mgl32.Vec3
	right    int32
	rightMin mgl32.Vec3
	_        int32
	rightMax mgl32.Vec3
	_        int32
}

// triangleRecord is a triangle in the space of its mesh.
type triangleRecord struct {
	origin mgl32.Vec3
	id     uint32 // relative to instanceRecord.firstID
	edge1  mgl32.Vec3
	flags  uint32
	edge2  mgl32.Vec3
	_      int32
}

// instanceRecord places a mesh in the scene. The first three fields are the rows of the scene-to-mesh transform.
type instanceRecord struct {
	toMeshX, toMeshY, toMeshZ mgl32.Vec4

	root    int32
	firstID uint32
	flags   uint32 // combined with those of each triangle
	_       int32
}

// emitterRecord is an emissive triangle.
type emitterRecord struct {
	cumulativeProbability float32
	id                    uint32
	_                     [2]int32
}
