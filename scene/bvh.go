package scene

import (
	"math"

	"glimpse/internal/parallel"
)

const branchingFactor = 8

// bvh is a bounding volume hierarchy, stored as the boxes of each level. Level 0 holds the leaves and the last level
// the root. Leaves keep their input order: real files are spatially coherent enough that sorting would cost more than
// it saves.
type bvh [][]Box

// buildBVH builds a hierarchy of leafCount leaves, which must be positive. Each parallel task computes the bounds of
// leavesPerTask leaves.
func buildBVH(leafCount, leavesPerTask int, computeLeafBounds func(leaf int) Box) bvh {
	level := make([]Box, leafCount)
	parallel.For(leafCount, leavesPerTask, func(start, end int) {
		for leaf := start; leaf < end; leaf++ {
			level[leaf] = computeLeafBounds(leaf)
		}
	})

	tree := bvh{level}
	for len(level) > 1 {
		level = buildParentLevel(level)
		tree = append(tree, level)
	}
	return tree
}

func buildParentLevel(children []Box) []Box {
	parents := make([]Box, countChunks(len(children), branchingFactor))
	for i := range parents {
		parents[i] = EmptyBox()
		for _, child := range chunkAt(children, i, branchingFactor) {
			parents[i].expand(&child.Min, &child.Max)
		}
	}
	return parents
}

func (tree bvh) rootBounds() Box {
	return tree[len(tree)-1][0]
}

// bvhQuery maximizes a score over the leaves of a bvh by branch and bound.
type bvhQuery struct {
	upperBound func(*Box) float64                   // returns an upper bound of the scores inside the box
	scoreLeaf  func(leaf int, best float64) float64 // returns the maximum of best and the leaf's score
}

// maximize returns the maximum of best and the scores of all leaves of tree.
func (q bvhQuery) maximize(tree bvh, best float64) float64 {
	return q.visitChildren(tree, len(tree)-1, 0, best)
}

// visitChildren visits the nodes in level that are children of parent, in descending order of their upper bounds.
func (q bvhQuery) visitChildren(tree bvh, level, parent int, best float64) float64 {
	children := chunkAt(tree[level], parent, branchingFactor)
	var upperBounds [branchingFactor]float64
	for i := range children {
		upperBounds[i] = q.upperBound(&children[i])
	}

	for {
		child := findMaxAbove(upperBounds[:len(children)], best)
		if child == None {
			return best
		}
		upperBounds[child] = math.Inf(-1)

		node := parent*branchingFactor + child
		if level == 0 {
			best = q.scoreLeaf(node, best)
		} else {
			best = q.visitChildren(tree, level-1, node, best)
		}
	}
}

// findMaxAbove returns the index of the largest value, or None if no value exceeds threshold.
func findMaxAbove(values []float64, threshold float64) int {
	index := None
	for i, value := range values {
		if value > threshold {
			index = i
			threshold = value
		}
	}
	return index
}

// countChunks returns the number of chunks of chunkSize that hold itemCount items.
func countChunks(itemCount, chunkSize int) int {
	return (itemCount + chunkSize - 1) / chunkSize
}

// chunkAt returns the chunk of items with the given index. The last chunk may be shorter than chunkSize.
func chunkAt[T any](items []T, index, chunkSize int) []T {
	return items[index*chunkSize : min((index+1)*chunkSize, len(items))]
}
