package samples

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

func selectDraws(t *testing.T, layout *scene.Layout, selector string) []bool {
	t.Helper()
	draws, err := layout.Select([]string{selector})
	if err != nil {
		t.Fatal(err)
	}
	return draws
}

// countRays casts a square grid of rays from the default camera of the named sample. It returns the number of rays
// that hit the selected draws, and the number of those that hit another opaque draw first.
func countRays(t *testing.T, name string, pose *scene.Pose, selector string) (hitCount, occludedCount int) {
	t.Helper()
	const gridSize = 96

	camera := Defaults(name).Camera
	eye := mgl64.Vec3(*camera.Position)
	tanHalfFOV := math.Tan(mgl64.DegToRad(*camera.FOV / 2))
	viewToWorld := mgl64.LookAtV(eye, *camera.Target, mgl64.Vec3{0, 1, 0}).Mat3().Transpose()

	selected := selectDraws(t, pose.Layout, selector)
	materials := pose.Layout.Placements[0].Model.Materials
	isSelected := func(draw int) bool { return selected[draw] }
	isOpaque := func(draw int) bool { return materials[pose.Layout.Draws[draw].Material].AlphaMode != scene.Blend }

	for i := range gridSize * gridSize {
		x := 2*float64(i%gridSize)/gridSize - 1
		y := 2*float64(i/gridSize)/gridSize - 1
		direction := viewToWorld.Mul3x1(mgl64.Vec3{tanHalfFOV * x, tanHalfFOV * y, -1})
		hit, ok := pose.Raycast(eye, direction, isSelected)
		if !ok {
			continue
		}
		hitCount++

		nearest, ok := pose.Raycast(eye, direction, isOpaque)
		if ok && !selected[nearest.Draw] && nearest.Distance < hit.Distance {
			occludedCount++
		}
	}
	return hitCount, occludedCount
}

func TestDefaults_SubjectsAreVisibleInSquareImage(t *testing.T) {
	const minVisibleRays = 8
	selectorsBySample := map[string][]string{
		"valley": {"figure", "extras.surface=water", "extras.surface=foliage", "extras.surface=slippery"},
		"ship":   {"moon", "sail *", "plank *", "barrels", "rigging"},
	}
	for name, selectors := range selectorsBySample {
		pose := loadLayout(t, name).Pose(0)
		for _, selector := range selectors {
			hitCount, occludedCount := countRays(t, name, pose, selector)
			if hitCount-occludedCount < minVisibleRays {
				t.Errorf("%s: %d rays hit %q, of which %d are occluded", name, hitCount, selector, occludedCount)
			}
		}
	}
}

func TestValley_TerrainCoversHorizon(t *testing.T) {
	pose := loadLayout(t, "valley").Pose(0)
	eye := *Defaults("valley").Camera.Position
	for azimuth := range 360 {
		sin, cos := math.Sincos(mgl64.DegToRad(float64(azimuth)))
		if _, ok := pose.Raycast(eye, mgl64.Vec3{sin, 0.02, cos}, nil); !ok {
			t.Errorf("the ray at azimuth %d hits nothing", azimuth)
		}
	}
}

func TestValley_RiverDepth(t *testing.T) {
	const (
		rayHeight = 100
		fordZ     = -20
		poolZ     = -50
	)
	layout := loadLayout(t, "valley")
	pose := layout.Pose(0)
	terrain := selectDraws(t, layout, "terrain")
	isTerrain := func(draw int) bool { return terrain[draw] }
	measureMaxDepth := func(z float64) float64 {
		var depth float64
		for x := -30.0; x < 30; x += 0.5 {
			hit, _ := pose.Raycast(mgl64.Vec3{x, rayHeight, z}, mgl64.Vec3{0, -1, 0}, isTerrain)
			depth = max(depth, hit.Distance-rayHeight)
		}
		return depth
	}

	if depth := measureMaxDepth(fordZ); depth < 0.2 || depth > 0.9 {
		t.Errorf("ford depth = %.2f m, expected 0.2 to 0.9", depth)
	}
	if depth := measureMaxDepth(poolZ); depth < 1.8 {
		t.Errorf("pool depth = %.2f m, expected at least 1.8", depth)
	}
}

func TestWarehouse_GuardOcclusion(t *testing.T) {
	tests := []struct {
		time                     float64
		guard                    string
		minFraction, maxFraction float64 // of the rays to the guard that are occluded
	}{
		{time: 0, guard: "guard by the wall", minFraction: 1, maxFraction: 1},
		{time: 0, guard: "guard by the crates", minFraction: 0.25, maxFraction: 0.75},
		{time: 0, guard: "guard behind the glass", minFraction: 0, maxFraction: 0.25},
		{time: 1.75, guard: "guard by the wall", minFraction: 1, maxFraction: 1},
		{time: 1.75, guard: "guard by the crates", minFraction: 0.25, maxFraction: 0.75},
		{time: 2.9, guard: "guard by the wall", minFraction: 0, maxFraction: 0.1},
	}
	layout := loadLayout(t, "warehouse")
	for _, test := range tests {
		hitCount, occludedCount := countRays(t, "warehouse", layout.Pose(test.time), test.guard)
		fraction := float64(occludedCount) / float64(hitCount)
		if hitCount == 0 || fraction < test.minFraction || fraction > test.maxFraction {
			t.Errorf("at %g s, %d of %d rays to %q are occluded", test.time, occludedCount, hitCount, test.guard)
		}
	}
}

func TestWarehouse_OnlyGuardsHaveXRayTag(t *testing.T) {
	layout := loadLayout(t, "warehouse")
	if !slices.Equal(selectDraws(t, layout, "extras.xray"), selectDraws(t, layout, "guard *")) {
		t.Error(`"extras.xray" and "guard *" select different draws`)
	}
}

func TestWarehouse_PatrolLoopIsContinuous(t *testing.T) {
	const expectedDuration = 8
	layout := loadLayout(t, "warehouse")
	if layout.Duration() != expectedDuration {
		t.Fatalf("duration = %g s, expected %d", layout.Duration(), expectedDuration)
	}

	start := layout.Pose(0)
	end := layout.Pose(expectedDuration - 1e-4)
	isClose := func(a, b float64) bool { return math.Abs(a-b) < 0.01 }
	for object, joints := range start.Joints {
		for joint, matrix := range joints {
			if !matrix.ApproxFuncEqual(end.Joints[object][joint], isClose) {
				t.Errorf("joint %d of %q is discontinuous at the end of the clip", joint, layout.Objects[object].Name)
			}
		}
	}
}
