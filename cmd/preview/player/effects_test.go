package player

import (
	"path/filepath"
	"strings"
	"testing"

	"glimpse/internal/testutil/rendertest"
)

func TestPlayer_ReloadsCustomEffect(t *testing.T) {
	player, _ := newTestPlayer(t)
	player.Paused = true
	player.EffectsDirectory = rendertest.WriteFiles(t, map[string]string{
		"fill/effect.json": `{"description": "A test.", "passes": [{"name": "draw", "phase": "after_tone_map"}]}`,
	})
	writeFile(t, player.RequestPath, strings.Replace(testRequest, "{", `{"effects": {"fill": {}}, `, 1))
	saveShader := func(value string) {
		path := filepath.Join(player.EffectsDirectory, "fill", "draw.glsl")
		writeFile(t, path, "vec4 effect(ivec2 pixel) {\n  return vec4(vec3("+value+"), 1.0);\n}")
	}
	expectLevel := func(expected byte) {
		t.Helper()
		if frame := mustRenderFrame(t, player, 0); frame == nil || frame.Pix[0] != expected {
			t.Fatalf("expected a new frame with the level %d", expected)
		}
	}

	saveShader("1.0")
	expectLevel(255)

	saveShader("undeclared")
	if _, err := player.RenderNextFrame(0); err == nil || !strings.Contains(err.Error(), "draw.glsl:2: ") {
		t.Errorf("the error is %v, expected one in draw.glsl:2", err)
	}
	player.RotateCamera(10, 0)
	expectLevel(255)

	saveShader("0.0")
	expectLevel(0)
}
