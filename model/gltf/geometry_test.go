package gltf_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/internal/modeltest"
	"glimpse/scene"
)

func loadPrimitive(t *testing.T, overrides string, views ...any) scene.Primitive {
	t.Helper()
	return loadTriangle(t, overrides, views...).Meshes[0].Primitives[0]
}

func TestAccessor_ComponentTypes(t *testing.T) {
	for _, test := range []struct {
		componentType int
		normalized    bool
		stored        any
		expected      mgl32.Vec3
	}{
		{componentType: 5120, normalized: true, stored: []int8{-128, -127, 127}, expected: mgl32.Vec3{-1, -1, 1}},
		{componentType: 5120, stored: []int8{-128, 0, 5}, expected: mgl32.Vec3{-128, 0, 5}},
		{componentType: 5121, normalized: true, stored: []uint8{0, 51, 255}, expected: mgl32.Vec3{0, 0.2, 1}},
		{componentType: 5122, normalized: true, stored: []int16{-32768, 0, 32767}, expected: mgl32.Vec3{-1, 0, 1}},
		{componentType: 5123, normalized: true, stored: []uint16{0, 13107, 65535}, expected: mgl32.Vec3{0, 0.2, 1}},
		{componentType: 5123, stored: []uint16{0, 7, 65535}, expected: mgl32.Vec3{0, 7, 65535}},
		{componentType: 5126, normalized: true, stored: []float32{-3, 0.5, 9}, expected: mgl32.Vec3{-3, 0.5, 9}},
	} {
		accessor := fmt.Sprintf(`{"bufferView":1,"componentType":%d,"normalized":%v,"count":1,"type":"VEC3"}`,
			test.componentType, test.normalized)
		overrides := modeltest.WithPrimitive(`"attributes":{"POSITION":1},"mode":0`) + modeltest.AndAccessors(accessor)
		modeltest.ExpectEqual(t, loadPrimitive(t, overrides, test.stored).Positions, []mgl32.Vec3{test.expected})
	}
}

func TestAccessor_InterleavedAndUnaligned(t *testing.T) {
	data := modeltest.PackValues(
		[]byte{9},
		[]float32{1, 2, 3}, []byte{255, 0, 51, 9},
		[]float32{4, 5, 6}, []byte{0, 255, 0},
	)
	primitive := loadPrimitive(t, modeltest.WithPrimitive(`"attributes":{"POSITION":0,"COLOR_0":1},"mode":1`)+`,
		"buffers":[{"uri":"`+modeltest.EncodeDataURI(data)+`"}],
		"bufferViews":[{"buffer":0,"byteOffset":1,"byteLength":31,"byteStride":16}],
		"accessors":[
			{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"},
			{"bufferView":0,"byteOffset":12,"componentType":5121,"count":2,"type":"VEC3"}]`)

	modeltest.ExpectEqual(t, primitive.Positions, []mgl32.Vec3{{1, 2, 3}, {4, 5, 6}})
	modeltest.ExpectEqual(t, primitive.Colors, []mgl32.Vec4{{1, 0, 0.2, 1}, {0, 1, 0, 1}})
	modeltest.ExpectEqual(t, primitive.Normals, nil)
	modeltest.ExpectEqual(t, primitive.Tangents, nil)
}

func TestAccessor_Sparse(t *testing.T) {
	const sparseMembers = `"componentType":5126,"count":3,"type":"VEC3",
		"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}}`
	overrides := modeltest.WithPrimitive(`"attributes":{"POSITION":1},"targets":[{"POSITION":2}]`) +
		modeltest.AndAccessors(`{"bufferView":0,`+sparseMembers+`}`, `{`+sparseMembers+`}`)
	mesh := loadTriangle(t, overrides, []byte{2}, []float32{7, 8, 9}).Meshes[0]

	modeltest.ExpectEqual(t, mesh.Primitives[0].Positions, []mgl32.Vec3{{}, {1, 0, 0}, {7, 8, 9}})
	modeltest.ExpectEqual(t, mesh.Primitives[0].Targets[0].Positions, []mgl32.Vec3{{}, {}, {7, 8, 9}})
	modeltest.ExpectEqual(t, mesh.Weights, []float64{0})
}

func TestAccessor_SharedBetweenPrimitives(t *testing.T) {
	const meshes = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}},{"attributes":{"POSITION":0}}]}]`
	primitives := loadTriangle(t, meshes).Meshes[0].Primitives
	if &primitives[0].Positions[0] != &primitives[1].Positions[0] {
		t.Error("the accessor was decoded twice")
	}
}

func TestPrimitive_Modes(t *testing.T) {
	accessors := modeltest.AndAccessors(
		`{"componentType":5126,"count":5,"type":"VEC3"}`,
		`{"bufferView":1,"componentType":5123,"count":5,"type":"SCALAR"}`,
	)
	for mode, expected := range []struct {
		topology scene.Topology
		indices  []uint32
	}{
		{topology: scene.Points, indices: []uint32{0, 1, 2, 3, 4}},
		{topology: scene.Lines, indices: []uint32{0, 1, 2, 3}},
		{topology: scene.Lines, indices: []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{topology: scene.Lines, indices: []uint32{0, 1, 1, 2, 2, 3, 3, 4}},
		{topology: scene.Triangles, indices: []uint32{0, 1, 2}},
		{topology: scene.Triangles, indices: []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{topology: scene.Triangles, indices: []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		for _, indicesMember := range []string{"", `,"indices":2`} {
			members := fmt.Sprintf(`"attributes":{"POSITION":1},"mode":%d%s`, mode, indicesMember)
			primitive := loadPrimitive(t, modeltest.WithPrimitive(members)+accessors, []uint16{0, 1, 2, 3, 4})
			modeltest.ExpectEqual(t, primitive.Topology, expected.topology)
			modeltest.ExpectEqual(t, primitive.Indices, expected.indices)
		}
	}
}

func TestPrimitive_NormalizesSkinWeights(t *testing.T) {
	joints := []byte{0, 1, 99, 99, 1, 0, 0, 0, 0, 1, 0, 0}
	weights := []float32{3, 1, 0, 0, 0, 0, 0, 0, -1, 2, 0, 0}
	modeltest.ExpectEqual(t, loadPrimitive(t, skinnedTriangle, joints, weights).Influences, []scene.Influences{{
		Joints:  []mgl32.Vec4{{0, 1}, {1}, {0, 1}},
		Weights: []mgl32.Vec4{{0.75, 0.25}, {1}, {0, 1}},
	}})
}

func TestAnimation_TranslationPreservesRotationAndScaleOfMatrix(t *testing.T) {
	overrides := `"nodes":[{"mesh":0,"matrix":[0,2,0,0,2,0,0,0,0,0,2,0,9,9,9,1]}],
		"animations":[{
			"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],
			"samplers":[{"input":1,"output":0}]}]` +
		modeltest.AndAccessors(`{"bufferView":1,"componentType":5126,"count":3,"type":"SCALAR"}`)
	model := loadTriangle(t, overrides, []float32{0, 1, 2})

	actual := modeltest.Must(newLayout(model, scene.None, 0)).Pose(1).World[0]
	expected := mgl64.Mat4{0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1}
	if !actual.ApproxFuncEqual(expected, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("world matrix\n%vexpected\n%v", actual, expected)
	}
}

func TestImport_RepairsAddWarnings(t *testing.T) {
	normals := []float32{0, 0, 1, 0, 0, 1, 0, 0, float32(math.NaN())}
	for fragment, overrides := range map[string]string{
		`ignored the extension "X_new"`: `"extensionsUsed":["KHR_materials_ior","X_new"]`,
		"replaced NaNs": modeltest.WithPrimitive(`"attributes":{"POSITION":0,"NORMAL":1}`) +
			modeltest.AndAccessors(`{"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"}`),
		"skipped a primitive": `"meshes":[{"primitives":[{"attributes":{}},{"attributes":{"POSITION":0}}]}]`,
		"drew them once":      `"nodes":[{"children":[1]},{"mesh":0}],"scenes":[{"nodes":[1,0,0]}]`,
		"impossible yfov":     `"cameras":[{"type":"perspective","perspective":{"yfov":45}}]`,
		`the path "pointer"`: `"animations":[
			{"channels":[{"sampler":0,"target":{"path":"pointer"}}],"samplers":[{}]}]`,
		"has no image": modeltest.WithImages("") +
			`,"textures":[{"extensions":{"MSFT_texture_dds":{"source":0}}}]`,
	} {
		model := loadTriangle(t, overrides, normals)
		if len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], fragment) {
			t.Errorf("warnings %q, expected one with %q", model.Warnings, fragment)
		}
		modeltest.ExpectEqual(t, newRestLayout(model).Triangles(), 1)
		checkInvariants(t, model)
	}
}
