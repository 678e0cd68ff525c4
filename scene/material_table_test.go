package scene_test

import (
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"glimpse/scene"
)

func TestMaterialParameters_ListsEveryNumericField(t *testing.T) {
	var expected, actual []string
	for field := range reflect.TypeFor[scene.Material]().Fields() {
		fieldType := field.Type
		if fieldType.Kind() == reflect.Array {
			fieldType = fieldType.Elem()
		}
		if fieldType.Kind() == reflect.Float32 {
			expected = append(expected, field.Name)
		}
	}
	for _, parameter := range scene.MaterialParameters {
		actual = append(actual, parameter.Name)
	}

	if !slices.Equal(actual, expected) {
		t.Errorf("the table lists %v, expected %v", actual, expected)
	}
}

func TestMaterialFeatures_EveryFeatureHasMacro(t *testing.T) {
	expected := bits.OnesCount32(uint32(scene.AllMaterialFeatures))
	if actual := len(scene.AllMaterialFeatures.Macros()); actual != expected {
		t.Errorf("there are %d macros, expected %d", actual, expected)
	}
}

func TestMaterial_Features(t *testing.T) {
	const multipleTextures = scene.HasBaseColorTexture | scene.HasOtherTextures
	cases := map[string]struct {
		slots    []scene.Slot
		modify   func(*scene.Material)
		expected scene.MaterialFeatures
	}{
		"default":        {},
		"base color map": {slots: []scene.Slot{scene.BaseColorMap}, expected: scene.HasBaseColorTexture},
		"normal map":     {slots: []scene.Slot{scene.NormalMap}, expected: multipleTextures},
		"specular map":   {slots: []scene.Slot{scene.SpecularMap}, expected: multipleTextures | scene.HasSpecular},
		"two UV sets": {
			slots:    []scene.Slot{scene.BaseColorMap, scene.OcclusionMap},
			modify:   func(m *scene.Material) { m.Textures[scene.OcclusionMap].UVSet = 1 },
			expected: scene.TextureFeatures,
		},
		"unlit with normal map": {
			slots:  []scene.Slot{scene.NormalMap},
			modify: func(m *scene.Material) { m.Unlit = true },
		},
		"clearcoat map with a zero factor": {slots: []scene.Slot{scene.ClearcoatMap}},
		"thickness without transmission":   {modify: func(m *scene.Material) { m.Thickness = 1 }},

		"clearcoat":    {modify: func(m *scene.Material) { m.Clearcoat = 1 }, expected: scene.HasClearcoat},
		"sheen":        {modify: func(m *scene.Material) { m.SheenColor[1] = 1 }, expected: scene.HasSheen},
		"transmission": {modify: func(m *scene.Material) { m.Transmission = 1 }, expected: scene.HasTransmission},
		"IOR":          {modify: func(m *scene.Material) { m.IOR = 2 }, expected: scene.HasSpecular},
		"glossiness":   {modify: func(m *scene.Material) { m.SpecularGlossiness = true }, expected: scene.HasSpecular},
	}

	for name, testCase := range cases {
		material := scene.NewMaterial(name)
		for _, slot := range testCase.slots {
			material.Textures[slot] = scene.NewTexture(0)
		}
		if testCase.modify != nil {
			testCase.modify(&material)
		}
		if actual := material.Features(); actual != testCase.expected {
			t.Errorf("%s: the features are %v, expected %v", name, actual.Macros(), testCase.expected.Macros())
		}
	}
}
