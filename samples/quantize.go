package samples

import (
	"glimpse/scene"
)

// quantizeTransforms gives the transforms of model the precision that they have in a glTF file: instance transforms
// and inverse bind matrices are float32, and rotations are normalized. A sample therefore renders the same pixels as
// the GLB export of its generator's output.
func quantizeTransforms(model *scene.Model) {
	for i := range model.Nodes {
		node := &model.Nodes[i]
		node.Rotation = scene.UnitQuat(node.Rotation.V.Vec4(node.Rotation.W))
		for j := range node.Instances {
			quantizeInstance(&node.Instances[j])
		}
	}

	for _, skin := range model.Skins {
		for i := range skin.InverseBind {
			roundToFloat32(skin.InverseBind[i][:])
		}
	}
}

func quantizeInstance(instance *scene.Transform) {
	roundToFloat32(instance.Translation[:])
	roundToFloat32(instance.Scale[:])

	rotation := instance.Rotation.V.Vec4(instance.Rotation.W)
	roundToFloat32(rotation[:])
	instance.Rotation = scene.UnitQuat(rotation)
}

func roundToFloat32(values []float64) {
	for i, value := range values {
		values[i] = float64(float32(value))
	}
}
