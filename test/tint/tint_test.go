package tint_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine/effects"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/frame"
	"glimpse/request"
	"glimpse/scene/shape"
	"glimpse/test/tint"
)

func TestTint_MatchesContributingGuide(t *testing.T) {
	guide := rendertest.Must(os.ReadFile("../../CONTRIBUTING.md"))
	for _, name := range []string{"tint.comp", "tint.go"} {
		if !bytes.Contains(guide, rendertest.Must(os.ReadFile(name))) {
			t.Errorf("CONTRIBUTING.md does not contain the text of %s", name)
		}
	}
}

func TestTint_MultipliesRadiance(t *testing.T) {
	rendertest.SharedEngine(t) // its self-test must run without the effect
	effects.Descriptors = append(effects.Descriptors, effects.Descriptor{
		Name:        "tint",
		GetDefaults: func(request.Request) (effects.Defaults, bool) { return effects.Defaults{}, true },
		New: func(effects.Context) (frame.Effect, error) {
			return tint.Effect{Color: mgl64.Vec3{1, 0.2159, 0}}, nil
		},
	})
	model := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), rendertest.NewUnlitMaterial(1, 1, 1, 1))
	body := rendertest.NewRequest(16, 16).With("lighting.tone_map", "none")
	rendertest.PNG(t, model, body).Expect(t, 8, 8, rendertest.RGB(255, 128, 0), 1)
}
