package accel

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func newRandomTriangles(count int, getCenter func(index int) mgl32.Vec3) []triangleRecord {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	triangles := make([]triangleRecord, count)
	for index := range triangles {
		center := getCenter(index)
		offset := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(0.01)
		triangles[index] = newTriangleRecord(center, center.Add(offset), center.Sub(mgl32.Vec3{0.01, 0, 0}))
		triangles[index].id = uint32(index)
	}
	return triangles
}

// visitSubtree counts each triangle below child in visitCounts, checks that bounds contains it, and returns the depth.
func visitSubtree(t *testing.T, tables *Tables, child reference, bounds box, visitCounts []int) int {
	if !child.isLeaf() {
		node := tables.nodes[child]
		return 1 + max(
			visitSubtree(t, tables, reference(node.left), box{min: node.leftMin, max: node.leftMax}, visitCounts),
			visitSubtree(t, tables, reference(node.right), box{min: node.rightMin, max: node.rightMax}, visitCounts),
		)
	}
	first, count := child.getLeafRange()
	for _, triangle := range tables.triangles[first : first+count] {
		visitCounts[triangle.id]++
		union := bounds
		union.include(new(triangle.computeBounds()))
		if union != bounds {
			t.Fatalf("triangle %d is outside its leaf", triangle.id)
		}
	}
	return 0
}

func TestBVH_ContainsEveryTriangleOnceWithinDepthLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for name, getCenter := range map[string]func(int) mgl32.Vec3{
		"uniform":     func(int) mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} },
		"coincident":  func(int) mgl32.Vec3 { return mgl32.Vec3{1e9, 1e9, 1e9} },
		"exponential": func(index int) mgl32.Vec3 { return mgl32.Vec3{float32(uint64(1) << (index % 60)), 0, 0} },
	} {
		triangles := newRandomTriangles(3*minParallelItems, getCenter)
		var tables Tables
		root, bounds := tables.appendMesh(buildTriangleTree(triangles), triangles)
		visitCounts := make([]int, len(triangles))
		if depth := visitSubtree(t, &tables, reference(root), bounds, visitCounts); depth > maxTreeDepth {
			t.Errorf("%s: the depth is %d", name, depth)
		}
		for id, count := range visitCounts {
			if count != 1 {
				t.Fatalf("%s: triangle %d is in %d leaves", name, id, count)
			}
		}
	}
}

func BenchmarkBuildTriangleTree(b *testing.B) {
	random := rand.New(rand.NewPCG(4, 5))
	triangles := newRandomTriangles(1<<18, func(int) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
	})
	for b.Loop() {
		buildTriangleTree(triangles)
	}
}
