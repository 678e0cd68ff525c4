package model_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/model"
	"glimpse/model/format"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
	"glimpse/scene"
)

func loadWithOptions(t *testing.T, data []byte, options model.Options) (*scene.Model, error) {
	loaded, _, err := model.Load(t.Context(), modeltest.NewBundle(data), options)
	return loaded, err
}

func buildWithEmbeddedImage(image []byte) []byte {
	return modeltest.BuildTriangle(modeltest.WithImages(`{"bufferView":1}`), image)
}

func buildWithImageURI(uri string) []byte {
	return modeltest.BuildTriangle(modeltest.WithImages(`{"uri":` + strconv.Quote(uri) + `}`))
}

func TestLoad_HooksReceiveImageSizesAndMeshes(t *testing.T) {
	var partial *scene.Model
	var pixels []byte
	var vertexCount int
	_, err := loadWithOptions(t, buildWithEmbeddedImage(modeltest.EncodeGrayPNG(2, 7)), model.Options{
		Limits: modeltest.DefaultLimits,
		OnImageSizes: func(m *scene.Model) {
			partial = m
			pixels = make([]byte, 4*m.Images[0].Width*m.Images[0].Height)
			m.Images[0].Pix = pixels
		},
		OnMeshesDecoded: func() error {
			vertexCount = len(partial.Meshes[0].Primitives[0].Positions)
			return nil
		},
	})

	modeltest.ExpectEqual(t, err, nil)
	modeltest.ExpectEqual(t, pixels, []byte{7, 7, 7, 255, 7, 7, 7, 255})
	modeltest.ExpectEqual(t, vertexCount, 3)
}

func TestLoad_ImageErrorPrecedesHookError(t *testing.T) {
	errHook := errors.New("out of device memory")
	options := model.Options{Limits: modeltest.DefaultLimits, OnMeshesDecoded: func() error { return errHook }}
	image := modeltest.EncodeGrayPNG(2, 7)

	if _, err := loadWithOptions(t, buildWithEmbeddedImage(image), options); !errors.Is(err, errHook) {
		t.Errorf("error %v, expected %v", err, errHook)
	}
	_, err := loadWithOptions(t, buildWithEmbeddedImage(image[:len(image)-24]), options)
	modeltest.ExpectError(t, err, apperr.InvalidInput, "images[0]")
}

func TestLoad_CanceledContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	bundle := modeltest.NewBundle(modeltest.BuildTriangle(""))
	_, _, err := model.Load(ctx, bundle, model.Options{Limits: modeltest.DefaultLimits})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, expected %v", err, context.Canceled)
	}
}

func TestLoad_UnknownFormat(t *testing.T) {
	modeltest.ExpectLoadError(t, []byte("<html>"), apperr.InvalidInput,
		`.stl or .obj model, or a .zip that contains one: it begins with "<`)
	modeltest.ExpectLoadError(t, []byte("version https://git-lfs.github.com/spec/v1\n"), apperr.InvalidInput,
		"Git LFS pointer")
}

func TestLoad_TexelLimitCountsOnlyUsedImages(t *testing.T) {
	overrides := modeltest.WithImages(`{"bufferView":1},{"bufferView":2},{"uri":"unused.png"}`) + `,
		"textures":[{"source":0},{"source":1},{"source":2}],
		"materials":[{"normalTexture":{"index":0},"emissiveTexture":{"index":1}},{"normalTexture":{"index":2}}]`
	data := modeltest.BuildTriangle(overrides, modeltest.EncodeGrayPNG(5, 1), modeltest.EncodeGrayPNG(6, 2))
	options := model.Options{Limits: modeltest.DefaultLimits}

	options.Limits.MaxTexels = 11
	_, err := loadWithOptions(t, data, options)
	modeltest.ExpectEqual(t, err, nil)

	options.Limits.MaxTexels = 10
	_, err = loadWithOptions(t, data, options)
	modeltest.ExpectError(t, err, apperr.LimitExceeded, "--max-texels")
}

func TestLoad_ResolvesURIs(t *testing.T) {
	// The gray level of each image is its index.
	var images []vfs.File
	for i, name := range []string{"m/a b.png", "m/a+b.png", "m/é.png", "m/50%25.png", `maps\Wood.PNG`} {
		images = append(images, vfs.File{Name: name, Data: modeltest.EncodeGrayPNG(1, byte(i))})
	}

	for uri, expected := range map[string]struct{ image, warningCount int }{
		"a b.png":          {image: 0},
		"a%20b.png":        {image: 0},
		"a+b.png":          {image: 1},
		"./a%2Bb.png":      {image: 1},
		"é.png":            {image: 2},
		"%C3%A9.png":       {image: 2},
		"50%25.png":        {image: 3},
		`..\maps\Wood.PNG`: {image: 4},
		"../maps/wood.png": {image: 4, warningCount: 1},
		`C:\art\Wood.PNG`:  {image: 4, warningCount: 1},
	} {
		files := append(vfs.Bundle{{Name: "m/model.gltf", Data: buildWithImageURI(uri)}}, images...)
		modeltest.ExpectEqual(t, format.FindReferences(files[0].Name, files[0].Data), []string{uri})

		for _, bundle := range []vfs.Bundle{files, modeltest.NewBundle(modeltest.BuildZip(files...))} {
			loaded := modeltest.LoadBundle(t, bundle)
			image := int(loaded.Images[0].Pix[0])
			if image != expected.image || len(loaded.Warnings) != expected.warningCount {
				t.Errorf("%q: image %d and warnings %q, expected %+v", uri, image, loaded.Warnings, expected)
			}
		}
	}
}

func TestLoad_URIsDoNotAccessDisk(t *testing.T) {
	directory := t.TempDir()
	t.Chdir(directory)
	path := filepath.Join(directory, "private.png")
	if err := os.WriteFile(path, modeltest.EncodeGrayPNG(1, 0), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, uri := range []string{"private.png", path, "file://" + path, strings.Repeat("../", 20) + path} {
		modeltest.ExpectLoadError(t, buildWithImageURI(uri), apperr.InvalidInput, `"private.png" is missing`)
	}
}

func TestLoad_SelectsZipEntry(t *testing.T) {
	archive := modeltest.BuildZip(
		vfs.File{Name: "a/x.gltf", Data: modeltest.BuildTriangle(`"nodes":[{"name":"a"}]`)},
		vfs.File{Name: "caf\x82/y.gltf", Data: modeltest.BuildTriangle(`"nodes":[{"name":"b"}]`)}, // code page 437
	)
	modeltest.ExpectLoadError(t, archive, apperr.InvalidInput, `set "entry" to one of "a/x.gltf", "café/y.gltf"`)

	for entry, expectedNode := range map[string]string{"a/x.gltf": "a", `café\y.gltf`: "b", "Y.GLTF": "b"} {
		loaded, err := loadWithOptions(t, archive, model.Options{Entry: entry, Limits: modeltest.DefaultLimits})
		if err != nil {
			t.Fatalf("entry %q: %v", entry, err)
		}
		modeltest.ExpectEqual(t, loaded.Nodes[0].Name, expectedNode)
	}

	_, err := loadWithOptions(t, archive, model.Options{Entry: "z.gltf", Limits: modeltest.DefaultLimits})
	modeltest.ExpectError(t, err, apperr.InvalidInput, `"entry" is "z.gltf"`)
}

func TestLoad_InvalidZip(t *testing.T) {
	withoutModel := modeltest.BuildZip(vfs.File{Name: "a.max"})
	modeltest.ExpectLoadError(t, withoutModel, apperr.InvalidInput, `or .obj file among ["a.max"]`)

	truncated := modeltest.BuildZip(vfs.File{Name: "a.gltf", Data: modeltest.BuildTriangle("")})[:200]
	modeltest.ExpectLoadError(t, truncated, apperr.InvalidInput, "the zip is damaged")

	for _, size := range []uint64{10, 10_000} {
		archive := modeltest.BuildZipWithDeclaredSize(size)
		modeltest.ExpectLoadError(t, archive, apperr.InvalidInput, `"a.gltf" is damaged`)
	}
}
