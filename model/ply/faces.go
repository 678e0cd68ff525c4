package ply

import (
	"cmp"
	"encoding/binary"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/internal/parallel"
	"glimpse/model/mesh"
)

// faceReader appends the triangles of each face record to the mesh.
type faceReader struct {
	*reader
	// Property indices, or -1 for a property that is absent or unused.
	indexList, uvList, textureNumber int
	color                            colorLayout

	polygon      []uint32
	triangulator mesh.Triangulator
}

func (r *reader) readFaces(e *element) error {
	f := &faceReader{reader: r, uvList: -1, textureNumber: -1}
	f.indexList = e.findProperty("vertex_indices", "vertex_index")
	if !r.hasVertices || f.indexList < 0 {
		return apperr.Invalid("the PLY's face element must follow the vertex element, and have a vertex_indices list")
	}
	if err := r.document.Session.Budget.Reserve(12 * e.count); err != nil {
		return err
	}
	r.mesh.Indices = make([]uint32, 0, 3*e.count)
	if r.copyTriangles(e) {
		return nil
	}

	if r.countTextures() > 0 {
		f.uvList = e.findProperty("texcoord")
	} else if r.mesh.Colors.Values == nil {
		f.color = newColorLayout(e)
	}
	if r.countTextures() > 1 {
		f.textureNumber = e.findProperty("texnumber")
	}
	if f.uvList >= 0 {
		r.mesh.UVs = mesh.Attribute[mgl32.Vec2]{}
	}
	return r.records.forEachRecord(e, 0, e.count, f.addFace)
}

// copyTriangles is the fast path for little-endian records that are all a count of 3 and three valid 32-bit indices.
// It reports whether it applies.
func (r *reader) copyTriangles(e *element) bool {
	const recordSize = 1 + 3*4
	data, list := r.records.scanner.Data[r.records.scanner.Offset:], e.properties[0]
	hasLayout := len(e.properties) == 1 && scalarSizes[list.lengthType] == 1 &&
		(list.valueType == int32Type || list.valueType == uint32Type)
	if r.records.isASCII || r.records.isSwapped || !hasLayout || len(data) < recordSize*e.count {
		return false
	}

	indices, vertexCount := r.mesh.Indices[:3*e.count], uint32(len(r.mesh.Positions))
	var hasFailed atomic.Bool
	parallel.For(e.count, recordsPerJob, func(start, end int) {
		for face := start; face < end; face++ {
			record, dst := (*[recordSize]byte)(data[recordSize*face:]), (*[3]uint32)(indices[3*face:])
			a, b := binary.LittleEndian.Uint32(record[1:]), binary.LittleEndian.Uint32(record[5:])
			c := binary.LittleEndian.Uint32(record[9:])
			if record[0] != 3 || max(a, b, c) >= vertexCount {
				hasFailed.Store(true)
				return
			}
			dst[0], dst[1], dst[2] = a, b, c
		}
	})
	if !hasFailed.Load() {
		r.mesh.Indices = indices
	}
	return !hasFailed.Load()
}

func (f *faceReader) addFace(int) error {
	f.polygon = f.polygon[:0]
	for _, index := range f.records.lists[f.indexList] {
		if !(index >= 0 && index < float64(len(f.mesh.Positions))) {
			return apperr.Invalid("index %.0f is out of range: there are %d vertices", index, len(f.mesh.Positions))
		}
		f.polygon = append(f.polygon, uint32(index))
	}
	if len(f.polygon) < 3 {
		f.document.Session.Warnings.Addf("skipped faces that have fewer than 3 vertices")
		return nil
	}
	if extraCount := len(f.polygon) - 3; extraCount > 0 {
		err := cmp.Or(
			f.document.CheckCounts(1, len(f.mesh.Indices)/3+1+extraCount),
			f.document.Session.Budget.Reserve(12*extraCount),
		)
		if err != nil {
			return err
		}
	}

	corners := f.triangulator.Triangulate(f.mesh.Positions, f.polygon)
	for _, corner := range corners {
		f.mesh.Indices = append(f.mesh.Indices, f.polygon[corner])
	}
	f.addFaceAttributes(corners)
	return nil
}

func (f *faceReader) addFaceAttributes(corners []int) {
	if f.uvList >= 0 {
		uvs, coordinates := &f.mesh.UVs, f.records.lists[f.uvList]
		for _, corner := range corners {
			var uv mgl32.Vec2
			if 2*corner+1 < len(coordinates) {
				uv = mgl32.Vec2{float32(coordinates[2*corner]), float32(1 - coordinates[2*corner+1])}
			}
			uvs.Indices = append(uvs.Indices, uint32(len(uvs.Values)))
			uvs.Values = append(uvs.Values, uv)
		}
	}
	if colors := &f.mesh.Colors; f.color.indices != nil {
		for range corners {
			colors.Indices = append(colors.Indices, uint32(len(colors.Values)))
		}
		colors.Values = append(colors.Values, f.color.decodeColor(f.records.scalars))
	}
	if f.textureNumber >= 0 {
		material := max(0, min(int32(f.records.scalars[f.textureNumber]), int32(f.countTextures()-1)))
		for range len(corners) / 3 {
			f.faceMaterials = append(f.faceMaterials, material)
		}
	}
}
