package player

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimpse/internal/testutil/rendertest"
	"glimpse/model/gltf"
	"glimpse/pixel"
	"glimpse/samples"
)

// testRequest plays as a 6-second turntable that starts at an azimuth of 30 degrees.
const testRequest = `{"scene": {"file": "shapes.glb"}, "output": {"width": 64, "height": 64, "background": "#000000"}}`

// newTestPlayer returns a player of testRequest, and its first frame.
func newTestPlayer(t *testing.T) (*Player, *pixel.Image) {
	t.Helper()
	model, err := samples.Load("shapes")
	if err != nil {
		t.Fatal(err)
	}
	glb, err := gltf.Write(model)
	if err != nil {
		t.Fatal(err)
	}

	directory := t.TempDir()
	player := &Player{Engine: rendertest.SharedEngine(t), RequestPath: filepath.Join(directory, "request.json")}
	writeFile(t, filepath.Join(directory, "shapes.glb"), string(glb))
	writeFile(t, player.RequestPath, testRequest)
	return player, mustRenderFrame(t, player, 0)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func mustRenderFrame(t *testing.T, player *Player, elapsed time.Duration) *pixel.Image {
	t.Helper()
	frame, err := player.RenderNextFrame(elapsed)
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

func expectOrbit(t *testing.T, player *Player, azimuth, elevation float64) {
	t.Helper()
	camera := player.Camera()
	if math.Abs(*camera.Azimuth-azimuth) > 1e-6 || math.Abs(*camera.Elevation-elevation) > 1e-6 {
		t.Errorf("azimuth, elevation = %v, %v; expected %v, %v", *camera.Azimuth, *camera.Elevation, azimuth, elevation)
	}
}

func TestPlayer_LoopsTurntable(t *testing.T) {
	player, firstFrame := newTestPlayer(t)

	if frame := mustRenderFrame(t, player, 1500*time.Millisecond); bytes.Equal(frame.Pix, firstFrame.Pix) {
		t.Error("the frame after a quarter turn equals the first frame")
	}
	expectOrbit(t, player, 120, 20)

	if frame := mustRenderFrame(t, player, 4500*time.Millisecond); !bytes.Equal(frame.Pix, firstFrame.Pix) {
		t.Error("the frame after a full turn differs from the first frame")
	}
}

func TestPlayer_PausedRendersOnlyAfterCameraChange(t *testing.T) {
	player, _ := newTestPlayer(t)
	player.Paused = true
	if mustRenderFrame(t, player, time.Second) != nil {
		t.Error("a paused player rendered a frame")
	}

	player.RotateCamera(10, 100)
	if mustRenderFrame(t, player, 0) == nil {
		t.Error("no frame was rendered after RotateCamera")
	}
	expectOrbit(t, player, 40, 90)
}

func TestPlayer_KeepsValidRequestAfterInvalidEdit(t *testing.T) {
	player, _ := newTestPlayer(t)

	writeFile(t, player.RequestPath, strings.Replace(testRequest, "width", "wdth", 1))
	if _, err := player.RenderNextFrame(0); err == nil || !strings.Contains(err.Error(), "wdth") {
		t.Errorf("RenderNextFrame returned %v; expected an error that names the unknown field", err)
	}
	if mustRenderFrame(t, player, time.Second) == nil {
		t.Error("playback of the last valid request stopped")
	}
}

func TestPlayer_ReloadKeepsUserCamera(t *testing.T) {
	player, _ := newTestPlayer(t)
	player.RotateCamera(10, 100)

	writeFile(t, player.RequestPath, strings.Replace(testRequest, "#000000", "#ff0000", 1))
	if corner := mustRenderFrame(t, player, 0).Pix[:4]; !bytes.Equal(corner, []byte{255, 0, 0, 255}) {
		t.Errorf("corner pixel = %v; expected the new red background", corner)
	}
	expectOrbit(t, player, 40, 90)
}
