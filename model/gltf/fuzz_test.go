package gltf_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model"
	"glimpse/model/gltf/container"
	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
)

var fuzzLimits = limits.Limits{
	MaxUnpacked:    1 << 22,
	MaxTriangles:   10_000,
	MaxNodes:       1000,
	MaxTextureSide: 256,
	MaxTexels:      1 << 16,
}

// checkLoadOrClientError checks that a file, with buffer as "a.bin", either loads to a valid model or causes a client
// error. It reports whether the file loaded.
func checkLoadOrClientError(t *testing.T, data, buffer []byte) bool {
	bundle := vfs.Bundle{{Data: data}, {Name: "a.bin", Data: buffer}}
	loaded, _, loadErr := model.Load(t.Context(), bundle, model.Options{Limits: fuzzLimits})
	_, uriErr := container.FindURIs(data)
	for _, err := range []error{loadErr, uriErr} {
		if kind := apperr.KindOf(err); err != nil && kind != apperr.InvalidInput && kind != apperr.LimitExceeded {
			t.Fatalf("not a client error: %v", err)
		}
	}
	if loadErr != nil {
		return false
	}
	checkInvariants(t, loaded)
	return true
}

// encodeWithExternalBuffer returns the model of newFullModel as a .gltf file and its buffer, "a.bin".
func encodeWithExternalBuffer(tb testing.TB) (jsonText, buffer []byte) {
	jsonText, buffer, err := container.Decode(encodeGLB(newFullModel()))
	if err != nil {
		tb.Fatal(err)
	}
	return bytes.Replace(jsonText, []byte(`"buffers":[{`), []byte(`"buffers":[{"uri":"a.bin",`), 1), buffer
}

func FuzzLoad(f *testing.F) {
	const (
		sparseAccessor = `"accessors":[{"componentType":5122,"count":3,"type":"VEC3","sparse":{"count":1,
			"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}}]`
		meshoptView = `"buffers":[{"uri":"a.bin"}],"bufferViews":[{"buffer":0,"byteLength":36,
			"extensions":{"EXT_meshopt_compression":
			{"buffer":0,"byteLength":45,"count":3,"byteStride":12,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"}}}]`
		dracoPrimitive = `"buffers":[{"uri":"a.bin"}],"bufferViews":[{"buffer":0,"byteLength":34}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0},
			"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}]`
		dracoMesh = "DRACO\x02\x02\x01\x00\x00\x00\x01\x03\x01\x02\x00\x01\x01\x01\x00\x02\x03\x00\x00\x00abcdefghi"
	)
	jsonText, buffer := encodeWithExternalBuffer(f)
	f.Add(jsonText, buffer)
	f.Add(encodeGLB(newFullModel()), []byte{})
	f.Add(modeltest.BuildZip(vfs.File{Name: "a.gltf", Data: jsonText}, vfs.File{Name: "a.bin", Data: buffer}), []byte{})
	f.Add(modeltest.BuildTriangle(skinnedTriangle, make([]byte, 12), make([]float32, 12)), []byte{})
	f.Add(modeltest.BuildTriangle(sparseAccessor), []byte{})
	f.Add(modeltest.BuildTriangle(meshoptView), []byte{0: 0xa0, 44: 0})
	f.Add(modeltest.BuildTriangle(dracoPrimitive), []byte(dracoMesh))

	f.Fuzz(func(t *testing.T, data, buffer []byte) { checkLoadOrClientError(t, data, buffer) })
}

// Most of a fuzzer's mutations break the JSON syntax. These preserve it, so they reach the validation behind it.
func TestImport_MutatedNumbers(t *testing.T) {
	const iterationCount, minLoadedCount = 6000, 300
	jsonValues := []string{
		"0", "1", "2", "3", "5", "-1", "5120", "5123", "5125", "1e9", "1099511627776", "3e38", "1e308", "1e-320",
		"null", `""`, "[]", "{}",
	}
	floatValues := []float64{math.NaN(), math.Inf(-1), math.MaxFloat32, -1, 0, 1e-45}

	originalText, originalBuffer := encodeWithExternalBuffer(t)
	numbers := regexp.MustCompile(`[:,\[](-?[\d.]+)`).FindAllSubmatchIndex(originalText, -1)
	random := rand.New(rand.NewPCG(3, 4))
	loadedCount := 0
	for range iterationCount {
		// Replace from the end, so that the offsets of earlier numbers stay valid.
		text := originalText
		for i := len(numbers) - 1 - random.IntN(len(numbers)); i >= 0; i -= 1 + random.IntN(len(numbers)) {
			start, end := numbers[i][2], numbers[i][3]
			text = slices.Concat(text[:start], []byte(jsonValues[random.IntN(len(jsonValues))]), text[end:])
		}

		buffer := slices.Clone(originalBuffer)
		bits := math.Float32bits(float32(floatValues[random.IntN(len(floatValues))]))
		binary.LittleEndian.PutUint32(buffer[4*random.IntN(len(buffer)/4):], bits)

		if checkLoadOrClientError(t, text, buffer) {
			loadedCount++
		}
	}
	if loadedCount < minLoadedCount {
		t.Errorf("%d mutated files loaded, expected at least %d", loadedCount, minLoadedCount)
	}
}
