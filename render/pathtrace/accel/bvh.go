package accel

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	binCount = 16
	// traversalCost is the cost of visiting a node, relative to that of intersecting one item.
	traversalCost = 1.2
	// maxSAHDepth is the depth from which nodes are split at the median, which bounds a tree's depth by maxTreeDepth.
	maxSAHDepth = 28
	// maxTreeDepth allows for 2^26 items below maxSAHDepth.
	maxTreeDepth = maxSAHDepth + 26
	// minParallelItems is the size from which a subtree is built on a goroutine of its own.
	minParallelItems = 8192
)

// box is an axis-aligned bounding box.
type box struct{ min, max mgl32.Vec3 }

func newEmptyBox() box {
	const limit = math.MaxFloat32
	return box{min: mgl32.Vec3{limit, limit, limit}, max: mgl32.Vec3{-limit, -limit, -limit}}
}

// include grows b to contain other. Comparisons skip NaN, and are faster than the min and max built-ins.
func (b *box) include(other *box) {
	for axis := range 3 {
		if other.min[axis] < b.min[axis] {
			b.min[axis] = other.min[axis]
		}
		if other.max[axis] > b.max[axis] {
			b.max[axis] = other.max[axis]
		}
	}
}

func (b *box) includePoint(point mgl32.Vec3) { b.include(&box{min: point, max: point}) }

func (b *box) halfArea() float32 {
	size := b.max.Sub(b.min)
	return size[0]*size[1] + size[1]*size[2] + size[2]*size[0]
}

// item is a triangle or an instance while its tree is being built.
type item struct {
	bounds box
	index  int32
}

// getCenter returns twice the center of the item along axis.
func (it *item) getCenter(axis int) float32 { return it.bounds.min[axis] + it.bounds.max[axis] }

// tree is the topology of a binary bounding volume hierarchy. It holds no boxes, so every pose shares it.
type tree struct {
	// children holds the two references of each inner node. Node 0 is the root, and parents precede their children.
	children [][2]reference
	// order lists the items so that those of each leaf are consecutive.
	order []int32
}

// builder builds a tree with the binned surface area heuristic. Ingo Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies" (2007). Goroutines affect only the numbering of nodes, not the topology.
type builder struct {
	items       []item
	maxLeafSize int
	children    [][2]reference
	nodeCount   atomic.Int32
}

// buildTree returns the tree of items, which it reorders. There must be at least one.
func buildTree(items []item, maxLeafSize int) tree {
	b := builder{items: items, maxLeafSize: maxLeafSize, children: make([][2]reference, len(items))}
	if root := b.buildSubtree(0, len(items), 0); root.isLeaf() {
		// The root is always an inner node. Testing its only leaf twice changes no result.
		b.children[0] = [2]reference{root, root}
		b.nodeCount.Store(1)
	}

	order := make([]int32, len(items))
	for position := range items {
		order[position] = items[position].index
	}
	return tree{children: append([][2]reference(nil), b.children[:b.nodeCount.Load()]...), order: order}
}

func (b *builder) buildSubtree(start, end, depth int) reference {
	leftCount := b.partition(b.items[start:end], depth)
	if leftCount == 0 {
		return newLeafReference(start, end-start)
	}

	node := b.nodeCount.Add(1) - 1
	children, middle := &b.children[node], start+leftCount
	if end-start < minParallelItems {
		children[0] = b.buildSubtree(start, middle, depth+1)
		children[1] = b.buildSubtree(middle, end, depth+1)
		return reference(node)
	}
	var left sync.WaitGroup
	left.Go(func() { children[0] = b.buildSubtree(start, middle, depth+1) })
	children[1] = b.buildSubtree(middle, end, depth+1)
	left.Wait()
	return reference(node)
}

// partition moves the items of the left child to the front, and returns their number, or 0 if items should be a leaf.
func (b *builder) partition(items []item, depth int) int {
	if len(items) == 1 {
		return 0
	}
	best := split{cost: float32(math.Inf(1))}
	bounds, centers := measureItems(items)
	if depth < maxSAHDepth {
		best = findBestSplit(items, centers)
	}

	leafCost := (float32(len(items)) - traversalCost) * bounds.halfArea()
	if len(items) <= b.maxLeafSize && !(best.cost < leafCost) {
		return 0
	}
	if math.IsInf(float64(best.cost), 1) {
		return len(items) / 2
	}

	leftCount := 0
	for position := range items {
		if best.findBin(&items[position]) < best.firstRightBin {
			items[leftCount], items[position] = items[position], items[leftCount]
			leftCount++
		}
	}
	return leftCount
}

func measureItems(items []item) (bounds, centers box) {
	bounds, centers = newEmptyBox(), newEmptyBox()
	for position := range items {
		itemBounds := &items[position].bounds
		bounds.include(itemBounds)
		centers.includePoint(itemBounds.min.Add(itemBounds.max))
	}
	return bounds, centers
}

// split is a plane between two of the bins along an axis.
type split struct {
	axis          int
	origin, scale float32 // map a center to its bin
	firstRightBin int
	cost          float32
}

func (s *split) findBin(it *item) int {
	return min(max(int((it.getCenter(s.axis)-s.origin)*s.scale), 0), binCount-1)
}

// findBestSplit returns the cheapest split of items. Its cost is +Inf if no plane separates them.
func findBestSplit(items []item, centers box) split {
	best := split{cost: float32(math.Inf(1))}
	for axis := range 3 {
		extent := centers.max[axis] - centers.min[axis]
		if !(extent > 0) {
			continue
		}
		candidate := split{axis: axis, origin: centers.min[axis], scale: binCount / extent, cost: best.cost}
		candidate.choosePlane(items)
		if candidate.cost < best.cost {
			best = candidate
		}
	}
	return best
}

// choosePlane sets s.firstRightBin and s.cost to those of the cheapest plane, if it is cheaper than s.cost.
func (s *split) choosePlane(items []item) {
	var bounds [binCount]box
	var counts [binCount]int
	for bin := range bounds {
		bounds[bin] = newEmptyBox()
	}
	for position := range items {
		bin := s.findBin(&items[position])
		bounds[bin].include(&items[position].bounds)
		counts[bin]++
	}

	var rightAreas [binCount]float32
	right := newEmptyBox()
	for bin := binCount - 1; bin > 0; bin-- {
		if counts[bin] > 0 {
			right.include(&bounds[bin])
			rightAreas[bin] = right.halfArea()
		}
	}
	left, leftCount := newEmptyBox(), 0
	for bin, count := range counts {
		if count == 0 {
			continue
		}
		cost := left.halfArea()*float32(leftCount) + rightAreas[bin]*float32(len(items)-leftCount)
		if leftCount > 0 && cost < s.cost {
			s.firstRightBin = bin
			s.cost = cost
		}
		left.include(&bounds[bin])
		leftCount += count
	}
}
