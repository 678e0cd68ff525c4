// Package procedural provides the building blocks of the samples: materials, parts, transforms, textures and noise.
package procedural

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

type vec3 = mgl64.Vec3

// AddMerged merges parts into one mesh under a root node that is named after material, and returns the node's index.
// It drops the UVs if material has no texture.
func AddMerged(model *scene.Model, material scene.Material, parts ...scene.Primitive) int {
	merged := shape.Merge(parts...)
	if material.Textures == [scene.SlotCount]*scene.Texture{} {
		merged.UVs = nil
	}
	return shape.Add(model, material.Name, merged, material, mgl64.Ident4())
}

// AddSeparate adds a mesh and a root node for each part. They share material, and are named after it with a number.
func AddSeparate(model *scene.Model, material scene.Material, parts ...scene.Primitive) {
	for i, part := range parts {
		part.Material = len(model.Materials)
		node := scene.NewNode(fmt.Sprintf("%s %d", material.Name, i+1))
		node.Mesh = len(model.Meshes)
		model.Meshes = append(model.Meshes, scene.Mesh{Name: node.Name, Primitives: []scene.Primitive{part}})
		shape.AddNode(model, scene.None, node)
	}
	model.Materials = append(model.Materials, material)
}

// AddInstanced adds a root node that draws instances of part, and returns the node's index.
func AddInstanced(model *scene.Model, material scene.Material, part scene.Primitive, instances []scene.Transform) int {
	node := AddMerged(model, material, part)
	model.Nodes[node].Instances = instances
	return node
}

// AddLight adds light to model, attached to node, which becomes a root node.
func AddLight(model *scene.Model, node scene.Node, light scene.Light) {
	node.Light = len(model.Lights)
	model.Lights = append(model.Lights, light)
	shape.AddNode(model, scene.None, node)
}
