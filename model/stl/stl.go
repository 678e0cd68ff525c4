// Package stl imports binary and ASCII STL files.
package stl

import (
	"bytes"
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
)

// Importer implements model.Importer for .stl files.
type Importer struct{}

// Format returns format.STL.
func (Importer) Format() *format.Format { return format.STL }

// Parse returns a document without images, so all the work is in its DecodeGeometry. The stored facet normals are
// ignored, because many exporters write zeros.
func (Importer) Parse(_ context.Context, data []byte, session *importer.Session) (importer.Document, error) {
	document := mesh.NewDocument(session)
	document.OnDecode = func(ctx context.Context) error {
		// The triangle count of a binary file contains a zero byte, which text does not.
		if format.HasBinarySTLSize(data) || bytes.IndexByte(data[:min(len(data), format.STLHeaderSize)], 0) >= 0 {
			return decodeBinary(data, document)
		}
		return decodeASCII(ctx, data, document)
	}
	return document, nil
}

// bytesPerTriangle is the memory of a triangle's indices and of its share of the positions of a closed surface.
const bytesPerTriangle = 12 + 6

// addSolid adds the triangles of w, whose colors may be absent, to document.
func addSolid(document *mesh.Document, name string, w *welder, colors mesh.Attribute[mgl32.Vec4]) error {
	solid := mesh.Mesh{Positions: w.positions, Indices: w.indices, Colors: colors}
	primitive, err := solid.ToPrimitive(document.Session)
	if err != nil {
		return err
	}
	if len(document.Model().Materials) == 0 {
		document.AddMaterial(mesh.NewDefaultMaterial(colors.Values != nil))
	}
	document.AddObject(name, primitive)
	return nil
}
