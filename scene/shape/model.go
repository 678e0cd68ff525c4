package shape

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// NewModel returns a model with one empty scene.
func NewModel() *scene.Model {
	return &scene.Model{Scenes: []scene.Scene{{}}}
}

// Add appends material, a mesh that holds primitive, and a root node of the first scene to model. It returns the index
// of the node. Unless it is the identity, matrix becomes the node's Matrix.
func Add(model *scene.Model, name string, primitive scene.Primitive, material scene.Material, matrix mgl64.Mat4) int {
	primitive.Material = len(model.Materials)
	model.Materials = append(model.Materials, material)

	node := scene.NewNode(name)
	node.Mesh = len(model.Meshes)
	model.Meshes = append(model.Meshes, scene.Mesh{Name: name, Primitives: []scene.Primitive{primitive}})
	if matrix != mgl64.Ident4() {
		node.Matrix = &matrix
	}
	return AddNode(model, scene.None, node)
}

// AddNode appends node as a child of parent, or as a root of the first scene if parent is scene.None. It returns the
// index of the node.
func AddNode(model *scene.Model, parent int, node scene.Node) int {
	index := len(model.Nodes)
	model.Nodes = append(model.Nodes, node)
	if parent == scene.None {
		model.Scenes[0].Roots = append(model.Scenes[0].Roots, index)
	} else {
		model.Nodes[parent].Children = append(model.Nodes[parent].Children, index)
	}
	return index
}
