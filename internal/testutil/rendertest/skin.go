package rendertest

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// AddSkin binds the mesh of node to a new joint, and returns that joint.
func AddSkin(model *scene.Model, node int) int {
	joint := shape.AddNode(model, scene.None, scene.NewNode("joint"))
	primitive := &model.Meshes[model.Nodes[node].Mesh].Primitives[0]
	primitive.Influences = []scene.Influences{{
		Joints:  make([]mgl32.Vec4, len(primitive.Positions)),
		Weights: slices.Repeat([]mgl32.Vec4{{1}}, len(primitive.Positions)),
	}}
	model.Nodes[node].Skin = len(model.Skins)
	model.Skins = append(model.Skins, scene.Skin{Joints: []int{joint}, InverseBind: []mgl64.Mat4{mgl64.Ident4()}})
	return joint
}
