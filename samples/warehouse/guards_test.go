package warehouse

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
	"glimpse/scene"
)

// The x-ray effect would highlight a boot that penetrates the floor.
func TestGuards_StayOnFloor(t *testing.T) {
	const timeStep, maxClearance = 0.07, 0.03
	placement := scene.Placement{Model: Build(), Variant: scene.None, Clip: 0, Transform: mgl64.Ident4()}
	layout, err := scene.NewLayout([]scene.Placement{placement}, limits.Default())
	if err != nil {
		t.Fatal(err)
	}

	for time := 0.0; time < lapDuration; time += timeStep {
		pose := layout.Pose(time)
		for object, joints := range pose.Joints {
			if joints == nil {
				continue
			}
			if clearance := pose.ObjectBounds(object).Min.Y(); clearance < 0 || clearance > maxClearance {
				name := layout.Objects[object].Name
				t.Errorf("at %.2f s, clearance of %q = %.3f m, expected 0 to %g", time, name, clearance, maxClearance)
			}
		}
	}
}
