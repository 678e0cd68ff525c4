package xray

import (
	"slices"

	"glimpse/scene"
)

// findSkeletonRoots returns, for each object, the root joint that it moves with, or scene.None.
func findSkeletonRoots(layout *scene.Layout) []int {
	nodeRoots := make([][]int, len(layout.Placements))
	for index, placement := range layout.Placements {
		isJoint := make([]bool, len(placement.Model.Nodes))
		for _, skin := range placement.Model.Skins {
			for _, node := range skin.Joints {
				isJoint[node] = true
			}
		}
		nodeRoots[index] = findHighestAncestors(placement.Model, func(node int) bool { return isJoint[node] })
	}

	objectRoots := make([]int, len(layout.Objects))
	for _, draw := range layout.Draws {
		object := layout.Objects[draw.Object]
		node := object.Node
		if draw.Skinned {
			model := layout.Placements[object.Placement].Model
			node = model.Skins[model.Nodes[node].Skin].Joints[0]
		}
		objectRoots[draw.Object] = nodeRoots[object.Placement][node]
	}
	return objectRoots
}

// findHighestAncestors returns, for each node, the highest of itself and its ancestors that matches, or scene.None.
func findHighestAncestors(model *scene.Model, matches func(node int) bool) []int {
	ancestors := slices.Repeat([]int{scene.None}, len(model.Nodes))
	for _, node := range model.WalkNodes(model.Roots()) {
		if ancestors[node] == scene.None && matches(node) {
			ancestors[node] = node
		}
		for _, child := range model.Nodes[node].Children {
			ancestors[child] = ancestors[node]
		}
	}
	return ancestors
}
