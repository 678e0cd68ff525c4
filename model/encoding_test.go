package model_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
)

func TestLoad_UTF16TextFormats(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := func(content string) []byte {
			return modeltest.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(content)))
		}
		library := vfs.File{Name: "é.mtl", Data: encode("newmtl red\r\nKd 1 0 0\r\n")}
		obj := encode("mtllib é.mtl\r\nusemtl red\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n")
		modeltest.ExpectEqual(t, format.FindReferences("a.obj", obj), []string{library.Name})
		loaded := modeltest.LoadBundle(t, vfs.Bundle{{Name: "a.obj", Data: obj}, library})
		modeltest.ExpectEqual(t, loaded.Materials[loaded.Meshes[0].Primitives[0].Material].BaseColor,
			mgl32.Vec4{1, 0, 0, 1})

		for _, content := range []string{
			"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n" +
				"endsolid\n",
			"ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
				"end_header\n0 0 0\n1 0 0\n0 1 0\n",
		} {
			modeltest.ExpectEqual(t, len(modeltest.LoadFile(t, encode(content)).Meshes[0].Primitives[0].Positions), 3)
		}
	}
}

func TestLoad_ErrorNamesEmptyFileAndOldVersion(t *testing.T) {
	modeltest.ExpectLoadError(t, nil, apperr.InvalidInput, "the file is empty")
	modeltest.ExpectLoadError(t, []byte(`{"accessors":{},"asset":{"version":"1.0"}}`), apperr.InvalidInput,
		`asset.version is "1.0"`)
}
