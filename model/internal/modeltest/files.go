package modeltest

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json/v2"
	"image"
	"image/png"
	"maps"
	"strings"

	"glimpse/internal/jsonutil"
	"glimpse/model/vfs"
)

// PositionAccessor is the JSON of the accessor for buffer view 0 of BuildTriangle.
const PositionAccessor = `{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}`

// BuildTriangle returns a .gltf file of one triangle. overrides is a comma-separated list of JSON members that replace
// top-level properties; of duplicates, the last takes effect. Each of views is packed into its own buffer and buffer
// view, starting at index 1.
func BuildTriangle(overrides string, views ...any) []byte {
	var buffers, bufferViews []any
	positions := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}
	for i, view := range append([]any{positions}, views...) {
		data := PackValues(view)
		buffers = append(buffers, map[string]any{"uri": EncodeDataURI(data), "byteLength": len(data)})
		bufferViews = append(bufferViews, map[string]any{"buffer": i, "byteLength": len(data)})
	}

	document := parseMembers(`"asset":{"version":"2.0"},"nodes":[{"mesh":0}],` +
		WithPrimitive(`"attributes":{"POSITION":0}`) + AndAccessors())
	document["buffers"] = buffers
	document["bufferViews"] = bufferViews
	maps.Copy(document, parseMembers(overrides))
	return Must(jsonutil.Marshal(document))
}

func parseMembers(members string) map[string]any {
	var object map[string]any
	err := json.Unmarshal([]byte("{"+members+"}"), &object, jsonutil.Lenient)
	return Must(object, err)
}

// WithPrimitive returns the override for a mesh whose only primitive has the given JSON members.
func WithPrimitive(members string) string { return `"meshes":[{"primitives":[{` + members + `}]}]` }

// AndAccessors returns a comma and the override for PositionAccessor followed by accessors.
func AndAccessors(accessors ...string) string {
	return `,"accessors":[` + strings.Join(append([]string{PositionAccessor}, accessors...), ",") + `]`
}

// WithImages returns the overrides for a base color texture that samples the first of images, a list of JSON objects.
func WithImages(images string) string {
	return WithPrimitive(`"attributes":{"POSITION":0,"TEXCOORD_0":0},"material":0`) +
		`,"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}]` +
		`,"textures":[{"source":0}],"images":[` + images + `]`
}

// PackValues concatenates the little-endian encodings of values.
func PackValues(values ...any) []byte {
	var data []byte
	for _, value := range values {
		data = Must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}

// EncodeDataURI returns data as a base64 data URI.
func EncodeDataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// EncodeGrayPNG returns a PNG of one row of width pixels with the given gray level.
func EncodeGrayPNG(width int, level byte) []byte {
	row := &image.Gray{Pix: bytes.Repeat([]byte{level}, width), Stride: width, Rect: image.Rect(0, 0, width, 1)}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, row)
	return Must(encoded.Bytes(), err)
}

// BuildZip returns a zip of files.
func BuildZip(files ...vfs.File) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range files {
		entry := Must(writer.Create(file.Name))
		Must(entry.Write(file.Data))
	}
	err := writer.Close()
	return Must(archive.Bytes(), err)
}

// BuildZipWithDeclaredSize returns a zip of a triangle, "a.gltf", whose header declares an incorrect uncompressed size.
func BuildZipWithDeclaredSize(declaredSize uint64) []byte {
	data := BuildTriangle("")
	header := &zip.FileHeader{Name: "a.gltf", CompressedSize64: uint64(len(data)), UncompressedSize64: declaredSize}

	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	entry := Must(writer.CreateRaw(header))
	Must(entry.Write(data))
	err := writer.Close()
	return Must(archive.Bytes(), err)
}
