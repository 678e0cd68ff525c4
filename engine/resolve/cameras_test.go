package resolve

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/scene/shape"
)

// newTestLayout returns a unit cube, and a camera called "dolly" that moves from x = 0 to 4 in one second.
func newTestLayout(t *testing.T) *scene.Layout {
	t.Helper()
	model := shape.NewModel()
	shape.Add(model, "cube", shape.Box(1, 1, 1), scene.NewMaterial(""), mgl64.Ident4())
	node := scene.NewNode("dolly")
	node.Camera = 0
	model.Cameras = []scene.Camera{{FOV: mgl64.DegToRad(30), Near: 0.1}}
	channel := scene.Channel{
		Node:   shape.AddNode(model, scene.None, node),
		Times:  []float32{0, 1},
		Values: []float32{0, 0, 5, 4, 0, 5},
	}
	model.Clips = []scene.Clip{{Duration: 1, Channels: []scene.Channel{channel}}}
	placement := scene.Placement{Model: model, Variant: scene.None, Transform: mgl64.Ident4()}
	layout, err := scene.NewLayout([]scene.Placement{placement}, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func tryResolveCamera(t *testing.T, spec request.Camera, time float64) ([]camera.Camera, error) {
	t.Helper()
	layout := newTestLayout(t)
	context := camera.FramingContext{PoseAt: layout.Pose, Bounds: layout.Pose(0).Bounds(), Aspect: 1}
	subject := &framedSubject{Subject: layout.Subject(), bounds: context.Bounds}
	specs := []viewSpec{{fieldPath: "camera", camera: spec, time: time, subject: subject}}
	return resolveCameras(specs, context, image.Pt(100, 100))
}

func mustResolveCamera(t *testing.T, spec request.Camera, time float64) camera.Camera {
	t.Helper()
	cameras, err := tryResolveCamera(t, spec, time)
	if err != nil {
		t.Fatal(err)
	}
	return cameras[0]
}

func isNear(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 1e-6 }

func TestCamera_AzimuthAndElevation(t *testing.T) {
	for _, test := range []struct {
		azimuth, elevation float64
		forward            mgl64.Vec3
	}{
		{forward: mgl64.Vec3{0, 0, -1}},
		{azimuth: 90, forward: mgl64.Vec3{-1, 0, 0}},
		{elevation: 90, forward: mgl64.Vec3{0, -1, 0}},
		{azimuth: 40, elevation: -90, forward: mgl64.Vec3{0, 1, 0}},
	} {
		c := mustResolveCamera(t, request.Camera{Azimuth: &test.azimuth, Elevation: &test.elevation}, 0)
		if !isNear(c.Forward(), test.forward) || !isNear(c.Right(), camera.Direction(test.azimuth+90, 0)) {
			t.Errorf("%+v: forward is %v and right is %v", test, c.Forward(), c.Right())
		}
	}
}

func TestCamera_PathInterpolatesKeysSmoothly(t *testing.T) {
	spec := request.Camera{Path: []request.CameraKey{
		{Time: 1, Position: request.Vec3{5, 0, 0}},
		{Time: 2, Position: request.Vec3{0, 1, 5}},
		{Time: 6, Position: request.Vec3{-5, 0, 0}},
	}}
	eyeAt := func(time float64) mgl64.Vec3 { return mustResolveCamera(t, spec, time).Eye }
	for time, keyIndex := range map[float64]int{0: 0, 1: 0, 2: 1, 6: 2, 9: 2} {
		if !isNear(eyeAt(time), spec.Path[keyIndex].Position) {
			t.Errorf("at %v s the eye is at %v, expected key %d", time, eyeAt(time), keyIndex)
		}
	}
	const step = 1e-4
	before, after := eyeAt(2).Sub(eyeAt(2-step)), eyeAt(2+step).Sub(eyeAt(2))
	if before.Sub(after).Len() > before.Len()/100 {
		t.Errorf("the velocity changes from %v to %v at a key", before, after)
	}
}

func TestCamera_ModelCameraFollowsItsNode(t *testing.T) {
	c := mustResolveCamera(t, request.Camera{Name: "dolly"}, 0.25)
	if !isNear(c.Eye, mgl64.Vec3{1, 0, 5}) || !isNear(c.Forward(), mgl64.Vec3{0, 0, -1}) ||
		!mgl64.FloatEqual(c.FOV, 30) {
		t.Errorf("the camera is %+v", c)
	}
}

func TestCamera_InvalidParameters(t *testing.T) {
	for expected, spec := range map[string]request.Camera{
		"its own target": {Position: &request.Vec3{1, 2, 3}, Target: &request.Vec3{1, 2, 3}},
		"move it closer": {Distance: new(1e9)},
		"no direction":   {Up: &request.Vec3{}},
		"dolly":          {Name: "doly"},
	} {
		if _, err := tryResolveCamera(t, spec, 0); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected %q", err, expected)
		}
	}
}

func TestMergeCamera_DropsOtherPositioningMethod(t *testing.T) {
	base := request.Camera{Position: &request.Vec3{1, 2, 3}, Target: &request.Vec3{}, FOV: new(20.0)}
	if c := mergeCamera(request.Camera{Azimuth: new(0.0)}, base); c.Position != nil || c.Target != nil || *c.FOV != 20 {
		t.Errorf("an orbit over a position gives %+v", c)
	}
	if c := mergeCamera(request.Camera{FOV: new(60.0)}, base); c.Position == nil || *c.FOV != 60 {
		t.Errorf("a field of view over a position gives %+v", c)
	}
}
