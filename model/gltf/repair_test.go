package gltf_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/internal/modeltest"
	"glimpse/scene"
)

func expectWarning(t *testing.T, model *scene.Model, fragment string) {
	t.Helper()
	if !slices.ContainsFunc(model.Warnings, func(warning string) bool { return strings.Contains(warning, fragment) }) {
		t.Errorf("warnings %q, expected one with %q", model.Warnings, fragment)
	}
}

func formatAnimation(sampler string) string {
	return `"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}],"samplers":[` + sampler + `]}]`
}

func TestImport_RepairedFileDrawsTheTriangle(t *testing.T) {
	const scalarAccessor = `{"bufferView":0,"componentType":5126,"count":3,"type":"SCALAR"}`
	const nanAccessor = `{"bufferView":1,"componentType":5126,"count":3,"type":"SCALAR"}`
	withAttribute := func(name string) string {
		return modeltest.WithPrimitive(`"attributes":{"POSITION":0,"`+name+`":1}`) +
			modeltest.AndAccessors(scalarAccessor)
	}
	for fragment, overrides := range map[string]string{
		"parent is not in it":   `"nodes":[{"children":[1,2]},{"mesh":0},{"mesh":0}],"scenes":[{"nodes":[1]}]`,
		"already shows":         `"nodes":[{"children":[1]},{"children":[2]},{"mesh":0}],"scenes":[{"nodes":[2,1]}]`,
		"lists a child twice":   `"nodes":[{"children":[1,1]},{"mesh":0}]`,
		"scene.index is 1":      `"scenes":[{},{"nodes":[0]}]`,
		"drew all nodes":        `"scenes":[{}]`,
		"there is no scenes[1]": `"scene":1,"scenes":[{"nodes":[0]}]`,
		"indices of -1":         `"nodes":[{"mesh":0,"skin":-1}]`,
		"no cameras[3]":         `"nodes":[{"mesh":0,"camera":3}]`,
		"impossible yfov":       `"cameras":[{"perspective":{"yfov":"wide"}}]`,
		"ignored a light":       `"extensions":{"KHR_lights_punctual":{"lights":[{"type":"ambient"}]}}`,
		"used OPAQUE":           `"materials":[{"alphaMode":"HASH"}]`,
		"no materials[0]":       modeltest.WithPrimitive(`"attributes":{"POSITION":0},"material":0`),
		"derived it":            withAttribute("NORMAL"),
		"no texture uses it":    withAttribute("TEXCOORD_0"),
		"no node uses the skin": `"skins":[{"joints":[7]}]`,
		"no node uses the mesh": `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},
			{"primitives":[{"attributes":{"POSITION":9}}]}]`,

		"the clip animates nothing": formatAnimation(`{"input":-1,"output":-1}`),
		"3 keys need 27": formatAnimation(`{"input":1,"output":0,"interpolation":"CUBICSPLINE"}`) +
			modeltest.AndAccessors(scalarAccessor),
		"contains a NaN": formatAnimation(`{"input":1,"output":0}`) + modeltest.AndAccessors(nanAccessor),
		"morph targets": `"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]},
			{"attributes":{},"targets":[{},{}]}]}]`,
	} {
		t.Run(fragment, func(t *testing.T) {
			model := loadTriangle(t, overrides, []float32{0, float32(math.NaN()), 1})
			checkInvariants(t, model)
			expectWarning(t, model, fragment)
			modeltest.ExpectEqual(t, newRestLayout(model).Triangles(), 1)
		})
	}
}

func TestImport_UnusedFaultsCauseNoWarning(t *testing.T) {
	data := modeltest.BuildTriangle(`"images":[{"uri":5}],"materials":[{"doubleSided":"yes"}],` +
		`"extensionsUsed":["KHR_xmp_json_ld"],"extensionsRequired":["KHR_xmp_json_ld"],` +
		`"nodes":[{"mesh":0,"name":"\\\"NaN\\","extras":{"range":111}}],` +
		`"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[222,222],"max":"none"}]`)
	data = bytes.ReplaceAll(data, []byte("111"), []byte("-Infinity"))
	data = bytes.ReplaceAll(data, []byte("222"), []byte("NaN"))

	model := modeltest.LoadFile(t, data)
	modeltest.ExpectEqual(t, model.Warnings, nil)
	modeltest.ExpectEqual(t, model.Nodes[0].Name, `\"NaN\`)
}

func TestImport_ColorFactorOfAnyLength(t *testing.T) {
	for factor, expected := range map[string]mgl32.Vec4{
		"[1,0,0]":       {1, 0, 0, 1},
		"[0,null,0,1]":  {0, 1, 0, 1},
		"[0,0,1,0.5,7]": {0, 0, 1, 0.5},
	} {
		model := loadTriangle(t, `"materials":[{"pbrMetallicRoughness":{"baseColorFactor":`+factor+`}}]`)
		modeltest.ExpectEqual(t, model.Materials[0].BaseColor, expected)
		expectWarning(t, model, "color factor")
	}
}

func TestImport_NonFinitePositionRemovesItsTriangle(t *testing.T) {
	model := loadTriangle(t, `"accessors":[{"bufferView":1,"componentType":5126,"count":6,"type":"VEC3"}]`,
		[]float32{float32(math.NaN()), 9, 9, 9, 9, 9, 9, 9, 9, 1, 1, 1, 2, 1, 1, 1, 2, 1})
	checkInvariants(t, model)
	expectWarning(t, model, "NaN or infinite")
	modeltest.ExpectEqual(t, *model.Describe().Bounds, scene.Box{Min: mgl64.Vec3{1, 1, 1}, Max: mgl64.Vec3{2, 2, 1}})
}

func TestImport_TangentsWithoutNormalsAreIgnored(t *testing.T) {
	model := loadTriangle(t, modeltest.WithPrimitive(`"attributes":{"POSITION":0,"TANGENT":0}`))
	modeltest.ExpectEqual(t, model.Meshes[0].Primitives[0].Tangents, nil)
}

func TestImport_MissingUVSetUsesTheFirst(t *testing.T) {
	model := loadTriangle(t, modeltest.WithImages(`{"bufferView":1}`)+
		`,"materials":[{"emissiveTexture":{"index":0,"texCoord":1}}]`, modeltest.EncodeGrayPNG(1, 0))
	expectWarning(t, model, "no TEXCOORD_1")
	uvs := []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}} // from a VEC3 accessor
	modeltest.ExpectEqual(t, model.Meshes[0].Primitives[0].UVs, [][]mgl32.Vec2{uvs, uvs})
}

func TestImport_CesiumRTC(t *testing.T) {
	model := loadTriangle(t, `"extensionsRequired":["CESIUM_RTC"],"extensions":{"CESIUM_RTC":{"center":[4e6,5e6,6e6]}}`)
	modeltest.ExpectEqual(t, model.Describe().Bounds.Min, mgl64.Vec3{4e6, 6e6, -5e6})
}
