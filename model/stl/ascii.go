package stl

import (
	"bytes"
	"cmp"
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/mesh"
	"glimpse/model/text"
)

// asciiReader reads the solids of an ASCII file. Each becomes one object.
type asciiReader struct {
	document      *mesh.Document
	scanner       text.Scanner
	name          string
	solid         *welder
	facet         []mgl32.Vec3
	triangleCount int
}

func decodeASCII(ctx context.Context, data []byte, document *mesh.Document) error {
	r := &asciiReader{document: document, scanner: text.Scanner{Data: text.TrimBOM(data)}}
	const linesPerContextCheck = 1 << 16
	for count := 0; r.scanner.SkipSpace(); count++ {
		if count%linesPerContextCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		offset := r.scanner.Offset
		if err := r.readStatement(); err != nil {
			return text.WithLineNumber(r.scanner.Data, offset, err)
		}
	}
	if len(r.facet) > 0 {
		return text.WithLineNumber(r.scanner.Data, r.scanner.Offset, apperr.Invalid("the STL is cut short in a facet"))
	}
	return r.finishSolid()
}

// readStatement ignores the keywords that carry no geometry, and the components of facet normals.
func (r *asciiReader) readStatement() error {
	switch keyword := r.scanner.ReadField(); {
	case isKeyword(keyword, "vertex"):
		r.facet = append(r.facet, mgl32.Vec3{})
		return r.scanner.ReadFloats(r.facet[len(r.facet)-1][:])
	case isKeyword(keyword, "endloop"), isKeyword(keyword, "endfacet") && len(r.facet) > 0:
		return r.finishFacet()
	case isKeyword(keyword, "solid"):
		err := r.finishSolid()
		r.name = r.readName()
		return err
	case isKeyword(keyword, "endsolid"):
		r.readName()
	}
	return nil
}

func isKeyword(field []byte, keyword string) bool {
	return len(field) == len(keyword) && (string(field) == keyword || bytes.EqualFold(field, []byte(keyword)))
}

// readName reads the rest of the line, which may end with a carriage return alone.
func (r *asciiReader) readName() string {
	rest := r.scanner.Data[r.scanner.Offset:]
	if length := bytes.IndexAny(rest, "\r\n"); length >= 0 {
		rest = rest[:length]
	}
	r.scanner.Offset += len(rest)
	return string(bytes.TrimSpace(rest))
}

func (r *asciiReader) finishFacet() error {
	if len(r.facet) < 3 {
		return apperr.Invalid("the facet has %d vertices, but needs 3", len(r.facet))
	}
	r.triangleCount += len(r.facet) - 2
	if int64(r.triangleCount) > r.document.Session.Limits.MaxTriangles {
		return r.document.CheckCounts(0, r.triangleCount)
	}
	if r.solid == nil {
		r.solid = newWelder(0)
	}
	for i := 2; i < len(r.facet); i++ {
		r.solid.addCorner(r.facet[0])
		r.solid.addCorner(r.facet[i-1])
		r.solid.addCorner(r.facet[i])
	}
	r.facet = r.facet[:0]
	return nil
}

func (r *asciiReader) finishSolid() error {
	solid := r.solid
	if solid == nil {
		return nil
	}
	r.solid = nil
	err := cmp.Or(
		r.document.CheckCounts(len(r.document.Model().Nodes)+1, r.triangleCount),
		r.document.Session.Budget.Reserve(bytesPerTriangle*len(solid.indices)/3),
	)
	if err != nil {
		return err
	}
	return addSolid(r.document, r.name, solid, mesh.Attribute[mgl32.Vec4]{})
}
