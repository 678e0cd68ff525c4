package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/parallel"
)

// deformationBounds holds the boxes from which the bounds of any pose of a primitive follow without a pass over its
// vertices.
type deformationBounds struct {
	rest    Box         // the undeformed positions
	targets []Box       // the displacements of each morph target
	joints  map[int]Box // the undeformed positions that each joint influences
}

func newDeformationBounds(primitive *Primitive, usedVertices []uint32) *deformationBounds {
	positions := gatherVertices(primitive.Positions, usedVertices)
	bounds := &deformationBounds{
		rest:    computePointBounds(positions),
		targets: make([]Box, len(primitive.Targets)),
		joints:  map[int]Box{},
	}

	for i, target := range primitive.Targets {
		if target.Positions != nil {
			bounds.targets[i] = computePointBounds(gatherVertices(target.Positions, usedVertices))
		}
	}

	for _, set := range primitive.Influences {
		joints := gatherVertices(set.Joints, usedVertices)
		weights := gatherVertices(set.Weights, usedVertices)
		for vertex, position := range positions {
			for i, weight := range weights[vertex] {
				if weight != 0 {
					bounds.expandJoint(int(joints[vertex][i]), toFloat64(position))
				}
			}
		}
	}
	return bounds
}

func (b *deformationBounds) expandJoint(joint int, position mgl64.Vec3) {
	box, ok := b.joints[joint]
	if !ok {
		box = EmptyBox()
	}
	if expanded := box.Add(position); expanded != box { // most vertices need no map write
		b.joints[joint] = expanded
	}
}

// deformedDraw is a skinned or morphed draw in one pose.
type deformedDraw struct {
	primitive     *Primitive
	world         *mgl64.Mat4
	jointMatrices []mgl64.Mat4 // nil unless the draw is skinned
	morphWeights  []float64

	bounds      Box              // conservative, in world space
	pointBVH    func() *pointBVH // relative to the center of bounds
	triangleBVH func() bvh       // in world space
}

// newDeformedDraw returns nil if draw is rigid in this pose.
func (p *Pose) newDeformedDraw(draw *Draw, cache *primitiveCache) *deformedDraw {
	weights := p.Weights[draw.Object]
	weights = weights[:min(len(weights), len(draw.Primitive.Targets))]
	for len(weights) > 0 && weights[len(weights)-1] == 0 {
		weights = weights[:len(weights)-1]
	}
	if !draw.Skinned && len(weights) == 0 {
		return nil
	}

	deformed := &deformedDraw{
		primitive:     draw.Primitive,
		world:         &p.World[draw.Object],
		jointMatrices: p.Joints[draw.Object],
		morphWeights:  weights,
	}
	deformed.bounds = deformed.computeBounds(cache.deformationBounds())
	deformed.pointBVH = sync.OnceValue(func() *pointBVH { return deformed.buildPointBVH(cache.usedVertices()) })
	deformed.triangleBVH = sync.OnceValue(func() bvh {
		return buildTriangleBVH(draw.Primitive.Indices, deformed.position)
	})
	return deformed
}

// computeBounds returns conservative bounds. A skinned position is a convex combination of the positions that its
// joints give it, so it lies within the union of the transformed joint boxes.
func (d *deformedDraw) computeBounds(source *deformationBounds) Box {
	var displacement Box
	for i, weight := range d.morphWeights {
		target := source.targets[i]
		weighted := EmptyBox().Add(target.Min.Mul(weight)).Add(target.Max.Mul(weight))
		displacement = displacement.minkowskiSum(weighted)
	}
	if d.jointMatrices == nil {
		return source.rest.minkowskiSum(displacement).Transformed(*d.world)
	}

	bounds := EmptyBox()
	for joint, jointBounds := range source.joints {
		bounds = bounds.Union(jointBounds.minkowskiSum(displacement).Transformed(d.jointMatrices[joint]))
	}
	return bounds
}

// position returns the deformed position of a vertex in world space.
func (d *deformedDraw) position(vertex uint32) mgl64.Vec3 {
	position := d.primitive.position(vertex)
	for i, weight := range d.morphWeights {
		displacements := d.primitive.Targets[i].Positions
		if weight != 0 && displacements != nil {
			position = position.Add(toFloat64(displacements[vertex]).Mul(weight))
		}
	}
	if d.jointMatrices == nil {
		return transformPoint(d.world, position)
	}

	var x, y, z, weightSum float64
	for _, set := range d.primitive.Influences {
		for i := range 4 {
			weight := float64(set.Weights[vertex][i])
			if weight == 0 {
				continue
			}
			skinned := transformPoint(&d.jointMatrices[int(set.Joints[vertex][i])], position)
			x += weight * skinned[0]
			y += weight * skinned[1]
			z += weight * skinned[2]
			weightSum += weight
		}
	}

	// The sum of float32 weights differs from 1 by enough to displace a model that is far from the origin.
	return mgl64.Vec3{x / weightSum, y / weightSum, z / weightSum}
}

// buildPointBVH stores the deformed positions relative to the center of d.bounds, where float32 is precise enough.
func (d *deformedDraw) buildPointBVH(usedVertices []uint32) *pointBVH {
	const verticesPerTask = 4096
	vertexCount := len(usedVertices)
	if usedVertices == nil {
		vertexCount = len(d.primitive.Positions)
	}

	points := make([]mgl32.Vec3, vertexCount)
	center := d.bounds.Center()
	parallel.For(vertexCount, verticesPerTask, func(start, end int) {
		for i := start; i < end; i++ {
			vertex := uint32(i)
			if usedVertices != nil {
				vertex = usedVertices[i]
			}
			p := d.position(vertex)
			points[i] = mgl32.Vec3{float32(p[0] - center[0]), float32(p[1] - center[1]), float32(p[2] - center[2])}
		}
	})
	return newPointBVH(points)
}
