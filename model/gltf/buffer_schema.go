package gltf

import "cmp"

type accessorDef struct {
	viewOffset
	ComponentType jsonInt         `json:"componentType"`
	Normalized    bool            `json:"normalized,omitzero"`
	Count         jsonInt         `json:"count"`
	Type          string          `json:"type"`
	Min           writeOnlyFloats `json:"min,omitzero"`
	Max           writeOnlyFloats `json:"max,omitzero"`
	Sparse        *sparseDef      `json:"sparse,omitzero"`
}

type sparseDef struct {
	Count   jsonInt `json:"count"`
	Indices struct {
		viewOffset
		ComponentType jsonInt `json:"componentType"`
	} `json:"indices"`
	Values viewOffset `json:"values"`
}

// viewOffset locates the data of an accessor.
type viewOffset struct {
	BufferView *jsonInt `json:"bufferView,omitzero"`
	ByteOffset jsonInt  `json:"byteOffset,omitzero"`
}

type bufferViewDef struct {
	bufferRange
	Extensions struct {
		MeshoptEXT *meshoptDef `json:"EXT_meshopt_compression,omitzero"`
		MeshoptKHR *meshoptDef `json:"KHR_meshopt_compression,omitzero"`
	} `json:"extensions,omitzero"`
}

// getCompression returns nil if the buffer view is not compressed.
func (d *bufferViewDef) getCompression() *meshoptDef {
	return cmp.Or(d.Extensions.MeshoptKHR, d.Extensions.MeshoptEXT)
}

type meshoptDef struct {
	bufferRange
	Count  jsonInt `json:"count"`
	Mode   string  `json:"mode"`
	Filter string  `json:"filter"`
}

// bufferRange locates the data of a buffer view.
type bufferRange struct {
	Buffer     jsonInt `json:"buffer"`
	ByteOffset jsonInt `json:"byteOffset,omitzero"`
	ByteLength jsonInt `json:"byteLength"`
	ByteStride jsonInt `json:"byteStride,omitzero"`
}

type bufferDef struct {
	URI        string  `json:"uri,omitzero"`
	ByteLength jsonInt `json:"byteLength"`
}
