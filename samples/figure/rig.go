package figure

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// Rig holds the node indices of a figure in a model.
type Rig struct {
	MeshNode   int
	jointNodes []int
}

// Add adds body and a skeleton in the given pose to model. The mesh node is named after material.
func Add(model *scene.Model, material scene.Material, body *Body, pose Pose) Rig {
	meshNode := procedural.AddMerged(model, material, body.parts...)

	var skin scene.Skin
	for joint := range Joint(jointCount) {
		bone := skeleton[joint]
		node := scene.NewNode(bone.name)
		node.Rotation = pose.computeRotation(joint)

		parentNode := scene.None
		if joint == Hips {
			node.Translation = pose.computeHipPosition()
		} else {
			node.Translation = bone.position.Sub(skeleton[bone.parent].position)
			parentNode = skin.Joints[bone.parent]
		}
		skin.Joints = append(skin.Joints, shape.AddNode(model, parentNode, node))
		skin.InverseBind = append(skin.InverseBind, mgl64.Translate3D(bone.position.Mul(-1).Elem()))
	}

	model.Nodes[meshNode].Skin = len(model.Skins)
	model.Skins = append(model.Skins, skin)
	return Rig{MeshNode: meshNode, jointNodes: skin.Joints}
}

// BuildChannels returns animation channels with one keyframe per pose, evenly spaced over duration seconds.
func (r Rig) BuildChannels(duration float64, poses []Pose) []scene.Channel {
	times := shape.SampleCurve(len(poses)-1, func(t float64) float32 { return float32(t * duration) })

	translation := scene.Channel{Node: r.jointNodes[Hips], Property: scene.Translation, Times: times}
	for _, pose := range poses {
		x, y, z := pose.computeHipPosition().Elem()
		translation.Values = append(translation.Values, float32(x), float32(y), float32(z))
	}

	channels := []scene.Channel{translation}
	for joint := range Joint(jointCount) {
		rotation := scene.Channel{Node: r.jointNodes[joint], Property: scene.Rotation, Times: times}
		for _, pose := range poses {
			q := pose.computeRotation(joint)
			rotation.Values = append(rotation.Values, float32(q.X()), float32(q.Y()), float32(q.Z()), float32(q.W))
		}
		channels = append(channels, rotation)
	}
	return channels
}
