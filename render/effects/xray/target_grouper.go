package xray

import (
	"cmp"
	"slices"
	"strconv"

	"glimpse/scene"
)

// targetGrouper decides which of the objects that one selector matches form one target.
type targetGrouper struct {
	layout        *scene.Layout
	matchers      []func(string, scene.Extras) bool
	skeletonRoots []int   // by object
	namedParents  [][]int // by placement and node: the highest ancestor that the selector names
}

func newTargetGrouper(layout *scene.Layout, selector []string, skeletonRoots []int) targetGrouper {
	g := targetGrouper{layout: layout, skeletonRoots: skeletonRoots}
	for _, entry := range selector {
		g.matchers = append(g.matchers, scene.Matcher(entry))
	}
	for placementIndex, placement := range layout.Placements {
		isNamedParent := func(index int) bool {
			node := &placement.Model.Nodes[index]
			if len(node.Children) == 0 {
				return false
			}
			return node.Extras.Has(extrasKey) || g.matchesName(node.Name) ||
				placementIndex == 0 && slices.Contains(selector, "#"+strconv.Itoa(index))
		}
		g.namedParents = append(g.namedParents, findHighestAncestors(placement.Model, isNamedParent))
	}
	return g
}

func (g targetGrouper) matchesName(name string) bool {
	return name != "" && slices.ContainsFunc(g.matchers, func(matches func(string, scene.Extras) bool) bool {
		return matches(name, nil)
	})
}

// identifyTarget returns the first of these that contains an object: an added model that the selector names, a parent
// node that it names, everything that moves with one skeleton, and the object itself.
func (g targetGrouper) identifyTarget(objectIndex int) (key targetKey, name string) {
	object := g.layout.Objects[objectIndex]
	placement := g.layout.Placements[object.Placement]
	parent := g.namedParents[object.Placement][object.Node]

	key = targetKey{placement: object.Placement, node: scene.None, object: scene.None}
	name = cmp.Or(object.Name, placement.Name)
	switch {
	case g.matchesName(placement.Name):
		name = placement.Name
	case parent != scene.None:
		key.node = parent
		name = cmp.Or(placement.Model.Nodes[parent].Name, name)
	case g.skeletonRoots[objectIndex] != scene.None:
		key.node = g.skeletonRoots[objectIndex]
	default:
		key.object = objectIndex
	}
	return key, name
}
