package scene_test

import (
	"slices"
	"testing"

	"glimpse/pixel"
	"glimpse/scene"
)

func TestSampleTextures_ListsChannelsThatAffectShading(t *testing.T) {
	material := scene.NewMaterial("a")
	material.Metallic = 0
	material.NormalScale = -3
	for _, slot := range []scene.Slot{scene.MetallicRoughnessMap, scene.NormalMap, scene.ClearcoatNormalMap} {
		material.Textures[slot] = scene.NewTexture(1)
	}
	texel := []byte{1, 2, 3, 4}
	model := &scene.Model{Materials: []scene.Material{material}, Images: []pixel.Image{{}, pixel.NewImage(texel, 1, 1)}}

	samples := model.SampleTextures([]int{0})
	expected := []scene.TexturedParameter{
		{Name: "normal", Channel: 0, Factor: -1},
		{Name: "normal", Channel: 1, Factor: -1},
		{Name: "roughness", Channel: 1, Factor: 1},
	}
	if actual := samples.Materials[0].Parameters; !slices.Equal(actual, expected) {
		t.Errorf("parameters = %v, expected %v", actual, expected)
	}
	if len(samples.Images) != 1 || !slices.Equal(samples.Images[0], slices.Repeat(texel, scene.TextureSampleCount)) {
		t.Errorf("there are %d images, expected one that repeats %v", len(samples.Images), texel)
	}
}

func TestSampleTextures_RejectsTooManyImages(t *testing.T) {
	model := &scene.Model{}
	var materialIndices []int
	for index := range scene.MaxSampledImages + 1 {
		material := scene.NewMaterial("")
		material.Textures[scene.BaseColorMap] = scene.NewTexture(index)
		model.Materials = append(model.Materials, material)
		model.Images = append(model.Images, pixel.NewImage(nil, 1, 1))
		materialIndices = append(materialIndices, index)
	}
	if samples := model.SampleTextures(materialIndices); samples != nil {
		t.Errorf("sampled %d images, expected none", len(samples.Images))
	}
}
