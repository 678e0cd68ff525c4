package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

const boundsSeedCount = 40

// newDistantPose returns a random model far from the origin, where float32 world coordinates are imprecise.
func newDistantPose(t *testing.T, random generator) *scene.Pose {
	t.Helper()
	placement := newPlacement(random.newModel())
	placement.Transform = mgl64.Translate3D(1e6, 0, 0).Mul4(random.newTransform().Mat4())
	return newLayout(t, placement).Pose(0)
}

func TestBounds_MatchBruteForce(t *testing.T) {
	for seed := range uint64(boundsSeedCount) {
		pose := newDistantPose(t, newGenerator(seed, 0))
		expectedTotal := scene.EmptyBox()
		for i, draw := range pose.Layout.Draws {
			expected := scene.EmptyBox()
			for _, position := range computeWorldPositions(pose, i) {
				expected = expected.Add(position)
			}
			expectedTotal = expectedTotal.Union(expected)

			expectNear(t, "minimum of the object bounds", pose.ObjectBounds(draw.Object).Min, expected.Min)
			drawBounds := pose.DrawBounds(i)
			expectNear(t, "size of the expanded draw bounds", drawBounds.Union(expected).Size(), drawBounds.Size())
		}
		expectNear(t, "maximum of the pose bounds", pose.Bounds().Max, expectedTotal.Max)
	}
}

func TestSupport_MatchesBruteForce(t *testing.T) {
	const epsilon = 1e-4
	for seed := range uint64(boundsSeedCount) {
		random := newGenerator(seed, 0)
		pose := newDistantPose(t, random)
		directions := []mgl64.Vec3{random.newVector(), random.newVector(), random.newVector()}

		expected := slices.Repeat([]float64{math.Inf(-1)}, len(directions))
		for draw := range pose.Layout.Draws {
			for _, position := range computeWorldPositions(pose, draw) {
				for i, direction := range directions {
					expected[i] = max(expected[i], direction.Dot(position))
				}
			}
		}
		expectNear(t, "support", mgl64.Vec3(pose.Support(directions)), mgl64.Vec3(expected))

		for i, actual := range pose.LooseSupport(directions) {
			excess := actual - expected[i]
			tolerance := directions[i].Len() * pose.Bounds().Diagonal() / 100
			if excess < -epsilon || excess > tolerance+epsilon {
				t.Errorf("seed %d: LooseSupport exceeds Support by %v, expected 0 to %v", seed, excess, tolerance)
			}
		}
	}
}

// newTerrain returns a height field over the unit square with gridSize by gridSize cells.
func newTerrain(gridSize int) scene.Primitive {
	return shape.Surface(gridSize, gridSize, func(u, v float64) (position, normal mgl64.Vec3) {
		return mgl64.Vec3{u, math.Sin(20*u) * math.Cos(17*v) / 9, v}, mgl64.Vec3{0, 1, 0}
	})
}

func TestBounds_ExcludeUnusedVertexOfLargeMesh(t *testing.T) {
	terrain := newTerrain(300)
	terrain.Positions = append(terrain.Positions, mgl32.Vec3{50, 0, 0})
	model := shape.NewModel()
	shape.Add(model, "", terrain, scene.NewMaterial(""), mgl64.Ident4())

	size := newRestPose(t, model).Bounds().Size()
	expectNear(t, "horizontal size", mgl64.Vec3{size.X(), 0, size.Z()}, mgl64.Vec3{1, 0, 1})
}

// BenchmarkFraming measures the queries that automatic camera framing makes on a cached model.
func BenchmarkFraming(b *testing.B) {
	random := newGenerator(1, 2)
	denseModel := shape.NewModel()
	shape.Add(denseModel, "", newTerrain(1000), scene.NewMaterial(""), mgl64.Ident4())

	manyNodeModel := newCubeModel()
	for range 10_000 {
		node := scene.NewNode("")
		node.Mesh = 0
		node.Transform = random.newTransform()
		shape.AddNode(manyNodeModel, scene.None, node)
	}

	directions := []mgl64.Vec3{random.newVector(), random.newVector(), random.newVector(), random.newVector()}
	for name, model := range map[string]*scene.Model{"2M triangles": denseModel, "10k nodes": manyNodeModel} {
		newRestPose(b, model).Bounds() // builds the primitive caches
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				pose := newRestPose(b, model)
				pose.Bounds()
				pose.Support(directions)
			}
		})
	}
}
