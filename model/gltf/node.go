package gltf

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

func (r *reader) readNodes() error {
	r.isMeshUsed = make([]bool, len(r.doc.Meshes))
	r.isSkinUsed = make([]bool, len(r.doc.Skins))
	var err error
	r.model.Nodes, err = convertArray("nodes", r.doc.Nodes, r.readNode)
	return err
}

func (r *reader) readNode(def *nodeDef) (scene.Node, error) {
	children, err := convertIndices("children", def.Children, "nodes", len(r.doc.Nodes))
	if err != nil {
		return scene.Node{}, err
	}
	err = cmp.Or(
		checkIndex("mesh", def.Mesh, "meshes", len(r.doc.Meshes)),
		checkIndex("skin", def.Skin, "skins", len(r.doc.Skins)),
	)
	if err != nil {
		return scene.Node{}, err
	}
	if def.Mesh != nil {
		r.isMeshUsed[*def.Mesh] = true
	}
	if def.Skin != nil {
		r.isSkinUsed[*def.Skin] = true
	}

	light := r.dropInvalidIndex(def.Extensions.LightsPunctual.Light, "lights", len(r.model.Lights))
	node := scene.Node{
		Name:        def.Name,
		Extras:      parseExtras(def.Extras),
		Children:    children,
		Hidden:      !valueOr(def.Extensions.Visibility.Visible, true),
		Mesh:        toSceneIndex(def.Mesh),
		Skin:        toSceneIndex(def.Skin),
		Camera:      toSceneIndex(r.dropInvalidIndex(def.Camera, "cameras", len(r.doc.Cameras))),
		Light:       toSceneIndex(light),
		Translation: valueOr(def.Translation, [3]float64{}),
		Rotation:    scene.UnitQuat(valueOr(def.Rotation, [4]float64{})),
		Scale:       valueOr(def.Scale, [3]float64{1, 1, 1}),
	}
	// Some exporters write an identity matrix in addition to the intended translation, rotation and scale.
	if def.Matrix != nil && makeAffine(*def.Matrix) != mgl64.Ident4() {
		node.Matrix = new(makeAffine(*def.Matrix))
	}
	if def.Weights != nil {
		node.Weights, err = r.readMorphWeights(def.Weights, r.countMorphTargets(node.Mesh))
	}
	return node, err
}
