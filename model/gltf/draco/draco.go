// Package draco decodes the meshes of KHR_draco_mesh_compression with libdraco.
package draco

// #cgo pkg-config: draco
// #cgo CXXFLAGS: -std=c++17
// #include "glue.h"
import "C"

import (
	"unsafe"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

// Approximate sizes in bytes of the decoder's connectivity tables.
const (
	tableBytesPerTriangle = 64
	tableBytesPerVertex   = 16
)

// maxComponentCount is that of the largest vertex attribute in glTF.
const maxComponentCount = 4

// componentTypes maps draco::DataType to glTF's accessor.componentType.
var componentTypes = map[C.int]int{
	1: 5120, // int8
	2: 5121, // uint8
	3: 5122, // int16
	4: 5123, // uint16
	6: 5125, // uint32
	9: 5126, // float32
}

// Mesh is a decoded mesh. It occupies C memory until Close.
type Mesh struct {
	VertexCount   int
	TriangleCount int
	handle        unsafe.Pointer
}

// Attribute holds one tightly packed element for each vertex.
type Attribute struct {
	ComponentType  int // a glTF accessor.componentType
	ComponentCount int
	Data           []byte
}

// Decode decodes a mesh. It checks the counts that data declares against lim before it allocates memory for them.
func Decode(data []byte, lim limits.Limits) (*Mesh, error) {
	src, srcSize := unsafe.Pointer(unsafe.SliceData(data)), C.size_t(len(data))
	var counts C.draco_counts
	if C.draco_read_header(src, srcSize, &counts) == 0 {
		return nil, apperr.Invalid("the data is not a Draco 2.2 triangle mesh")
	}

	triangleCount := int64(counts.triangle_count)
	err := limits.Check("max-triangles", "triangles in the Draco mesh", triangleCount, lim.MaxTriangles)
	if err != nil {
		return nil, err
	}
	tableBytes := tableBytesPerTriangle*triangleCount + tableBytesPerVertex*int64(counts.vertex_count)
	if err := checkMemory(tableBytes, lim); err != nil {
		return nil, err
	}

	var message [C.DRACO_MESSAGE_SIZE]C.char
	handle := C.draco_decode(src, srcSize, C.int64_t(lim.MaxUnpacked-tableBytes), &counts, &message[0])
	if handle == nil {
		if err := checkMemory(tableBytes+int64(counts.attribute_bytes), lim); err != nil {
			return nil, err
		}
		return nil, apperr.Invalid("the Draco data is damaged: %s", C.GoString(&message[0]))
	}
	return &Mesh{VertexCount: int(counts.vertex_count), TriangleCount: int(counts.triangle_count), handle: handle}, nil
}

func checkMemory(byteCount int64, lim limits.Limits) error {
	return limits.Check("max-unpacked", "bytes to decode the Draco mesh", byteCount, lim.MaxUnpacked)
}

// Close frees the mesh.
func (m *Mesh) Close() { C.draco_free(m.handle) }

// ReadIndices returns three vertex indices for each triangle.
func (m *Mesh) ReadIndices() []uint32 {
	indices := make([]uint32, 3*m.TriangleCount)
	C.draco_copy_indices(m.handle, (*C.uint32_t)(unsafe.SliceData(indices)))
	return indices
}

// ReadAttribute returns the attribute with the given unique ID.
func (m *Mesh) ReadAttribute(id int) (Attribute, error) {
	var layout C.draco_layout
	if C.draco_get_attribute_layout(m.handle, C.uint32_t(id), &layout) == 0 {
		return Attribute{}, apperr.Invalid("the Draco mesh has no attribute %d", id)
	}
	componentType, ok := componentTypes[layout.data_type]
	if !ok || layout.component_count > maxComponentCount {
		return Attribute{}, apperr.Invalid("Draco attribute %d has a type that glTF does not support", id)
	}

	data := make([]byte, m.VertexCount*int(layout.stride))
	C.draco_copy_attribute(m.handle, C.uint32_t(id), (*C.uint8_t)(unsafe.SliceData(data)))
	return Attribute{ComponentType: componentType, ComponentCount: int(layout.component_count), Data: data}, nil
}
