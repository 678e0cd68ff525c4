package obj

import (
	"math"

	"glimpse/internal/apperr"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/scene"
)

// noNormal marks a corner that needs a generated normal.
const noNormal = math.MaxUint32

// elementReader reads the "f", "l" and "p" statements of one chunk.
type elementReader struct {
	*reader
	chunk *chunk
	next  counts // of the file's preceding statements

	// The indices of the current statement's corners.
	positions, uvs, normals []uint32
	triangulator            mesh.Triangulator
}

func (r *reader) readElements(c *chunk) error {
	if c.counts.indices == (indexCounts{}) {
		return nil
	}
	e := &elementReader{reader: r, chunk: c, next: c.first}
	return r.forEachStatement(c, e.readStatement)
}

func (e *elementReader) readStatement(keyword []byte, arguments *text.Scanner) error {
	var addElement func()
	switch string(keyword) {
	case "v":
		e.next.positions++
	case "vt":
		e.next.uvs++
	case "vn":
		e.next.normals++
	case "f":
		addElement = e.addFace
	case "l":
		addElement = e.addPolyline
	case "p":
		addElement = e.addPoints
	}
	if addElement == nil {
		return nil
	}

	e.positions, e.uvs, e.normals = e.positions[:0], e.uvs[:0], e.normals[:0]
	for arguments.SkipSpace() && arguments.Data[arguments.Offset] != '#' {
		if err := e.readCorner(arguments); err != nil {
			return err
		}
	}
	addElement()
	return nil
}

// readCorner reads "v", "v/vt", "v//vn" or "v/vt/vn". A UV or a normal that does not exist counts as absent, because
// exporters write the same index three times even if they omit the attribute.
func (e *elementReader) readCorner(arguments *text.Scanner) error {
	start := arguments.Offset
	position, isValid := arguments.ReadInteger()
	var uv, normal int
	if skipSlash(arguments) {
		uv, _ = arguments.ReadInteger()
		if skipSlash(arguments) {
			normal, _ = arguments.ReadInteger()
		}
	}
	if rest := arguments.Data[arguments.Offset:]; !isValid || len(rest) > 0 && rest[0] > ' ' && rest[0] != '#' {
		arguments.Offset = start
		return apperr.Invalid("%.40q is not a vertex reference", arguments.ReadField())
	}

	positionIndex := resolveIndex(position, e.next.positions, e.total.positions, math.MaxUint32)
	if positionIndex == math.MaxUint32 {
		return apperr.Invalid("index %d is out of range: there are %d vertices, numbered from 1",
			position, e.total.positions)
	}
	e.positions = append(e.positions, positionIndex)
	e.uvs = append(e.uvs, resolveIndex(uv, e.next.uvs, e.total.uvs, uint32(e.total.uvs)))
	e.normals = append(e.normals, resolveIndex(normal, e.next.normals, e.total.normals, noNormal))
	return nil
}

func skipSlash(scanner *text.Scanner) bool {
	if scanner.Offset < len(scanner.Data) && scanner.Data[scanner.Offset] == '/' {
		scanner.Offset++
		return true
	}
	return false
}

// resolveIndex converts an index that counts from 1, or back from precedingCount if it is negative. It returns fallback
// if the result is not below totalCount.
func resolveIndex(written, precedingCount, totalCount int, fallback uint32) uint32 {
	index := written - 1
	if written < 0 {
		index = precedingCount + written
	}
	if uint(index) >= uint(totalCount) {
		return fallback
	}
	return uint32(index)
}

func (e *elementReader) addFace() {
	if len(e.positions) < 3 {
		e.document.Session.Warnings.Addf("skipped faces that have fewer than 3 vertices")
		return
	}
	m, offset := &e.mesh, e.next.indices[scene.Triangles]
	for _, corner := range e.triangulator.Triangulate(m.Positions, e.positions) {
		m.Indices[offset] = e.positions[corner]
		if m.UVs.Indices != nil {
			m.UVs.Indices[offset] = e.uvs[corner]
		}
		if m.Normals.Indices != nil {
			m.Normals.Indices[offset] = e.normals[corner]
			if e.normals[corner] == noNormal {
				e.chunk.lacksNormals = true
			}
		}
		offset++
	}
	e.next.indices[scene.Triangles] = offset
}

func (e *elementReader) addPolyline() {
	for i := 1; i < len(e.positions); i++ {
		e.next.indices[scene.Lines] += copy(e.lineIndices[e.next.indices[scene.Lines]:], e.positions[i-1:i+1])
	}
}

func (e *elementReader) addPoints() {
	e.next.indices[scene.Points] += copy(e.pointIndices[e.next.indices[scene.Points]:], e.positions)
}
