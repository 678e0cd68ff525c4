package resolve

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
	"glimpse/request"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func mustResolveRequest(t *testing.T, original request.Request, layout *scene.Layout) Request {
	t.Helper()
	withDefaults, err := ApplyDefaults(original, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	info := SceneInfo{Layout: layout, PoseAt: layout.Pose}
	_, resolved, err := Settings(t.Context(), withDefaults, info, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestSettings_CapsLightsContinuouslyAndWarns(t *testing.T) {
	model := newTestLayout(t).Placements[0].Model
	node := scene.NewNode("sun")
	node.Light = 0
	shape.AddNode(model, scene.None, node)

	unlit := request.Request{Lighting: request.Lighting{Environment: request.Environment{Preset: "none"}}}
	for _, intensity := range []float64{1, 3, 3.2, 24, 26, 1e5} {
		model.Lights = []scene.Light{{Color: mgl64.Vec3{1, 1, 1}, Intensity: intensity}}
		layout, err := scene.NewLayout([]scene.Placement{{Model: model, Transform: mgl64.Ident4()}}, limits.Default())
		if err != nil {
			t.Fatal(err)
		}
		resolved := mustResolveRequest(t, unlit, layout)
		actual, expected := intensity*(*resolved.Lighting.Lights), min(intensity, maxIlluminance)
		hasWarning := strings.Contains(strings.Join(resolved.Warnings, ""), "lighting.lights")
		if !mgl64.FloatEqual(actual, expected) || hasWarning != (expected < intensity) {
			t.Errorf("intensity %v becomes %v, expected %v; warnings: %q",
				intensity, actual, expected, resolved.Warnings)
		}
	}
}

func TestSettings_WarnsAboutFieldsThatModelCameraOverrides(t *testing.T) {
	camera := request.Camera{Name: "dolly", Projection: "orthographic", Target: &request.Vec3{}, FOV: new(20.0)}
	warnings := mustResolveRequest(t, request.Request{Camera: camera}, newTestLayout(t)).Warnings
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "camera.projection is ignored") ||
		!strings.HasPrefix(warnings[1], "camera.target is ignored") {
		t.Errorf("the warnings are %q", warnings)
	}
}
