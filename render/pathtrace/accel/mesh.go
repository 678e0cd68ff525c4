package accel

import (
	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
)

const trianglesPerTask = 1 << 14

func newTriangleRecord(a, b, c mgl32.Vec3) triangleRecord {
	return triangleRecord{origin: a, edge1: b.Sub(a), edge2: c.Sub(a)}
}

// computeBounds returns the triangle's box, enlarged so that rounding in the slab test loses no ray.
func (t *triangleRecord) computeBounds() box {
	const relativePadding = 1.0 / (1 << 20)
	bounds := box{min: t.origin, max: t.origin}
	bounds.includePoint(t.origin.Add(t.edge1))
	bounds.includePoint(t.origin.Add(t.edge2))
	for axis := range 3 {
		padding := relativePadding * (mgl32.Abs(bounds.min[axis]) + mgl32.Abs(bounds.max[axis]))
		bounds.min[axis] -= padding
		bounds.max[axis] += padding
	}
	return bounds
}

func buildTriangleTree(triangles []triangleRecord) tree {
	items := make([]item, len(triangles))
	parallel.For(len(items), trianglesPerTask, func(start, end int) {
		for index := start; index < end; index++ {
			items[index] = item{bounds: triangles[index].computeBounds(), index: int32(index)}
		}
	})
	return buildTree(items, maxLeafTriangles)
}

// appendMesh appends triangles in the order of t, and the nodes of t fitted to them. It returns the mesh's root.
func (tables *Tables) appendMesh(t tree, triangles []triangleRecord) (root int32, bounds box) {
	firstTriangle := len(tables.triangles)
	for _, index := range t.order {
		tables.triangles = append(tables.triangles, triangles[index])
	}
	ordered := tables.triangles[firstTriangle:]
	return tables.appendNodes(t, firstTriangle, func(position int) box { return ordered[position].computeBounds() })
}

// appendNodes appends the nodes of t, whose items start at firstItem in their table. getBounds returns the box of the
// item at a position in t.order.
func (tables *Tables) appendNodes(t tree, firstItem int, getBounds func(position int) box) (root int32, bounds box) {
	firstNode := len(tables.nodes)
	tables.nodes = append(tables.nodes, make([]nodeRecord, len(t.children))...)
	nodes := tables.nodes[firstNode:]

	measure := func(child reference) box {
		if !child.isLeaf() {
			node := &nodes[child]
			childBounds := box{min: node.leftMin, max: node.leftMax}
			childBounds.include(&box{min: node.rightMin, max: node.rightMax})
			return childBounds
		}
		leafBounds := newEmptyBox()
		first, count := child.getLeafRange()
		for position := first; position < first+count; position++ {
			leafBounds.include(new(getBounds(position)))
		}
		return leafBounds
	}
	for index := len(nodes) - 1; index >= 0; index-- {
		children := t.children[index]
		left, right := measure(children[0]), measure(children[1])
		nodes[index] = nodeRecord{
			leftMin:  left.min,
			leftMax:  left.max,
			left:     children[0].offset(firstNode, firstItem),
			rightMin: right.min,
			rightMax: right.max,
			right:    children[1].offset(firstNode, firstItem),
		}
	}
	return int32(firstNode), measure(0)
}
