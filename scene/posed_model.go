package scene

import "github.com/go-gl/mathgl/mgl64"

// posedModel is the node hierarchy of one placement, evaluated at one time.
type posedModel struct {
	model         *Model
	animatedNodes map[int]*animatedNode
	worldMatrices []mgl64.Mat4         // indexed by node
	jointMatrices map[int][]mgl64.Mat4 // cached by skin
	properties    *posedProperties
	visibility    []visibility // indexed by node; nil if all are visible
}

// newPosedModel evaluates every node of the model, because joints and cameras may be outside the placement's scene.
func newPosedModel(placement *Placement, time float64) *posedModel {
	model := placement.Model
	posed := &posedModel{
		model:         model,
		animatedNodes: placement.evaluateClips(time),
		worldMatrices: make([]mgl64.Mat4, len(model.Nodes)),
		jointMatrices: map[int][]mgl64.Mat4{},
		properties:    placement.evaluatePointers(time),
	}
	posed.visibility = posed.properties.computeVisibility(model)

	roots := model.Roots()
	for _, root := range roots {
		posed.worldMatrices[root] = placement.Transform.Mul4(posed.getLocalMatrix(root))
	}
	for _, parent := range model.WalkNodes(roots) {
		for _, child := range model.Nodes[parent].Children {
			posed.worldMatrices[child] = posed.worldMatrices[parent].Mul4(posed.getLocalMatrix(child))
		}
	}
	return posed
}

func (p *posedModel) getLocalMatrix(nodeIndex int) mgl64.Mat4 {
	if animated := p.animatedNodes[nodeIndex]; animated != nil && animated.hasTransform {
		return animated.transform.Mat4()
	}
	node := &p.model.Nodes[nodeIndex]
	if node.Matrix != nil {
		return *node.Matrix
	}
	return node.Mat4()
}

func (p *posedModel) getJointMatrices(skinIndex int) []mgl64.Mat4 {
	if matrices, ok := p.jointMatrices[skinIndex]; ok {
		return matrices
	}

	skin := &p.model.Skins[skinIndex]
	matrices := make([]mgl64.Mat4, len(skin.Joints))
	for i, node := range skin.Joints {
		matrices[i] = p.worldMatrices[node].Mul4(skin.InverseBind[i])
	}
	p.jointMatrices[skinIndex] = matrices
	return matrices
}

func (p *posedModel) getMorphWeights(nodeIndex int) []float64 {
	if animated := p.animatedNodes[nodeIndex]; animated != nil && animated.weights != nil {
		return animated.weights
	}
	node := &p.model.Nodes[nodeIndex]
	if node.Weights != nil {
		return node.Weights
	}
	return p.model.Meshes[node.Mesh].Weights
}
