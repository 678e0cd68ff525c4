package engine

import (
	"bytes"
	"context"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine/task"
	"glimpse/model/gltf"
	"glimpse/model/vfs"
	"glimpse/pixel"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// boxModel describes the model of a render that the engine starts itself.
type boxModel struct {
	textureCount  int
	alphaMode     scene.AlphaMode
	parameterName string // if not empty, a material parameter that differs from its default
	isMorphed     bool
	hasHiddenBox  bool // a second box is inside the first
}

func (b boxModel) newTask() task.Task {
	const outputSide = 64 // bloom has more than one level
	open := func(context.Context) (vfs.Bundle, error) {
		data, err := gltf.Write(b.build())
		return vfs.Bundle{{Name: "box.glb", Data: data}}, err
	}
	return task.Task{
		Request: request.Request{Output: request.Output{Width: new(outputSide), Height: new(outputSide)}},
		Inputs:  map[string]task.Input{request.SceneFieldPath: {Open: open}},
	}
}

func (b boxModel) build() *scene.Model {
	const textureSide = 32
	model := shape.NewModel()
	texels := bytes.Repeat([]byte{255}, 4*textureSide*textureSide)
	if b.alphaMode != scene.Opaque {
		texels[3] = 0 // a mask that removes nothing is drawn as opaque
	}
	model.Images = []pixel.Image{pixel.NewImage(texels, textureSide, textureSide)}

	box := shape.Box(1, 1, 1)
	if b.isMorphed {
		box.Targets = []scene.Target{{Positions: slices.Clone(box.Positions)}}
	}
	shape.Add(model, "box", box, b.buildMaterial(), mgl64.Ident4())
	if b.isMorphed {
		model.Meshes[0].Weights = []float64{0.5}
	}
	if b.hasHiddenBox {
		shape.Add(model, "hidden box", shape.Box(0.5, 0.5, 0.5), scene.NewMaterial("hidden box"), mgl64.Ident4())
	}
	return model
}

func (b boxModel) buildMaterial() scene.Material {
	material := scene.NewMaterial("box")
	material.AlphaMode = b.alphaMode
	if b.alphaMode != scene.Opaque {
		material.BaseColor[3] = 0.75
	}
	for slot := range b.textureCount {
		material.Textures[slot] = scene.NewTexture(0)
	}
	if b.parameterName != "" {
		switch field := reflect.ValueOf(&material).Elem().FieldByName(b.parameterName).Addr().Interface().(type) {
		case *float32:
			*field = 0.5
		case *mgl32.Vec3:
			*field = mgl32.Vec3{0.5, 0.5, 0.5}
		}
	}
	return material
}
