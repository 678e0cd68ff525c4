package scene_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/shape"
)

// newRisingClip returns a clip that moves node up by distance between two times.
func newRisingClip(node int, start, end, distance float32) scene.Clip {
	channel := scene.Channel{Node: node, Times: []float32{start, end}, Values: []float32{0, 0, 0, 0, distance, 0}}
	return scene.Clip{Duration: float64(end), Channels: []scene.Channel{channel}}
}

func TestModel_ChooseDefaultClips(t *testing.T) {
	constant, first, second := newRisingClip(0, 0, 1, 0), newRisingClip(0, 0, 1, 1), newRisingClip(1, 0, 1, 1)
	for name, test := range map[string]struct {
		clips    []scene.Clip
		expected []int
	}{
		"constant first": {clips: []scene.Clip{constant, {}, first}, expected: []int{2}},
		"only constant":  {clips: []scene.Clip{constant, constant}, expected: []int{0}},
		"disjoint nodes": {clips: []scene.Clip{first, first, second, second}, expected: []int{0, 2}},
	} {
		model := &scene.Model{Clips: test.clips}
		if actual := model.ChooseDefaultClips(); !slices.Equal(actual, test.expected) {
			t.Errorf("%s: clips = %v, expected %v", name, actual, test.expected)
		}
	}
}

func TestLayout_ConcurrentClipsShareOneTimeline(t *testing.T) {
	model := newModelOf(shape.Box(1, 1, 1), shape.Box(1, 1, 1))
	model.Clips = []scene.Clip{newRisingClip(0, 1, 2, 1), newRisingClip(1, 2, 4, 2)}
	placement := newAnimatedPlacement(model, 0)
	placement.ConcurrentClips = []int{1}
	layout := newLayout(t, placement)

	if actual := layout.MotionInterval(false); actual != (scene.Interval{Start: 1, End: 4}) {
		t.Errorf("motion interval = %v, expected 1 to 4", actual)
	}
	for object := range 2 {
		expectNear(t, "center", layout.Pose(3).ObjectBounds(object).Center(), mgl64.Vec3{0, 1, 0})
	}
}

func TestLayout_MotionIntervalIgnoresUnusedCamera(t *testing.T) {
	model := newCubeModel()
	node := scene.NewNode("camera")
	node.Camera = 0
	model.Clips = []scene.Clip{newRisingClip(shape.AddNode(model, scene.None, node), 0, 2, 1)}
	layout := newLayout(t, newAnimatedPlacement(model, 0))
	if without, with := layout.MotionInterval(false), layout.MotionInterval(true); without.End != 0 || with.End != 2 {
		t.Errorf("motion interval = %v without cameras and %v with them", without, with)
	}
}

func TestLayout_WarnsAboutInstancesOfSkinnedNode(t *testing.T) {
	model := newCubeModel()
	primitive := &model.Meshes[0].Primitives[0]
	primitive.Influences = []scene.Influences{{}}
	model.Skins = []scene.Skin{{Joints: []int{0}, InverseBind: []mgl64.Mat4{mgl64.Ident4()}}}
	model.Nodes[0].Skin = 0
	model.Nodes[0].Instances = []scene.Transform{model.Nodes[0].Transform, model.Nodes[0].Transform}
	if layout := newLayout(t, newPlacement(model)); len(layout.Draws) != 1 || len(layout.Warnings) != 1 {
		t.Errorf("%d draws and warnings %q, expected 1 of each", len(layout.Draws), layout.Warnings)
	}
}
