package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// serveDefaultAddress makes a test server the default address, until the test ends.
func serveDefaultAddress(t *testing.T, handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	previousURL := defaultServerURL
	defaultServerURL = server.URL
	t.Cleanup(func() {
		defaultServerURL = previousURL
		server.Close()
	})
}

func TestRender_StartsAndStopsPrivateServer(t *testing.T) {
	serverPath := servertest.Binary(t)
	binDirectory, temporaryDirectory := t.TempDir(), t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("PATH", binDirectory)
	t.Setenv("TMPDIR", temporaryDirectory)
	writeModel(t, "a")
	serveDefaultAddress(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/readyz" {
			t.Errorf("an unrelated program received %s %s", r.Method, r.URL)
		}
		fmt.Fprint(w, `{"status": "ok"}`)
	})

	const arguments = "render a.gltf --size 32x32"
	runGlimpse(t, arguments, exitFailure, "glimpse-server", "not found")
	script := fmt.Sprintf("#!/bin/sh\necho $$ >pid\nexec %q \"$@\"\n", serverPath)
	if err := os.WriteFile(filepath.Join(binDirectory, "glimpse-server"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}

	runGlimpse(t, arguments+" --job", exitSuccess, "1 rendered")
	expectImage(t, "renders/a.png", 32, red)
	pid := bytes.TrimSpace(readFile(t, "pid"))
	if _, err := os.Stat("/proc/" + string(pid)); err == nil {
		t.Errorf("the server process %s is still running", pid)
	}

	runGlimpse(t, "inspect a.gltf --store", exitFailure, "no server is ready")
	runGlimpse(t, arguments+" --server "+defaultServerURL, exitFailure, "not a Glimpse server")
	t.Setenv("GLIMPSE_DEVICES", "absent")
	runGlimpse(t, arguments, exitFailure, `there is no device "absent"`)
	if entries, err := os.ReadDir(temporaryDirectory); err != nil || len(entries) > 0 {
		t.Errorf("temporary files = %v, %v, expected none", entries, err)
	}
}

func TestRender_PrefersServerAtDefaultAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", t.TempDir())
	serveDefaultAddress(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"renderer": "mock"}`) })
	runGlimpse(t, "render --set scene.sample=shapes", exitSuccess, "1 rendered")
}
