package xray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// probeCount is the number of rays that sample the surface of a target.
const probeCount = 12

// probedTarget is a target represented by points on its surface.
type probedTarget struct {
	target
	points []mgl64.Vec3
	weight float64
}

// probeTarget casts rays at t from the upper part of a Fibonacci sphere around it. The fraction that hits scales its
// weight, which lowers that of scattered fragments.
func probeTarget(pose *scene.Pose, t target, bounds scene.Box, solidity float64) probedTarget {
	probed := probedTarget{target: t}
	for index := range probeCount {
		elevation := mgl64.RadToDeg(math.Asin(1.5*(float64(index)+0.5)/probeCount - 0.5))
		direction := scene.OrbitDirection(360*math.Phi*float64(index), elevation)
		origin := bounds.Center().Add(direction.Mul(bounds.Diagonal()))
		if hit, ok := pose.Raycast(origin, direction.Mul(-1), t.containsDraw); ok {
			probed.points = append(probed.points, origin.Sub(direction.Mul(hit.Distance)))
		}
	}
	hitFraction := float64(len(probed.points)) / probeCount
	probed.weight = computeSurfaceArea(bounds) * solidity * hitFraction * hitFraction
	return probed
}

// scoreDirection returns the weight of t times the cube of its hidden share, for a distant camera in direction, or 0
// if that share is below minShare. The draws for which isIgnored returns true hide nothing.
func (t probedTarget) scoreDirection(
	pose *scene.Pose, direction mgl64.Vec3, minShare float64, isIgnored func(probedTarget, int) bool,
) float64 {
	subject := pose.Layout.Subject()
	isOccluder := func(draw int) bool {
		return subject.Contains(draw) && !isIgnored(t, draw) && !isTransparent(pose.Layout.DrawMaterial(draw))
	}
	distance := 2 * pose.Subject().Bounds().Diagonal()

	hiddenCount := 0.0
	for _, point := range t.points {
		hit, ok := pose.RaycastVisible(point.Add(direction.Mul(distance)), direction.Mul(-1), isOccluder)
		if ok && hit.Distance < 0.9999*distance {
			hiddenCount++
		}
	}
	share := hiddenCount / float64(max(len(t.points), 1))
	if share < minShare {
		return 0
	}
	return t.weight * share * share * share
}
