package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// copyExampleEffect returns an effects directory that has only the example blueprint, and the path of its shader.
func copyExampleEffect(t *testing.T) (root, shaderPath string) {
	t.Helper()
	root = t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "blueprint"), os.DirFS("../../examples/effects/blueprint")); err != nil {
		t.Fatal(err)
	}
	return root, filepath.Join(root, "blueprint", "draw.glsl")
}

func writeInvalidShader(t *testing.T, path string) {
	t.Helper()
	if err := os.WriteFile(path, []byte("vec4 effect(ivec2 pixel) {\n  return undeclared;\n}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCustomEffects_ServedFromManifest(t *testing.T) {
	t.Parallel()
	const prefix = `{"scene": {"sample": "shapes"}, "output": {"width": 64, "height": 64}, "effects": {"blueprint": `
	root, shaderPath := copyExampleEffect(t)
	server := servertest.Start(t, "--effects-dir", root)

	server.Post("/render", prefix+`{"grid": false}}}`).ExpectStatus(t, http.StatusOK, "PNG")
	server.Post("/jobs", prefix+`{"crease_angle": 0}}}`).
		ExpectStatus(t, http.StatusUnprocessableEntity, "effects.blueprint.crease_angle")
	server.Get("/openapi.yaml").ExpectStatus(t, http.StatusOK, "blueprint:", "crease_angle:", "Color of the paper.")
	server.Get("/playground/form.json").
		ExpectStatus(t, http.StatusOK, `"name":"crease_angle"`, `"blueprint":["draw"]`)
	server.Get("/metrics").ExpectStatus(t, http.StatusOK, `effect="blueprint"`, `pass="blueprint.draw"`)

	// A restarted worker uses the files as they were when the server started.
	writeInvalidShader(t, shaderPath)
	if err := syscall.Kill(server.WorkerPID(0), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	server.Post("/render", prefix+`{}}}`).ExpectStatus(t, http.StatusOK, "PNG")
}

func TestCustomEffects_CompileErrorNamesFileAndLine(t *testing.T) {
	t.Parallel()
	root, shaderPath := copyExampleEffect(t)
	writeInvalidShader(t, shaderPath)
	expected := shaderPath + ":2: "

	if output := servertest.ExpectStartupError(t, "--effects-dir", root); !strings.Contains(output, expected) {
		t.Errorf("the server printed %q, expected %q", output, expected)
	}
	doctor := exec.CommandContext(t.Context(), servertest.Binary(t), "doctor", "--effects-dir", root)
	output, err := doctor.CombinedOutput()
	if err == nil || !strings.Contains(string(output), expected) {
		t.Errorf("doctor returned %v and printed %q, expected a failure and %q", err, output, expected)
	}
}
