package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
)

var triangleVertices, _ = binary.Append(nil, binary.LittleEndian, []float32{-1, -1, 0, 1, -1, 0, 0, 1, 0})

// buildTriangleGLTF returns a glTF of an unlit, textured triangle. Its node name contains a terminal escape sequence.
func buildTriangleGLTF(bufferURI, textureURI string) []byte {
	return fmt.Appendf(nil, `{
	"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
	"scenes": [{"nodes": [0]}], "nodes": [{"name": "sail\u001b[2J", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
	"materials": [
		{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}}],
	"textures": [{"source": 0}], "images": [{"uri": %q}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
		{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": %q, "byteLength": 36}]}`,
		textureURI, bufferURI)
}

func encodeSolidPNG(fill color.NRGBA) []byte {
	texture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	texture.SetNRGBA(0, 0, fill)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, texture) // Writes to a bytes.Buffer cannot fail.
	return encoded.Bytes()
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeModel writes stem.gltf, stem.bin and a red stem.png.
func writeModel(t *testing.T, stem string) {
	t.Helper()
	name := filepath.Base(stem)
	writeFile(t, stem+".gltf", buildTriangleGLTF(name+".bin", name+".png"))
	writeFile(t, stem+".bin", triangleVertices)
	writeFile(t, stem+".png", encodeSolidPNG(red))
}

// runGlimpse runs the program and returns its standard output. It checks the exit code, and that the combined output
// contains every expected substring and no escape sequence.
func runGlimpse(t *testing.T, arguments string, expectedExitCode int, expectedSubstrings ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	exitCode := runCommandLine(t.Context(), strings.Fields(arguments), &stdout, &stderr)
	output := stdout.String() + stderr.String()
	if exitCode != expectedExitCode {
		t.Fatalf("glimpse %s: exit code = %d, expected %d:\n%s", arguments, exitCode, expectedExitCode, output)
	}
	if strings.Contains(output, "\x1b") {
		t.Fatalf("glimpse %s: output contains an escape sequence: %q", arguments, output)
	}
	for _, substring := range expectedSubstrings {
		if !strings.Contains(output, substring) {
			t.Fatalf("glimpse %s: output does not contain %q:\n%s", arguments, substring, output)
		}
	}
	return stdout.String()
}

// expectImage checks a square PNG's width, and the red and green of its center pixel thresholded at one half.
func expectImage(t *testing.T, path string, expectedWidth int, expectedColor color.NRGBA) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}

	if width := decoded.Bounds().Dx(); width != expectedWidth {
		t.Errorf("%s: width = %d, expected %d", path, width, expectedWidth)
	}
	actual := color.RGBAModel.Convert(decoded.At(expectedWidth/2, expectedWidth/2)).(color.RGBA)
	if actual.R/128 != expectedColor.R/128 || actual.G/128 != expectedColor.G/128 {
		t.Errorf("%s: center pixel = %v, expected about %v", path, actual, expectedColor)
	}
}

// expectFiles checks the relative paths of the files below directory, ignoring stamp files.
func expectFiles(t *testing.T, directory string, expected ...string) {
	t.Helper()
	var actual []string
	err := fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, ".stamp") {
			actual = append(actual, path)
		}
		return err
	})
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("files in %s = %q, %v, expected %q", directory, actual, err, expected)
	}
}
