package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// visibility is the state of a node under KHR_node_visibility. A node has the highest of its own and its parent's.
type visibility int8

const (
	alwaysVisible visibility = iota
	currentlyVisible
	currentlyHidden
	alwaysHidden
)

// computeVisibility returns the visibility of each node, or nil if all are always visible.
func (p *posedProperties) computeVisibility(model *Model) []visibility {
	if p.isHidden == nil && !slices.ContainsFunc(model.Nodes, func(node Node) bool { return node.Hidden }) {
		return nil
	}
	states := make([]visibility, len(model.Nodes))
	for _, node := range model.WalkNodes(model.Roots()) {
		own := alwaysVisible
		switch isHidden, isAnimated := p.isHidden[node]; {
		case isHidden:
			own = currentlyHidden
		case isAnimated:
			own = currentlyVisible
		case model.Nodes[node].Hidden:
			own = alwaysHidden
		}
		states[node] = max(states[node], own)
		for _, child := range model.Nodes[node].Children {
			states[child] = states[node]
		}
	}
	return states
}

// removeHiddenNodes removes the nodes that the placement never shows.
func (p *Placement) removeHiddenNodes(nodes []int) []int {
	states := p.evaluatePointers(0).computeVisibility(p.Model)
	return slices.DeleteFunc(nodes, func(node int) bool { return states != nil && states[node] == alwaysHidden })
}

func (p *posedModel) getVisibility(node int) visibility {
	if p.visibility == nil {
		return alwaysVisible
	}
	return p.visibility[node]
}

// applyVisibility hides an object by scaling it to a point, because the draws of a layout do not depend on time.
func (p *Pose) applyVisibility(object int, state visibility) {
	if state == alwaysVisible {
		return
	}
	// The renderer deforms objects that share their joints only once, so these are never shared.
	joints := slices.Clone(p.Joints[object])
	p.Joints[object] = joints
	if state == currentlyVisible {
		return
	}

	collapse := mgl64.Scale3D(0, 0, 0)
	if joints == nil {
		p.World[object] = p.World[object].Mul4(collapse)
	}
	for i := range joints {
		joints[i] = joints[0].Mul4(collapse)
	}
}
