package scene_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var defaultLimits = limits.Default()

// newPlacement returns an untransformed placement of model that plays no clip.
func newPlacement(model *scene.Model) scene.Placement {
	return scene.Placement{Model: model, Variant: scene.None, Clip: scene.None, Transform: mgl64.Ident4()}
}

func newLayout(tb testing.TB, placements ...scene.Placement) *scene.Layout {
	tb.Helper()
	layout, err := scene.NewLayout(placements, defaultLimits)
	if err != nil {
		tb.Fatal(err)
	}
	return layout
}

func newRestPose(tb testing.TB, model *scene.Model) *scene.Pose {
	tb.Helper()
	return newLayout(tb, newPlacement(model)).Pose(0)
}

// newCubeModel returns a model whose node 0 is a cube from -1 to 1.
func newCubeModel() *scene.Model {
	model := shape.NewModel()
	shape.Add(model, "cube", shape.Box(2, 2, 2), scene.NewMaterial("paint"), mgl64.Ident4())
	return model
}

func expectNear(t *testing.T, quantity string, actual, expected mgl64.Vec3) {
	t.Helper()
	if isNear := actual.Sub(expected).Len() < 1e-5; !isNear {
		t.Errorf("%s = %v, expected %v", quantity, actual, expected)
	}
}

func expectError(t *testing.T, err error, kind apperr.Kind, substring string) {
	t.Helper()
	if err == nil || apperr.KindOf(err) != kind || !strings.Contains(err.Error(), substring) {
		t.Errorf("error = %v, expected kind %v and substring %q", err, kind, substring)
	}
}
