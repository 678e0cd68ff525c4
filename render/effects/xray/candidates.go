package xray

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

const (
	// maxObjectFraction is the largest size of an automatic target, relative to the subject. Anything larger is the
	// terrain, the building or the body that hides the targets.
	maxObjectFraction = 0.6
	// maxMaterialPartFraction is that size for a part of a mesh. Larger parts are usually all surfaces of one material.
	maxMaterialPartFraction = 0.22
	// minDominantFraction is the size of the largest mesh under a node, relative to the node, from which that node is
	// one object instead of a collection.
	minDominantFraction = 0.5
)

// candidate is a whole object that can be the automatic target.
type candidate struct {
	target
	bounds scene.Box
}

// computeSolidity returns 1 for a compact shape, and much less for a wall, a floor or a pole.
func (c candidate) computeSolidity() float64 {
	size := c.bounds.Size()
	ratio := mgl64.Clamp(3*slices.Min(size[:])/slices.Max(size[:]), 0.05, 1)
	return ratio * ratio
}

// grouping selects whether parts that are attached to each other form one candidate.
type grouping bool

const (
	assemblies  grouping = true
	singleParts grouping = false
)

// groupings is in order of preference. A part, such as a cushion on a chair, is a target only if no assembly is hidden.
var groupings = []grouping{assemblies, singleParts}

// listCandidates returns up to maxCount disjoint objects, in descending order of the product of their solidity and
// getArea. It omits those whose area is 0.
func listCandidates(pose *scene.Pose, group grouping, maxCount int, getArea func(scene.Box) float64) []candidate {
	type rankedPart struct {
		candidate
		rank float64
	}
	var parts []rankedPart
	for _, part := range listParts(pose) {
		if rank := getArea(part.bounds) * part.computeSolidity(); rank > 0 {
			parts = append(parts, rankedPart{candidate: part, rank: rank})
		}
	}
	slices.SortStableFunc(parts, func(a, b rankedPart) int { return cmp.Compare(b.rank, a.rank) })

	var candidates []candidate
	for _, part := range parts {
		index := slices.IndexFunc(candidates, func(c candidate) bool { return isAttached(part.bounds, c.bounds) })
		if index >= 0 && group == assemblies {
			candidates[index].draws = append(candidates[index].draws, part.draws...)
		} else if len(candidates) < maxCount {
			candidates = append(candidates, part.candidate)
		}
	}
	for index := range candidates {
		slices.Sort(candidates[index].draws)
		candidates[index].bounds = computeBounds(pose, candidates[index].draws)
	}
	return candidates
}

// isAttached reports whether part touches body and hardly extends beyond it, like a lid or a roof. Much smaller
// parts are separate objects, because the bounds of a body can be mostly empty.
func isAttached(part, body scene.Box) bool {
	if part.Diagonal() < 0.35*body.Diagonal() {
		return false
	}
	gap, overhang := 0.01*body.Diagonal(), 0.25*body.Diagonal()
	for axis := range part.Min {
		if part.Min[axis] > body.Max[axis]+gap || part.Max[axis] < body.Min[axis]-gap ||
			part.Min[axis] < body.Min[axis]-overhang || part.Max[axis] > body.Max[axis]+overhang {
			return false
		}
	}
	return true
}

// listParts partitions the rigid draws of the subject by the highest node that is one object. A mesh that is too large
// is split by material, because many exporters write a whole scene as one mesh.
func listParts(pose *scene.Pose) []candidate {
	layout, subject := pose.Layout, pose.Subject()
	subjectSize := subject.Bounds().Diagonal()
	maxSize := maxObjectFraction * subjectSize
	objectNodes := findObjectNodes(pose, maxSize)

	var parts []candidate
	indicesByKey := map[targetKey]int{}
	for drawIndex, draw := range layout.Draws {
		bounds := pose.DrawBounds(drawIndex)
		if !subject.Contains(drawIndex) || draw.Skinned || draw.Primitive.Topology != scene.Triangles ||
			bounds.Diagonal() > maxSize {
			continue
		}
		object := layout.Objects[draw.Object]
		node := objectNodes[object.Placement][object.Node]
		key := targetKey{placement: object.Placement, node: node, object: scene.None}
		name := object.Name
		switch {
		case key.node != scene.None:
			name = cmp.Or(layout.Placements[object.Placement].Model.Nodes[key.node].Name, name)
		case pose.ObjectBounds(draw.Object).Diagonal() <= maxSize:
			key.object = draw.Object
		case bounds.Diagonal() > maxMaterialPartFraction*subjectSize:
			continue
		default:
			name = cmp.Or(layout.DrawMaterial(drawIndex).Name, name)
			parts = append(parts, candidate{target: target{name: name, draws: []int{drawIndex}}, bounds: bounds})
			continue
		}

		index, exists := indicesByKey[key]
		if !exists {
			index = len(parts)
			indicesByKey[key] = index
			parts = append(parts, candidate{target: target{name: name}, bounds: bounds})
		}
		parts[index].draws = append(parts[index].draws, drawIndex)
		parts[index].bounds = parts[index].bounds.Union(bounds)
	}
	return parts
}

// findObjectNodes returns, by placement and node, the highest ancestor whose meshes form one object, or scene.None.
func findObjectNodes(pose *scene.Pose, maxSize float64) [][]int {
	type subtree struct {
		bounds      scene.Box
		maxMeshSize float64
	}
	layout := pose.Layout
	subtrees := make([][]subtree, len(layout.Placements))
	for index, placement := range layout.Placements {
		subtrees[index] = slices.Repeat([]subtree{{bounds: scene.EmptyBox()}}, len(placement.Model.Nodes))
	}
	merge := func(a, b subtree) subtree {
		return subtree{bounds: a.bounds.Union(b.bounds), maxMeshSize: max(a.maxMeshSize, b.maxMeshSize)}
	}
	for index, object := range layout.Objects {
		bounds, tree := pose.ObjectBounds(index), &subtrees[object.Placement][object.Node]
		*tree = merge(*tree, subtree{bounds: bounds, maxMeshSize: bounds.Diagonal()})
	}

	objectNodes := make([][]int, len(layout.Placements))
	for index, placement := range layout.Placements {
		model, trees := placement.Model, subtrees[index]
		for _, node := range slices.Backward(model.WalkNodes(model.Roots())) {
			for _, child := range model.Nodes[node].Children {
				trees[node] = merge(trees[node], trees[child])
			}
		}
		objectNodes[index] = findHighestAncestors(model, func(node int) bool {
			size := trees[node].bounds.Diagonal()
			return size <= maxSize && trees[node].maxMeshSize >= minDominantFraction*size
		})
	}
	return objectNodes
}
