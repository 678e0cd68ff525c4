// Package ply imports meshes and point clouds in the Stanford polygon format.
package ply

import (
	"cmp"
	"context"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/scene"
)

// Importer implements model.Importer for .ply files.
type Importer struct{}

// Format returns format.PLY.
func (Importer) Format() *format.Format { return format.PLY }

// reader converts one file.
type reader struct {
	document *mesh.Document
	header   *header
	records  recordReader

	mesh          mesh.Mesh
	origin        mgl64.Vec3 // subtracted from the positions, to keep the precision of georeferenced ones
	hasVertices   bool
	faceMaterials []int32 // for each triangle; nil unless the file has several textures
}

// Parse reads the header, and creates a material for each texture that it names.
func (Importer) Parse(_ context.Context, data []byte, session *importer.Session) (importer.Document, error) {
	data = text.TrimBOM(data)
	h, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	r := &reader{document: mesh.NewDocument(session), header: h}
	r.records = recordReader{
		scanner:   text.Scanner{Data: data, Offset: h.bodyOffset},
		isASCII:   h.encoding == asciiEncoding,
		isSwapped: h.encoding == bigEndianEncoding,
	}
	r.document.OnDecode = r.decodeBody

	vertices, faces := h.findElement("vertex"), h.findElement("face")
	triangleCount := faces.count
	if faces.count == 0 {
		triangleCount = int(scene.Points.Triangles(vertices.count))
	}
	if err := r.document.CheckCounts(1, triangleCount); err != nil {
		return nil, err
	}

	if faces.count > 0 && (vertices.findProperties(uvNames...) != nil || faces.findProperty("texcoord") >= 0) {
		for _, fileName := range format.ListPLYTextures(data[:h.bodyOffset]) {
			material := mesh.NewDefaultMaterial(true)
			image := r.document.AddImageFile(session.ModelName, fileName)
			material.Textures[scene.BaseColorMap] = scene.NewTexture(image)
			r.document.AddMaterial(material)
		}
	}
	return r.document, nil
}

// findElement returns the first element with the given name, or an empty one.
func (h *header) findElement(name string) *element {
	for i := range h.elements {
		if h.elements[i].name == name {
			return &h.elements[i]
		}
	}
	return &element{}
}

func (r *reader) decodeBody(ctx context.Context) error {
	vertices, faces := r.header.findElement("vertex"), r.header.findElement("face")
	for i := range r.header.elements {
		e := &r.header.elements[i]
		if r.hasVertices && (faces.count == 0 || r.mesh.Indices != nil) {
			break // no other element is drawn
		}
		err := cmp.Or(ctx.Err(), r.records.beginElement(e))
		switch {
		case err != nil:
		case e == vertices:
			err = r.readVertices(ctx, e)
		case e == faces && e.count > 0:
			err = r.readFaces(e)
		case len(e.properties) > 0:
			err = r.records.forEachRecord(e, 0, e.count, func(int) error { return nil })
		}
		if err != nil {
			return err
		}
	}
	if len(r.mesh.Positions) == 0 {
		return apperr.Invalid("the PLY has no vertices")
	}

	if err := r.addObject(); err != nil {
		return err
	}
	r.document.Model().Nodes[0].Translation = r.origin
	return nil
}

func (r *reader) addObject() error {
	if len(r.mesh.Indices) == 0 {
		return r.document.AddPointCloud(&r.mesh)
	}
	if r.countTextures() == 0 {
		r.mesh.UVs = mesh.Attribute[mgl32.Vec2]{}
		r.document.AddMaterial(mesh.NewDefaultMaterial(r.mesh.Colors.Values != nil))
	} else {
		r.mesh.Colors = mesh.Attribute[mgl32.Vec4]{} // MeshLab stores a placeholder or a sample of the texture
	}

	primitive, err := r.mesh.ToPrimitive(r.document.Session)
	if err != nil {
		return err
	}
	primitives := []scene.Primitive{primitive}
	if r.faceMaterials != nil {
		primitives, err = mesh.SplitByMaterial(primitive, r.faceMaterials, r.document.Session.Budget)
	}
	r.document.AddObject("", primitives...)
	return err
}

// countTextures is valid until addObject adds a default material.
func (r *reader) countTextures() int { return len(r.document.Model().Materials) }
