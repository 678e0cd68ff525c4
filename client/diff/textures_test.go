package diff

import (
	"math/rand/v2"
	"slices"
	"testing"

	"glimpse/pixel"
	"glimpse/scene"
)

const testImageSize = 64

// newNoiseImage returns an image whose texels differ from mid-gray by up to amplitude, so that it is uniform from afar.
func newNoiseImage(seed uint64, amplitude int) pixel.Image {
	random := rand.New(rand.NewPCG(seed, 0))
	image := pixel.NewImage(nil, testImageSize, testImageSize)
	for i := range image.Pix {
		image.Pix[i] = byte(128 - amplitude + random.IntN(2*amplitude+1))
	}
	return image
}

// newTexturedModel returns the materials cloth and wood, each with its own normal map and with one roughness map.
func newTexturedModel() *scene.Model {
	model := &scene.Model{Images: []pixel.Image{newNoiseImage(0, 60), newNoiseImage(1, 60), newNoiseImage(2, 60)}}
	for i, name := range []string{"cloth", "wood"} {
		material := scene.NewMaterial(name)
		material.Metallic = 0
		material.Textures[scene.NormalMap] = scene.NewTexture(i)
		material.Textures[scene.MetallicRoughnessMap] = scene.NewTexture(2)
		model.Materials = append(model.Materials, material)
	}
	return model
}

func invertChannel(image pixel.Image, channel int) {
	for texel := range slices.Chunk(image.Pix, len(channelNames)) {
		texel[channel] = 255 - texel[channel]
	}
}

func anonymizeMaterials(model *scene.Model) {
	slices.Reverse(model.Materials)
	for i := range model.Materials {
		model.Materials[i].Name = ""
	}
}

func TestFindTextureChanges_ReportsOnlyLostAndInvertedTextures(t *testing.T) {
	const (
		invertedRed   = `material "cloth" has the red channel of its normal texture inverted`
		invertedGreen = `material "cloth" has the green channel of its normal texture inverted`
		lostNormal    = `material "cloth" has lost its normal texture`
	)
	for name, test := range map[string]struct {
		edit     func(*scene.Model)
		expected []string
	}{
		"renamed and reordered": {edit: anonymizeMaterials},
		"repacked":              {edit: func(m *scene.Model) { m.Images[0] = newNoiseImage(9, 60) }},
		"unused channel":        {edit: func(m *scene.Model) { invertChannel(m.Images[2], 2) }},
		"inverted twice": {edit: func(m *scene.Model) {
			invertChannel(m.Images[0], 0)
			invertChannel(m.Images[0], 1)
			m.Materials[0].NormalScale = -1
		}},
		"red":   {edit: func(m *scene.Model) { invertChannel(m.Images[0], 0) }, expected: []string{invertedRed}},
		"green": {edit: func(m *scene.Model) { invertChannel(m.Images[0], 1) }, expected: []string{invertedGreen}},
		"negated scale": {
			edit:     func(m *scene.Model) { m.Materials[0].NormalScale = -1 },
			expected: []string{invertedRed, invertedGreen},
		},
		"zero scale": {edit: func(m *scene.Model) { m.Materials[0].NormalScale = 0 }, expected: []string{lostNormal}},
		"flattened": {
			edit:     func(m *scene.Model) { m.Images[0] = newNoiseImage(0, 1) },
			expected: []string{lostNormal},
		},
		"lost shared texture": {
			edit:     func(m *scene.Model) { m.Materials[1].Textures[scene.MetallicRoughnessMap] = nil },
			expected: []string{`material "wood" has lost its roughness texture`},
		},
		"lost without names": {
			edit: func(m *scene.Model) {
				m.Materials[0].Textures[scene.NormalMap] = nil
				anonymizeMaterials(m)
			},
			expected: []string{lostNormal},
		},
		"inverted without names": {
			edit: func(m *scene.Model) {
				invertChannel(m.Images[0], 1)
				anonymizeMaterials(m)
			},
			expected: []string{"material #1 has the green channel of its normal texture inverted"},
		},
	} {
		edited, materialIndices := newTexturedModel(), []int{0, 1}
		test.edit(edited)
		oldSamples := newTexturedModel().SampleTextures(materialIndices)
		actual := findTextureChanges(oldSamples, edited.SampleTextures(materialIndices))
		if !slices.Equal(actual, test.expected) {
			t.Errorf("%s: changes = %q, expected %q", name, actual, test.expected)
		}
	}
}

func TestFindTextureChanges_ReportsSharedTextureOfUnnamedMaterial(t *testing.T) {
	original, edited, materialIndices := newTexturedModel(), newTexturedModel(), []int{0, 1}
	anonymizeMaterials(original)
	anonymizeMaterials(edited)
	edited.Materials[1].Textures[scene.MetallicRoughnessMap] = nil
	actual := findTextureChanges(original.SampleTextures(materialIndices), edited.SampleTextures(materialIndices))
	if expected := []string{"material #1 has lost its roughness texture"}; !slices.Equal(actual, expected) {
		t.Errorf("changes = %q, expected %q", actual, expected)
	}
}

func TestFindTextureChanges_AcceptsRemovalOfUniformTexture(t *testing.T) {
	original, edited := newTexturedModel(), newTexturedModel()
	original.Images[0] = newNoiseImage(0, 1)
	edited.Materials[0].Textures[scene.NormalMap] = nil
	if actual := findTextureChanges(original.SampleTextures([]int{0}), edited.SampleTextures([]int{0})); actual != nil {
		t.Errorf("changes = %q, expected none", actual)
	}
}
