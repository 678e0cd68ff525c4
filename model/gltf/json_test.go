package gltf_test

import (
	"bytes"
	"encoding/json/jsontext"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
)

func TestImport_EquivalentEncodings(t *testing.T) {
	overrides := modeltest.WithImages(`{"bufferView":1}`) +
		`,"nodes":[{"mesh":0,"name":"café/1"}],"scene":0,"scenes":[{"nodes":[0]}]`
	original := modeltest.BuildTriangle(overrides, modeltest.EncodeGrayPNG(3, 7))
	expected := encodeGLB(modeltest.LoadFile(t, original))

	indented := jsontext.Value(original).Clone()
	if err := indented.Indent(); err != nil {
		t.Fatal(err)
	}
	integers := regexp.MustCompile(`([:\[]\d+)([,}\]])`)
	utf16Encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	escaper := strings.NewReplacer("é", `\u00e9`, "/", `\/`, "mesh", `\u006desh`)
	const withNulls = `"mesh":0,"skin":null,"children":null,"extras":null`

	for name, data := range map[string][]byte{
		"byte order mark": append([]byte("\xef\xbb\xbf"), original...),
		"UTF-16":          modeltest.Must(utf16Encoder.Bytes(original)),
		"CRLF and tabs":   []byte("\r\n" + strings.ReplaceAll(indented.String(), "\n", "\r\n") + "\r\n"),
		"1.0":             integers.ReplaceAll(original, []byte("$1.0$2")),
		"1e0":             integers.ReplaceAll(original, []byte("${1}e0$2")),
		"escapes":         []byte(escaper.Replace(string(original))),
		"nulls":           bytes.Replace(original, []byte(`"mesh":0`), []byte(withNulls), 1),
		"unpadded base64": bytes.ReplaceAll(original, []byte("="), nil),
		"GLB":             expected,
		"zip": modeltest.BuildZip(
			vfs.File{Name: "__MACOSX/a/._MODEL.GLB"},
			vfs.File{Name: "a/"},
			vfs.File{Name: "a/MODEL.GLB", Data: expected},
		),
	} {
		model := modeltest.LoadBundle(t, vfs.Bundle{{Name: "upload.dat", Data: data}})
		if !bytes.Equal(encodeGLB(model), expected) || model.Warnings != nil {
			t.Errorf("%s: the model differs or has warnings: %q", name, model.Warnings)
		}
	}
}

func TestImport_ModelSharesNoMemoryWithFile(t *testing.T) {
	glb := encodeGLB(newFullModel())
	expected := encodeGLB(modeltest.LoadFile(t, glb))

	input := slices.Clone(glb)
	model := modeltest.LoadFile(t, input)
	clear(input)
	if !bytes.Equal(encodeGLB(model), expected) {
		t.Error("clearing the input changed the model")
	}
}

func TestImport_NullInTransform(t *testing.T) {
	expectedWarnings := []string{"nodes[1]: a null in its transform was replaced with 0"}
	template := modeltest.BuildTriangle(`"nodes":[{"mesh":0,"scale":null,"name":"null"},{"translation":"array"}]`)
	for array, expected := range map[string][3]float64{
		"[1,null,3]":        {1, 0, 3},
		"[null,1,1]":        {0, 1, 1},
		"[\r\n\tnull ,1,1]": {0, 1, 1},
		"[1,1, null]":       {1, 1, 0},
	} {
		model := modeltest.LoadFile(t, bytes.Replace(template, []byte(`"array"`), []byte(array), 1))
		modeltest.ExpectEqual(t, model.Nodes[1].Translation, expected)
		modeltest.ExpectEqual(t, model.Warnings, expectedWarnings)
	}
}
