package gltf_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/model/internal/modeltest"
)

func expectInvalidTriangle(t *testing.T, fragment, overrides string, views ...any) {
	t.Helper()
	modeltest.ExpectLoadError(t, modeltest.BuildTriangle(overrides, views...), apperr.InvalidInput, fragment)
}

func TestImport_InvalidProperty(t *testing.T) {
	for fragment, overrides := range map[string]string{
		"bufferViews[0]: it ends at byte 40, but buffers[0] has only 36": `"bufferViews":[
			{"buffer":0,"byteLength":40}]`,

		`buffers[0].uri: the file "a.bin" is missing`:   `"buffers":[{"uri":"a.bin"}]`,
		"buffers[0].uri: the data URI is invalid":       `"buffers":[{"uri":"data:;base64,!"}]`,
		`images[0].uri: the file "wood.png" is missing`: modeltest.WithImages(`{"uri":"wood.png"}`),
		"images[0]: the image is not PNG":               modeltest.WithImages(`{"bufferView":0}`),

		"baseColorTexture: textures[0].source: there is no images[0]": modeltest.WithImages(""),

		"meshes[0].primitives[0].mode: 7":                   modeltest.WithPrimitive(`"mode":7`),
		"nodes[0].children[1]: there is no nodes[5]":        `"nodes":[{"children":[1,5]},{}]`,
		"nodes[1].children: the node is its own descendant": `"nodes":[{},{"children":[0,1]}]`,

		"nodes[2].children: nodes[1] is already a child of nodes[0]": `"nodes":[
			{"children":[1]},{"children":[2]},{"children":[1]}]`,

		"nodes[1].mesh: must be an integer":             `"nodes":[{},{"mesh":0.5}]`,
		"nodes[0].mesh: must be an integer":             `"nodes":[{"mesh":-2}]`,
		"nodes[0].scale: must be an array of 3 numbers": `"nodes":[{"scale":[1,1]}]`,
		`asset.minVersion is "2.9"`:                     `"asset":{"version":"2.9","minVersion":"2.9"}`,
		`asset.version is "1.0"`:                        `"asset":{"version":"1.0"}`,

		`extensionsRequired: Glimpse does not support "X_new"`: `"extensionsRequired":["EXT_texture_webp","X_new"]`,
	} {
		expectInvalidTriangle(t, fragment, overrides)
	}
}

func TestImport_InvalidIndices(t *testing.T) {
	indexed := modeltest.WithPrimitive(`"attributes":{"POSITION":0},"indices":1`)
	expectInvalidTriangle(t, "meshes[0].primitives[0].indices: there is no accessors[1]", indexed)
	expectInvalidTriangle(t, "meshes[0].primitives[0].indices: index 3 is out of range",
		indexed+modeltest.AndAccessors(`{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}`),
		[]byte{0, 1, 3})
	expectInvalidTriangle(t, "indices: accessors[1]: indices must be unsigned",
		indexed+modeltest.AndAccessors(`{"bufferView":0,"componentType":5126,"count":3,"type":"SCALAR"}`))
}

func TestImport_InvalidAttribute(t *testing.T) {
	withColors := modeltest.WithPrimitive(`"attributes":{"POSITION":0,"COLOR_0":1}`)
	for fragment, accessor := range map[string]string{
		"attributes.COLOR_0: accessors[1]: its 4 elements end at byte 48, but bufferViews[0] has only 36": `
			{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}`,
		"attributes.COLOR_0: it has 2 elements, but POSITION has 3": `
			{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}`,
		"accessors[1]: its type must be VEC4": `
			{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}`,
		"accessors[1].sparse.indices: index 3": `
			{"componentType":5126,"count":3,"type":"VEC3",
			"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}}`,
	} {
		expectInvalidTriangle(t, fragment, withColors+modeltest.AndAccessors(accessor), []byte{3})
	}
}

func TestImport_JointOutOfRange(t *testing.T) {
	expectInvalidTriangle(t, "nodes[0]: meshes[0] uses joint 2, but skins[0] has only 2",
		skinnedTriangle, []byte{0: 2, 11: 0}, []float32{0: 1, 11: 0})
}

func TestImport_InvalidJSON(t *testing.T) {
	for fragment, text := range map[string]string{
		"nodes[0].scale[1]: must be a finite number": `{"nodes":[{"scale":[1,1e999,1]}]}`,
		"not valid at line 2":                        "{\n,",
		"cut short, in nodes[0]":                     `{"nodes":[{"name":"a"`,
		"exceeded max depth":                         `{"extras":` + strings.Repeat("[", 1_000_000),
	} {
		modeltest.ExpectLoadError(t, []byte(text), apperr.InvalidInput, fragment)
	}
}

func TestImport_TruncatedGLB(t *testing.T) {
	glb := encodeGLB(loadTriangle(t, ""))
	for length := range len(glb) {
		modeltest.ExpectLoadError(t, glb[:length], apperr.InvalidInput, "")
	}
	modeltest.ExpectLoadError(t, glb[:len(glb)-1], apperr.InvalidInput, "the GLB is cut short")
}

// formatZeroAccessor returns an accessor without a buffer view, which can declare any count.
func formatZeroAccessor(count int) string {
	return fmt.Sprintf(`{"componentType":5126,"count":%d,"type":"VEC3"}`, count)
}

func repeatInArray(element string, count int) string {
	return "[" + strings.Repeat(element+",", count-1) + element + "]"
}

func TestImport_ChecksLimitsBeforeAllocating(t *testing.T) {
	const (
		maxAllocatedBytes = 8 << 20
		instancedNode     = `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}}]`
		meshoptView       = `"bufferViews":[{"buffer":0,"byteLength":36,"extensions":{"EXT_meshopt_compression":
			{"buffer":0,"byteLength":36,"count":1000000000,"byteStride":12,"mode":"ATTRIBUTES"}}}]`
		dracoPrimitive = `"attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{"bufferView":1}}`
		dracoHeader    = "DRACO\x02\x02\x01\x00\x00\x00\xff\xff\xff\x7f\x03"
	)
	build := modeltest.BuildTriangle
	for flag, files := range map[string]map[string][]byte{
		"--max-triangles": {
			"one mesh": build(`"accessors":[` + formatZeroAccessor(150_000_003) + `]`),
			"shared mesh": build(`"nodes":` + repeatInArray(`{"mesh":0}`, 51) +
				`,"accessors":[` + formatZeroAccessor(3_000_000) + `]`),
			"overflowing product": build(instancedNode + `,"accessors":` + repeatInArray(formatZeroAccessor(1<<40), 2)),
			"Draco":               build(modeltest.WithPrimitive(dracoPrimitive), []byte(dracoHeader)),
		},
		"--max-nodes": {
			"instances": build(instancedNode + modeltest.AndAccessors(formatZeroAccessor(1_000_001))),
			"nodes":     []byte(`{"nodes":` + repeatInArray("{}", 1_000_001) + `}`),
		},
		"--max-unpacked": {
			"sum of accessors": build(`"scene":0` +
				modeltest.AndAccessors(formatZeroAccessor(100_000_000), formatZeroAccessor(100_000_000))),
			"JSON":    []byte(`{"materials":` + repeatInArray("{}", 4_000_000) + `}`),
			"meshopt": build(meshoptView),
			"zip":     modeltest.BuildZipWithDeclaredSize(3 << 30),
		},
		"--max-texture-side": {
			"texture": build(modeltest.WithImages(`{"bufferView":1}`), modeltest.EncodeGrayPNG(16385, 0)),
		},
	} {
		for name, data := range files {
			t.Run(name, func(t *testing.T) {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				modeltest.ExpectLoadError(t, data, apperr.LimitExceeded, flag)
				runtime.ReadMemStats(&after)
				if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxAllocatedBytes {
					t.Errorf("allocated %d bytes, expected at most %d", allocated, maxAllocatedBytes)
				}
			})
		}
	}
}
