package gpuscene

import (
	"github.com/go-gl/mathgl/mgl32"

	"glimpse/scene"
)

// This file declares the table layouts and flags that Go and GLSL share. tools/genglsl generates
// shaders/scene/records.glsl from ShaderConstants and ShaderRecords.

// ShaderConstants maps GLSL names to their values, which are of type int or uint32.
var ShaderConstants = map[string]any{
	"CLUSTER_SIZE":                 ClusterSize,
	"CHUNK_SIZE":                   chunkSize,
	"INVALID_OFFSET":               invalidOffset,
	"TRANSFORM_ROWS":               transformRows,
	"TRIANGLE_COUNT_MASK":          triangleCountMask,
	"DOUBLE_SIDED":                 doubleSidedFlag,
	"POINT_OR_LINE":                pointOrLineFlag,
	"HAS_VERTEX_NORMALS":           vertexNormalsFlag,
	"INVERTED_SHELL":               invertedShellFlag,
	"MATERIAL_UNLIT":               unlitFlag,
	"MATERIAL_BLENDED":             blendedFlag,
	"MATERIAL_SPECULAR_GLOSSINESS": specularGlossinessFlag,
	"TEXTURE_CLAMP_S":              clampSFlag,
	"TEXTURE_MIRROR_S":             mirrorSFlag,
	"TEXTURE_CLAMP_T":              clampTFlag,
	"TEXTURE_MIRROR_T":             mirrorTFlag,
	"TEXTURE_NEAREST":              nearestFlag,
	"TEXTURE_MIN_NEAREST":          minNearestFlag,
	"TEXTURE_NEAREST_LEVEL":        nearestLevelFlag,
	"TEXTURE_SRGB":                 srgbFlag,
	"TEXTURE_MAX_LEVEL_SHIFT":      maxLevelShift,
}

// ShaderRecords holds a value of each struct that shaders load from a table.
var ShaderRecords = []any{
	clusterRecord{},
	drawRecord{},
	materialRecord{},
	textureRecord{},
	mipLevelRecord{},
	chunkRecord{},
	mipmapJobRecord{},
	deformJobRecord{},
	morphTargetRecord{},
	influenceRecord{},
}

const (
	// ClusterSize is the maximum triangle count of a cluster, the unit in which triangles are listed and numbered.
	ClusterSize = 32
	// chunkSize is the work group size of the shaders that process a list of chunks.
	chunkSize = 64
	// invalidOffset is the offset of a missing vertex attribute.
	invalidOffset = -1
	// transformRows is the number of rows of an affine transform in the pose table.
	transformRows = 3
	// maxUVSets is the maximum number of distinct UV sets that the textures of one material read.
	maxUVSets = 4
)

// The bits of clusterRecord.countAndFlags.
const (
	triangleCountMask uint32 = 0xff
	doubleSidedFlag   uint32 = 1 << 8
	pointOrLineFlag   uint32 = 1 << 9
	vertexNormalsFlag uint32 = 1 << 10
	invertedShellFlag uint32 = 1 << 11 // see scene.InvertedShells
)

// clusterRecord describes consecutive triangles of one draw.
type clusterRecord struct {
	draw          int32
	firstTriangle int32 // offset in the index view
	positions     int32 // offset of the posed positions in the vec3 view
	countAndFlags uint32
}

// drawRecord holds the offsets of a draw's vertex attributes, each in the view of its own element type.
type drawRecord struct {
	normals       int32
	tangents      int32
	colors        int32
	restPositions int32            // before morphing and skinning
	uvSets        [maxUVSets]int32 // indexed by textureRecord.uvSet
	material      int32            // row of the materialRecord
	object        int32            // index into scene.Layout.Objects
	firstUVSet    int32            // UV set 0 of the primitive, whether or not the material reads it
	_             int32
}

// The bits of materialRecord.flags.
const (
	unlitFlag uint32 = 1 << iota
	blendedFlag
	specularGlossinessFlag
)

// materialRecord is the header of a material. The rows of its parameters follow it.
type materialRecord struct {
	firstTexture int32 // row of the first textureRecord
	textureCount int32
	flags        uint32
	slots        SlotMask // the slots that have a texture
}

// The bits of textureRecord.flags.
const (
	clampSFlag uint32 = 1 << iota
	mirrorSFlag
	clampTFlag
	mirrorTFlag
	nearestFlag
	srgbFlag
	minNearestFlag
	nearestLevelFlag

	// maxLevelShift is the bit position of the index of the coarsest mip level that the texture may read.
	maxLevelShift = 8
)

// The flags of each wrap mode.
var (
	wrapSFlags = [...]uint32{scene.Clamp: clampSFlag, scene.Mirror: mirrorSFlag}
	wrapTFlags = [...]uint32{scene.Clamp: clampTFlag, scene.Mirror: mirrorTFlag}
)

// textureRecord describes one texture of a material. Slots with identical textures share a record.
type textureRecord struct {
	firstLevel int32 // row of the mipLevelRecord of level 0
	slots      SlotMask
	packedSize uint32 // width | height << 16
	flags      uint32
	transformU mgl32.Vec3 // first row of the UV transform
	uvSet      int32
	transformV mgl32.Vec3 // second row of the UV transform
}

// mipLevelRecord locates one level of an image in the texel buffer.
type mipLevelRecord struct {
	firstTexel int32
	size       [2]int32
}

// chunkRecord is the input of one work group.
type chunkRecord struct {
	job       int32 // row of the job record
	firstItem int32
}

// mipmapJobRecord describes the downsampling of one mip level to another.
type mipmapJobRecord struct {
	source       int32 // first texel
	sourceSize   [2]int32
	flags        uint32
	target       int32 // first texel
	targetSize   [2]int32
	intermediate int32 // first texel of the level before the target
}

// deformJobRecord describes the morphing and skinning of one draw. Its morphTargetRecords follow it, and then its
// influenceRecords.
type deformJobRecord struct {
	sourcePositions, sourceNormals, sourceTangents int32
	vertexCount                                    int32
	outputPositions, outputNormals, outputTangents int32
	firstMorphWeight                               int32 // row in the pose table
	morphTargetCount                               int32
	influenceCount                                 int32
	firstJoint                                     int32 // row in the pose table
}

// morphTargetRecord holds the offsets of the displacements of a morph target.
type morphTargetRecord struct {
	positions, normals, tangents int32
}

// influenceRecord holds the offsets of a set of four joint indices and weights per vertex.
type influenceRecord struct {
	joints, weights int32
}
