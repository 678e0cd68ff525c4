package scanner

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

func TestEvaluateBurst_MatchesReferenceAndIsMonotonic(t *testing.T) {
	for x, expected := range map[float64]float64{0: 0, 0.3: 0.36, 0.5: 0.723, 0.8: 0.968, 1: 1} {
		if actual := evaluateBurst(x); math.Abs(actual-expected) > 1e-3 {
			t.Errorf("evaluateBurst(%g) = %.4f, expected %g", x, actual, expected)
		}
	}

	const stepCount = 1000.0
	for step := 0.0; step < stepCount; step++ {
		if evaluateBurst((step+1)/stepCount) < evaluateBurst(step/stepCount) {
			t.Fatalf("the curve decreases at %g", step/stepCount)
		}
	}
}

func TestFrontRadius_StopsAtRange(t *testing.T) {
	settings := Settings{Range: 40, Timeline: Timeline{SweepDuration: 2}}
	if actual := settings.frontRadiusAt(10); actual != settings.Range {
		t.Errorf("the radius after the sweep is %g, expected %g", actual, settings.Range)
	}
}

func TestHasReached_UsesNearestPointInSector(t *testing.T) {
	const speed, unreachable = 20, 1000
	type vec = mgl64.Vec3
	cases := []struct {
		name     string
		arc      float64
		min, max vec
		distance float64
	}{
		{name: "ahead", arc: 120, min: vec{-1, 0, -12}, max: vec{1, 2, -10}, distance: 10},
		{name: "overhead", arc: 120, min: vec{-1, 3, -6}, max: vec{1, 5, -4}, distance: 5},
		{name: "around the origin", arc: 120, min: vec{-1, -1, -1}, max: vec{1, 1, 1}, distance: 0},
		{name: "across a side", arc: 90, min: vec{10, 0, -30}, max: vec{12, 1, 30}, distance: 10 * math.Sqrt2},
		{name: "behind", arc: 120, min: vec{-1, 0, 4}, max: vec{1, 1, 6}, distance: unreachable},
		{name: "behind a full circle", arc: 360, min: vec{-1, 0, 4}, max: vec{1, 1, 6}, distance: 4},
		{name: "out of range", arc: 120, min: vec{-1, 0, -50}, max: vec{1, 1, -41}, distance: unreachable},
	}
	for _, test := range cases {
		sector := Sector{Forward: vec{0, 0, -1}, HalfAngle: mgl64.DegToRad(test.arc / 2)}
		scan := Scanner{settings: Settings{
			Sector:   sector,
			Range:    2 * speed,
			Timeline: Timeline{SweepDuration: 2, Easing: EasingLinear},
		}}
		box := scene.Box{Min: test.min, Max: test.max}
		time, isReachable := test.distance/speed, test.distance < unreachable
		if scan.HasReached(time-0.01, box) || scan.HasReached(time+0.01, box) != isReachable ||
			scan.HasReached(99, box) != isReachable {
			t.Errorf("%s: the distance is %g, expected %g", test.name, sector.distanceTo(box), test.distance)
		}
	}
}
