package gltf_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/internal/modeltest"
	"glimpse/scene"
)

func TestImport_EmptyMaterialHasDefaults(t *testing.T) {
	// The second material is the default one, which the primitive uses.
	expected := []scene.Material{scene.NewMaterial(""), scene.NewMaterial("")}
	modeltest.ExpectEqual(t, loadTriangle(t, `"materials":[{}]`).Materials, expected)
}

func TestImport_PrefersExtensionImage(t *testing.T) {
	const webpURI = "data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAAAdQiirUo/+BiOh/AAA="
	model := loadTriangle(t, modeltest.WithImages(`{"uri":"fallback.png"},{"uri":"`+webpURI+`"}`)+`,
		"extensionsRequired":["EXT_texture_webp"],
		"textures":[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}]`)

	image := model.Images[model.Materials[0].Textures[scene.BaseColorMap].Image]
	modeltest.ExpectEqual(t, image.Pix, []byte{10, 20, 30, 255})
}

// V points down, so a counterclockwise rotation by 90 degrees maps +U to -V.
func TestImport_TextureTransform(t *testing.T) {
	overrides := modeltest.WithImages(`{"bufferView":1}`) + `,"materials":[{"emissiveTexture":{"index":0,"extensions":
		{"KHR_texture_transform":{"offset":[0,1],"rotation":1.5707963267949,"scale":[0.5,0.25],"texCoord":1}}}}]`
	imported := loadTriangle(t, overrides, modeltest.EncodeGrayPNG(1, 0))

	for _, model := range []*scene.Model{imported, modeltest.LoadFile(t, encodeGLB(imported))} {
		texture := model.Materials[0].Textures[scene.EmissiveMap]
		modeltest.ExpectEqual(t, texture.UVSet, 1)
		uv := texture.Transform.Mul3x1(mgl32.Vec3{1, 1, 1})
		if math.Hypot(float64(uv[0]-0.25), float64(uv[1]-0.5)) > 1e-6 {
			t.Errorf("(1, 1) maps to %v, expected (0.25, 0.5)", uv)
		}
	}
}
