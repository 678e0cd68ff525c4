package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	pointsPerLeaf          = 32
	indicesPerLeaf         = 3 * 32
	primitiveLeavesPerTask = 1024
)

// pointBVH is a hierarchy over points, for support queries.
type pointBVH struct {
	points []mgl32.Vec3
	tree   bvh
}

func newPointBVH(points []mgl32.Vec3) *pointBVH {
	tree := buildBVH(countChunks(len(points), pointsPerLeaf), primitiveLeavesPerTask, func(leaf int) Box {
		return computePointBounds(chunkAt(points, leaf, pointsPerLeaf))
	})
	return &pointBVH{points: points, tree: tree}
}

// support returns the maximum of best and the dot products of direction with the points transformed by world. The
// result may exceed the exact value by up to tolerance, which is added to each visited point so that the search prunes
// nodes that would improve the result by less.
func (p *pointBVH) support(world *mgl64.Mat4, direction mgl64.Vec3, best, tolerance float64) float64 {
	dotColumn := func(column int) float64 { return direction.Dot(mgl64.Vec3(world[4*column : 4*column+3])) }
	x, y, z := dotColumn(0), dotColumn(1), dotColumn(2)
	offset := dotColumn(3)

	query := bvhQuery{
		upperBound: func(box *Box) float64 { return offset + box.support(x, y, z) },
		scoreLeaf: func(leaf int, best float64) float64 {
			points := chunkAt(p.points, leaf, pointsPerLeaf)
			for i := range points {
				point := &points[i]
				score := offset + tolerance + (x*float64(point[0]) + y*float64(point[1]) + z*float64(point[2]))
				if score > best {
					best = score
				}
			}
			return best
		},
	}
	return query.maximize(p.tree, best)
}

// buildTriangleBVH builds a hierarchy whose leaves are runs of indicesPerLeaf indices.
func buildTriangleBVH(indices []uint32, getPosition func(vertex uint32) mgl64.Vec3) bvh {
	return buildBVH(countChunks(len(indices), indicesPerLeaf), primitiveLeavesPerTask, func(leaf int) Box {
		bounds := EmptyBox()
		for _, vertex := range chunkAt(indices, leaf, indicesPerLeaf) {
			position := getPosition(vertex)
			bounds.expand(&position, &position)
		}
		return bounds
	})
}
