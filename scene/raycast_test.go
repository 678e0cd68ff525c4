package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// intersectTriangle is the reference implementation: it intersects the triangle's plane, then tests each edge.
func intersectTriangle(origin, direction mgl64.Vec3, corners []mgl64.Vec3) (scene.Hit, bool) {
	if corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0] {
		return scene.Hit{}, false
	}
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	distance := normal.Dot(corners[0].Sub(origin)) / normal.Dot(direction)
	point := origin.Add(direction.Mul(distance))

	isHit := distance > 0
	for i, corner := range corners {
		edge := corners[(i+1)%3].Sub(corner)
		isHit = isHit && edge.Cross(point.Sub(corner)).Dot(normal) >= 0
	}
	return scene.Hit{Distance: distance, Normal: normal.Mul(math.Copysign(1, -normal.Dot(direction)))}, isHit
}

func raycastBruteForce(pose *scene.Pose, origin, direction mgl64.Vec3, filter func(draw int) bool) (scene.Hit, bool) {
	nearest := scene.Hit{Distance: math.Inf(1)}
	for draw := range pose.Layout.Draws {
		if !filter(draw) {
			continue
		}
		for corners := range slices.Chunk(computeWorldPositions(pose, draw), 3) {
			hit, ok := intersectTriangle(origin, direction, corners)
			if ok && hit.Distance < nearest.Distance {
				nearest = hit
				nearest.Draw = draw
			}
		}
	}
	return nearest, !math.IsInf(nearest.Distance, 1)
}

func TestRaycast_MatchesBruteForce(t *testing.T) {
	const seedCount, minHitCount = 60, 30
	excludeFirstDraw := func(draw int) bool { return draw != 0 }

	hitCount := 0
	for seed := range uint64(seedCount) {
		random := newGenerator(seed, 1)
		pose := newRestPose(t, random.newModel())
		origin := random.newVector().Mul(3)
		direction := pose.ObjectBounds(1).Center().Sub(origin).Normalize()

		expected, expectedOK := raycastBruteForce(pose, origin, direction, excludeFirstDraw)
		actual, ok := pose.Raycast(origin, direction.Mul(5), excludeFirstDraw)
		if ok != expectedOK {
			t.Errorf("seed %d: ok = %v, expected %v", seed, ok, expectedOK)
		}
		if !ok {
			continue
		}

		hitCount++
		if actual.Draw != expected.Draw || math.Abs(actual.Distance-expected.Distance) > 1e-6 {
			t.Errorf("seed %d: hit = %v, expected %v", seed, actual, expected)
		}
		expectNear(t, "normal", actual.Normal, expected.Normal)
	}
	if hitCount < minHitCount {
		t.Errorf("%d rays hit, expected at least %d", hitCount, minHitCount)
	}
}

func TestRaycast_HitsSharedEdgeUnderSingularMatrix(t *testing.T) {
	model := shape.NewModel()
	shape.Add(model, "", shape.Plane(2, 2), scene.NewMaterial(""), mgl64.Scale3D(1, 0, 1))

	hit, ok := newRestPose(t, model).Raycast(mgl64.Vec3{0, 3, 0}, mgl64.Vec3{0, -1, 0}, nil)
	if !ok || hit.Distance != 3 || hit.Normal.Y() != 1 {
		t.Errorf("hit = %v and ok = %v, expected distance 3 and normal +Y", hit, ok)
	}
}
