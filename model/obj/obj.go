// Package obj imports Wavefront OBJ files and their MTL material libraries.
//
// The file is split into chunks of whole lines, which are read in parallel in three passes. The first counts the
// statements, which gives each chunk its offsets in the arrays of the whole file. The second reads the vertices. The
// third reads the faces, whose triangulation needs the positions.
package obj

import (
	"bytes"
	"context"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/scene"
)

// Importer implements model.Importer for .obj files.
type Importer struct{}

// Format returns format.OBJ.
func (Importer) Format() *format.Format { return format.OBJ }

// reader converts one file.
type reader struct {
	document *mesh.Document
	original []byte // for line numbers
	data     []byte // the same length as original; see normalizeLines
	chunks   []chunk
	total    counts

	parts           []part
	materialIndices map[string]int // by name, for the materials that the libraries define

	mesh        mesh.Mesh
	origin      mgl64.Vec3 // subtracted from the positions, to keep the precision of georeferenced ones
	lineIndices []uint32
	// pointIndices holds the positions of the "p" statements.
	pointIndices []uint32
}

// Parse counts the statements, checks the limits and reads the material libraries.
func (Importer) Parse(ctx context.Context, data []byte, session *importer.Session) (importer.Document, error) {
	data = text.TrimBOM(data)
	r := &reader{document: mesh.NewDocument(session), original: data, data: normalizeLines(data)}
	r.document.OnDecode = r.decodeGeometry

	r.chunks = splitChunks(r.data)
	if err := r.runPass(ctx, r.countStatements); err != nil {
		return nil, err
	}
	for i := range r.chunks {
		r.chunks[i].first = r.total
		r.total.add(r.chunks[i].counts)
	}
	if err := r.groupParts(); err != nil {
		return nil, err
	}
	return r.document, r.readMaterials(ctx)
}

// normalizeLines joins continued lines, and converts line ends if they are carriage returns alone. It keeps the length.
func normalizeLines(data []byte) []byte {
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	for _, continuation := range [][]byte{[]byte(" \\\n"), []byte(" \\\r\n")} {
		if bytes.Contains(data, continuation[1:]) {
			data = bytes.ReplaceAll(data, continuation, bytes.Repeat([]byte(" "), len(continuation)))
		}
	}
	return data
}

func (r *reader) runPass(ctx context.Context, process func(*chunk) error) error {
	jobs := make([]importer.Job, len(r.chunks))
	for i := range jobs {
		jobs[i] = func() error { return process(&r.chunks[i]) }
	}
	return importer.RunJobs(ctx, jobs)
}

func (r *reader) decodeGeometry(ctx context.Context) error {
	if err := r.allocateArrays(); err != nil {
		return err
	}
	r.selectOrigin()
	if err := r.runPass(ctx, r.readVertices); err != nil {
		return err
	}
	if err := r.runPass(ctx, r.readElements); err != nil {
		return err
	}
	r.decodeColors()
	if err := r.addObjects(); err != nil {
		return err
	}

	for i := range r.document.Model().Nodes {
		r.document.Model().Nodes[i].Translation = r.origin
	}
	return nil
}

// allocateArrays gives the UVs one more element, for the corners that have none.
func (r *reader) allocateArrays() error {
	total := &r.total
	cornerCount := total.indices[scene.Triangles]
	const positionBytes, uvBytes, normalBytes, colorBytes, indexBytes = 12, 8, 12, 16, 4
	byteCount := (positionBytes+colorBytes*min(total.colors, 1))*total.positions +
		uvBytes*total.uvs + normalBytes*total.normals +
		indexBytes*cornerCount*(1+min(total.uvs, 1)+min(total.normals, 1)) +
		indexBytes*(total.indices[scene.Lines]+total.indices[scene.Points])
	if err := r.document.Session.Budget.Reserve(byteCount); err != nil {
		return err
	}

	r.mesh.Positions = make([]mgl32.Vec3, total.positions)
	r.mesh.Indices = make([]uint32, cornerCount)
	r.lineIndices = make([]uint32, total.indices[scene.Lines])
	r.pointIndices = make([]uint32, total.indices[scene.Points])
	if total.uvs > 0 {
		r.mesh.UVs.Values = make([]mgl32.Vec2, total.uvs+1)
		r.mesh.UVs.Indices = make([]uint32, cornerCount)
	}
	if total.normals > 0 {
		r.mesh.Normals.Values = make([]mgl32.Vec3, total.normals)
		r.mesh.Normals.Indices = make([]uint32, cornerCount)
	}
	if total.colors > 0 {
		r.mesh.Colors.Values = make([]mgl32.Vec4, total.positions)
	}
	return nil
}
