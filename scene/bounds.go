package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
)

// spatialIndex is the top-level acceleration structure of a pose.
type spatialIndex struct {
	caches   []*primitiveCache // indexed by draw
	deformed []*deformedDraw   // indexed by draw; nil for a rigid draw
	tree     bvh               // one leaf per draw
}

func (p *Pose) buildSpatialIndex() *spatialIndex {
	draws := p.Layout.Draws
	index := &spatialIndex{
		caches:   make([]*primitiveCache, len(draws)),
		deformed: make([]*deformedDraw, len(draws)),
	}

	// A draw whose primitive cache is built costs little, so many draws need large tasks. A draw that builds its cache
	// costs much, so few draws need small tasks.
	drawsPerTask := max(16, len(draws)/32)
	index.tree = buildBVH(len(draws), drawsPerTask, func(i int) Box {
		draw := &draws[i]
		cache := p.Layout.objectModel(draw.Object).getPrimitiveCache(draw.Primitive)
		index.caches[i] = cache
		index.deformed[i] = p.newDeformedDraw(draw, cache)
		if index.deformed[i] != nil {
			return index.deformed[i].bounds
		}
		return cache.pointBVH().tree.rootBounds().Transformed(p.World[draw.Object])
	})
	return index
}

// DrawBounds returns conservative world-space bounds of a draw. It is cheaper than [Pose.ObjectBounds].
func (p *Pose) DrawBounds(draw int) Box {
	return p.spatialIndex().tree[0][draw]
}

// Bounds returns the exact world-space bounds of all draws.
func (p *Pose) Bounds() Box {
	return p.bounds()
}

func (p *Pose) computeBounds() Box {
	return computeSupportBounds(func(direction mgl64.Vec3) float64 { return p.computeSupport(direction, 0) })
}

// ObjectBounds returns the exact world-space bounds of one object.
func (p *Pose) ObjectBounds(object int) Box {
	return computeSupportBounds(func(direction mgl64.Vec3) float64 {
		best := math.Inf(-1)
		for draw := p.Layout.firstDraws[object]; draw < p.Layout.firstDraws[object+1]; draw++ {
			best = p.computeDrawSupport(draw, direction, best, 0)
		}
		return best
	})
}

// Support evaluates the support function of the pose: for each direction, it returns the maximum dot product with a
// drawn vertex in world space.
func (p *Pose) Support(directions []mgl64.Vec3) []float64 {
	return p.computeSupports(directions, 0)
}

// LooseSupport is a faster, conservative [Pose.Support]. Each result may be too large by up to 1% of the diagonal of
// the pose's bounds, times the length of the direction.
func (p *Pose) LooseSupport(directions []mgl64.Vec3) []float64 {
	return p.computeSupports(directions, p.Bounds().Diagonal()/100)
}

func (p *Pose) computeSupports(directions []mgl64.Vec3, tolerance float64) []float64 {
	return mapDirections(directions, func(direction mgl64.Vec3) float64 {
		return p.computeSupport(direction, tolerance*direction.Len())
	})
}

func mapDirections(directions []mgl64.Vec3, computeSupport func(direction mgl64.Vec3) float64) []float64 {
	const directionsPerTask = 16
	supports := make([]float64, len(directions))
	parallel.For(len(directions), directionsPerTask, func(start, end int) {
		for i := start; i < end; i++ {
			supports[i] = computeSupport(directions[i])
		}
	})
	return supports
}

func (p *Pose) computeSupport(direction mgl64.Vec3, tolerance float64) float64 {
	return p.maximizeOverDraws(direction, func(draw int, best float64) float64 {
		return p.computeDrawSupport(draw, direction, best, tolerance)
	})
}

// maximizeOverDraws returns the maximum of scoreDraw, which must not exceed the support of a draw in direction.
func (p *Pose) maximizeOverDraws(direction mgl64.Vec3, scoreDraw func(draw int, best float64) float64) float64 {
	query := bvhQuery{
		upperBound: func(box *Box) float64 { return box.support(direction[0], direction[1], direction[2]) },
		scoreLeaf:  scoreDraw,
	}
	return query.maximize(p.spatialIndex().tree, math.Inf(-1))
}

// computeDrawSupport returns the maximum of best and the support of one draw.
func (p *Pose) computeDrawSupport(draw int, direction mgl64.Vec3, best, tolerance float64) float64 {
	index := p.spatialIndex()
	if deformed := index.deformed[draw]; deformed != nil {
		world := mgl64.Translate3D(deformed.bounds.Center().Elem())
		return deformed.pointBVH().support(&world, direction, best, tolerance)
	}
	world := &p.World[p.Layout.Draws[draw].Object]
	return index.caches[draw].pointBVH().support(world, direction, best, tolerance)
}

// computeSupportBounds returns the bounds of the point set that has the given support function.
func computeSupportBounds(support func(direction mgl64.Vec3) float64) Box {
	var bounds Box
	for axis := range 3 {
		var direction mgl64.Vec3
		direction[axis] = 1
		bounds.Min[axis] = 0 - support(direction.Mul(-1)) // negation would turn 0 into -0
		bounds.Max[axis] = support(direction)
	}
	return bounds
}
