package playground_test

import (
	"archive/zip"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/gltf"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeOccludedSphere writes a GLB with a sphere named sphereName behind a wall, and returns its path.
func writeOccludedSphere(t *testing.T, sphereName string) string {
	t.Helper()
	model := shape.NewModel()
	shape.Add(model, sphereName, shape.Sphere(0.5, 24), scene.NewMaterial("sphere"), mgl64.Translate3D(0, 0, -1))
	shape.Add(model, "wall", shape.Box(3, 1.5, 0.2), scene.NewMaterial("wall"), mgl64.Ident4())
	glb, err := gltf.Write(model)
	if err != nil {
		t.Fatal(err)
	}

	path := filepath.Join(t.TempDir(), "sphere.glb")
	writeFile(t, path, glb)
	return path
}

// writeTriangleDirectory writes triangle.gltf and its buffer data/positions.bin, and returns their directory.
func writeTriangleDirectory(t *testing.T) string {
	t.Helper()
	directory := filepath.Join(t.TempDir(), "modèle")
	positions, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	writeFile(t, filepath.Join(directory, "data/positions.bin"), positions)
	writeFile(t, filepath.Join(directory, "triangle.gltf"), []byte(`{
		"asset": {"version": "2.0"},
		"scenes": [{"nodes": [0]}],
		"nodes": [{"name": "triangle", "mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"buffers": [{"uri": "data/positions.bin", "byteLength": 36}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}
		]
	}`))
	return directory
}

// writeTempFile writes a file in a new temporary directory, and returns its path.
func writeTempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	writeFile(t, path, []byte(content))
	return path
}

func writeEnvironment(t *testing.T) string {
	t.Helper()
	return writeTempFile(t, "red.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"+
		strings.Repeat("\x80\x20\x20\x81", 8))
}

// writeUnnamedTriangle writes a glTF file in which only the material has a name, and returns its path. Each of
// unknownExtensions causes a warning.
func writeUnnamedTriangle(t *testing.T, unknownExtensions ...string) string {
	t.Helper()
	positions, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	extensions, _ := json.Marshal(unknownExtensions)
	return writeTempFile(t, "unnamed.gltf", fmt.Sprintf(`{
		"asset": {"version": "2.0"},
		"extensionsUsed": %s,
		"scenes": [{"nodes": [0]}],
		"nodes": [{"mesh": 0}],
		"materials": [{"name": %q}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"buffers": [{"uri": "data:application/octet-stream;base64,%s", "byteLength": 36}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}
		]
	}`, extensions, markupName, base64.StdEncoding.EncodeToString(positions)))
}

// writeTriangleInEachFormat writes an OBJ, an STL, a PLY and a 3MF file, and returns their paths.
func writeTriangleInEachFormat(t *testing.T) []string {
	t.Helper()
	var archive strings.Builder
	writer := zip.NewWriter(&archive)
	err := writer.AddFS(fstest.MapFS{
		"_rels/.rels": {Data: []byte(`<Relationships><Relationship Target="/3D/3dmodel.model"
			Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>`)},
		"3D/3dmodel.model": {Data: []byte(`<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
			<resources><object id="1"><mesh>
			<vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="0" z="1"/></vertices>
			<triangles><triangle v1="0" v2="1" v3="2"/></triangles>
			</mesh></object></resources><build><item objectid="1"/></build></model>`)},
	})
	if err := cmp.Or(err, writer.Close()); err != nil {
		t.Fatal(err)
	}

	return []string{
		writeTempFile(t, "triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
		writeTempFile(t, "triangle.stl", "solid t\nfacet normal 0 -1 0\nouter loop\n"+
			"vertex 0 0 0\nvertex 1 0 0\nvertex 0 0 1\nendloop\nendfacet\nendsolid t\n"),
		writeTempFile(t, "triangle.ply", "ply\nformat ascii 1.0\nelement vertex 3\n"+
			"property float x\nproperty float y\nproperty float z\nelement face 1\n"+
			"property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"),
		writeTempFile(t, "triangle.3mf", archive.String()),
	}
}
