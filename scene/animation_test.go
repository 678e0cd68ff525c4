package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

func newAnimatedPlacement(model *scene.Model, clip int) scene.Placement {
	placement := newPlacement(model)
	placement.Clip = clip
	return placement
}

// newAnimatedCube returns the layout of a cube that channel animates.
func newAnimatedCube(t *testing.T, channel scene.Channel) *scene.Layout {
	t.Helper()
	model := newCubeModel()
	duration := float64(channel.Times[len(channel.Times)-1])
	model.Clips = []scene.Clip{{Duration: duration, Channels: []scene.Channel{channel}}}
	return newLayout(t, newAnimatedPlacement(model, 0))
}

func TestAnimation_Interpolation(t *testing.T) {
	tests := map[string]struct {
		interpolation scene.Interpolation
		times         []float32
		xValues       []float32
		expected      map[float64]float64 // x by time
	}{
		"linear": {
			interpolation: scene.Linear,
			times:         []float32{1, 3},
			xValues:       []float32{2, 6},
			expected:      map[float64]float64{0: 2, 0.5: 2, 2: 4, 2.5: 5, 3: 6, 5: 4, 6: 2, -1: 4},
		},
		"step at times that are inexact in float32": {
			interpolation: scene.Step,
			times:         []float32{0, 0.1, 0.3},
			xValues:       []float32{1, 2, 3},
			expected:      map[float64]float64{0.099: 1, 0.1: 2, 0.299: 2, 0.3: 3, 0.9: 1},
		},
		"cubic spline of t cubed": {
			interpolation: scene.CubicSpline,
			times:         []float32{1, 3},
			xValues:       []float32{99, 1, 3, 27, 27, 99},
			expected:      map[float64]float64{0: 1, 1.5: 3.375, 2: 8},
		},
		"single keyframe": {
			times:    []float32{0},
			xValues:  []float32{7},
			expected: map[float64]float64{0: 7, 5: 7},
		},
	}
	for name, test := range tests {
		channel := scene.Channel{Property: scene.Translation, Interpolation: test.interpolation, Times: test.times}
		for _, x := range test.xValues {
			channel.Values = append(channel.Values, x, 0, 0)
		}

		layout := newAnimatedCube(t, channel)
		for time, expected := range test.expected {
			if actual := layout.Pose(time).Bounds().Center().X(); math.Abs(actual-expected) > 1e-6 {
				t.Errorf("%s: x = %v at time %v, expected %v", name, actual, time, expected)
			}
		}
	}
}

func TestAnimation_RotationUsesShortestArcAtConstantSpeed(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 3)
	layout := newAnimatedCube(t, scene.Channel{
		Property: scene.Rotation,
		Times:    []float32{0, 1},
		Values: []float32{
			0, 0, 0, 1,
			0, 0, float32(-sin), float32(-cos), // 120 degrees about Z, negated
		},
	})
	expectNear(t, "X axis", layout.Pose(0.25).World[0].Col(0).Vec3(), mgl64.Vec3{math.Sqrt(3) / 2, 0.5, 0})
}

func TestAnimation_PlacementsLoopIndependently(t *testing.T) {
	model := newCubeModel()
	for _, duration := range []float32{1, 4} {
		channel := scene.Channel{Times: []float32{0, duration}, Values: []float32{0, 0, 0, 0, duration, 0}}
		model.Clips = append(model.Clips, scene.Clip{Duration: float64(duration), Channels: []scene.Channel{channel}})
	}

	if newLayout(t, newPlacement(model)).Animated() {
		t.Error("a layout without clips is animated")
	}
	layout := newLayout(t, newAnimatedPlacement(model, 0), newAnimatedPlacement(model, 1), newPlacement(model))
	if !layout.Animated() || layout.Duration() != 4 {
		t.Errorf("animated = %v and duration = %v, expected true and 4", layout.Animated(), layout.Duration())
	}
	for object, y := range []float64{0.5, 2.5, 0} {
		expectNear(t, "center", layout.Pose(2.5).ObjectBounds(object).Center(), mgl64.Vec3{0, y, 0})
	}
}
