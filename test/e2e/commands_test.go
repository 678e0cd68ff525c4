package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

func TestServer_RejectsInvalidFlags(t *testing.T) {
	t.Parallel()
	for flags, expected := range map[string]string{
		"--devices software --require-gpu": "(software)",
		"--devices absent":                 "The EGL devices are",
		"--listen 0.0.0.0:0":               "--allow-anonymous",
		"--listen :0 --api-keys ,":         "--allow-anonymous",
		"--webhook-secret short":           "--webhook-secret",
		"--workers-per-device 0":           "--workers-per-device",
	} {
		if output := servertest.ExpectStartupError(t, strings.Fields(flags)...); !strings.Contains(output, expected) {
			t.Errorf("%s: output = %q, expected it to contain %q", flags, output, expected)
		}
	}
}

func TestDoctor_RendersTestFrame(t *testing.T) {
	output, err := exec.Command(servertest.Binary(t), "doctor").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "drew a 512x512 PNG") {
		t.Fatalf("error = %v, expected a successful render:\n%s", err, output)
	}
}

func TestDoctor_ReportsMissingDriver(t *testing.T) {
	cmd := exec.Command(servertest.Binary(t), "doctor")
	cmd.Env = append(os.Environ(), "__EGL_VENDOR_LIBRARY_DIRS="+t.TempDir())
	output, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(output), "Missing: a driver with OpenGL 4.5") {
		t.Fatalf("error = %v, expected a failure that names the missing driver:\n%s", err, output)
	}
}
