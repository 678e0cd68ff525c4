package gltf_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/model/internal/modeltest"
	"glimpse/pixel"
	"glimpse/scene"
)

func TestWrite_RoundTripsEveryField(t *testing.T) {
	original := newFullModel()
	loaded := modeltest.LoadFile(t, encodeGLB(original))
	for field, actual := range reflect.ValueOf(loaded).Elem().Fields() {
		if field.IsExported() {
			expected := reflect.ValueOf(original).Elem().FieldByName(field.Name)
			modeltest.ExpectEqual(t, actual.Interface(), expected.Interface())
		}
	}
}

// newFullModel returns a model that has a non-default value for every field.
func newFullModel() *scene.Model {
	transform := scene.Transform{
		Translation: mgl64.Vec3{1, 2, 3},
		Rotation:    mgl64.Quat{W: 0.5, V: mgl64.Vec3{0.5, -0.5, 0.5}},
		Scale:       mgl64.Vec3{2, -1, 4},
	}
	return &scene.Model{
		Scenes:       []scene.Scene{{Name: "one", Roots: []int{2}}, {Name: "both", Roots: []int{0, 2}}},
		DefaultScene: 1,
		Nodes:        newNodes(transform),
		Meshes:       []scene.Mesh{newMesh()},
		Materials:    []scene.Material{newLayeredMaterial(), newSpecularGlossinessMaterial(), newUnlitMaterial()},
		Images: []pixel.Image{
			{Width: 1, Height: 1, Pix: []byte{1, 2, 3, 255}},
			{Width: 1, Height: 2, Pix: []byte{9, 8, 7, 0, 6, 5, 4, 3}},
		},
		Skins: []scene.Skin{{Joints: []int{0, 1}, InverseBind: []mgl64.Mat4{mgl64.Ident4(), transform.Mat4()}}},
		Clips: []scene.Clip{newClip()},
		Cameras: []scene.Camera{
			{Name: "perspective", FOV: 1, Near: 0.1},
			{Orthographic: true, Height: 3, Near: 1, Far: 9},
		},
		Lights: []scene.Light{
			{Kind: scene.Spot, Color: mgl64.Vec3{1, 0.5, 0}, Intensity: 7, Range: 3, InnerCone: 0.2, OuterCone: 0.4},
		},
		Variants: []string{"day", "night"},
	}
}

func newNodes(transform scene.Transform) []scene.Node {
	skinned := scene.NewNode("skinned")
	skinned.Mesh = 0
	skinned.Skin = 0
	skinned.Weights = []float64{0.5, 0}
	skinned.Children = []int{1}
	skinned.Extras = scene.Extras{"xray": []any{1.0, true}}

	joint := scene.NewNode("joint")
	joint.Transform = transform
	joint.Camera = 1
	joint.Light = 0
	joint.Hidden = true

	instanced := scene.NewNode("instanced")
	instanced.Mesh = 0
	instanced.Matrix = new(transform.Mat4())
	instanced.Instances = []scene.Transform{transform, instanced.Transform}

	return []scene.Node{skinned, joint, instanced}
}

func newMesh() scene.Mesh {
	repeatPerVertex := func(value mgl32.Vec4) []mgl32.Vec4 { return slices.Repeat([]mgl32.Vec4{value}, 3) }
	positions := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	normals := []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}

	triangle := scene.Primitive{
		Topology:  scene.Triangles,
		Indices:   []uint32{2, 0, 1},
		Positions: positions,
		Normals:   normals,
		Tangents:  repeatPerVertex(mgl32.Vec4{1, 0, 0, -1}),
		Colors:    repeatPerVertex(mgl32.Vec4{1, 0.5, 0, 0.25}),
		UVs:       [][]mgl32.Vec2{{{0, 0}, {1, 0}, {0, 1}}, {{2, 2}, {3, 2}, {2, 3}}},
		Influences: []scene.Influences{
			{Joints: repeatPerVertex(mgl32.Vec4{1}), Weights: repeatPerVertex(mgl32.Vec4{0.75})},
			{Joints: repeatPerVertex(mgl32.Vec4{}), Weights: repeatPerVertex(mgl32.Vec4{0.25})},
		},
		Targets:  []scene.Target{{Positions: normals, Normals: positions, Tangents: positions}, {Positions: positions}},
		Variants: map[int]int{0: 1, 1: 2},
	}
	line := scene.Primitive{Topology: scene.Lines, Indices: []uint32{0, 1}, Positions: positions, Material: 1}
	line.UVs = triangle.UVs

	return scene.Mesh{
		Name:       "mesh",
		Extras:     scene.Extras{"a": 1.0},
		Primitives: []scene.Primitive{triangle, line},
		Weights:    []float64{0, 1},
	}
}

// newLayeredMaterial sets the factors by reflection, so that a field without a glTF binding fails the round trip.
func newLayeredMaterial() scene.Material {
	material := scene.NewMaterial("layered")
	fields := reflect.ValueOf(&material).Elem()
	for i := range fields.NumField() {
		field := fields.Field(i)
		value := float32(i) / 64
		switch field.Interface().(type) {
		case float32:
			field.Set(reflect.ValueOf(value))
		case mgl32.Vec3:
			field.Set(reflect.ValueOf(mgl32.Vec3{value, 0.5, 0.25}))
		}
	}

	for slot := range scene.SlotCount {
		material.Textures[slot] = &scene.Texture{
			Image:        int(slot % 2),
			UVSet:        int(slot / 2 % 2),
			Transform:    mgl32.Translate2D(float32(slot), 2).Mul3(mgl32.Scale2D(3, -4)),
			WrapS:        scene.Wrap(slot % 3),
			WrapT:        scene.Mirror,
			Nearest:      slot > 4,
			NoMipmaps:    slot > 8,
			MinNearest:   slot%2 == 1,
			NearestLevel: slot < 4,
		}
	}
	material.Emissive = mgl32.Vec3{5, 0.3, 0}
	material.AlphaMode = scene.Mask
	material.Extras = scene.Extras{"surface": "ice"}
	return material
}

func newSpecularGlossinessMaterial() scene.Material {
	material := scene.NewMaterial("specular-glossiness")
	material.SpecularGlossiness = true
	material.Metallic = 0
	material.Roughness = 0.25
	material.SpecularColor = mgl32.Vec3{0.1, 0.2, 0.3}
	material.Textures[scene.BaseColorMap] = scene.NewTexture(0)
	material.Textures[scene.SpecularColorMap] = scene.NewTexture(1)
	return material
}

func newUnlitMaterial() scene.Material {
	material := scene.NewMaterial("unlit")
	material.Unlit = true
	material.DoubleSided = true
	material.AlphaMode = scene.Blend
	material.BaseColor = mgl32.Vec4{0.1, 0.2, 0.3, 0.4}
	return material
}

func newClip() scene.Clip {
	return scene.Clip{Name: "wave", Duration: 2, Channels: []scene.Channel{
		{Node: 1, Property: scene.Rotation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 1, 0, 0, 0}},
		{Node: 1, Property: scene.Scale, Interpolation: scene.Step, Times: []float32{2}, Values: []float32{1, 2, 3}},
		{
			Property:      scene.Weights,
			Interpolation: scene.CubicSpline,
			Times:         []float32{1},
			Values:        []float32{0, 0, 1, 2, 0, 0},
		},
	}}
}
