package main

import (
	"io"
	"os"
	"os/exec"
	"testing"

	"glimpse/internal/testutil/flagdoc"
)

// TestMain replaces the default address with an invalid one, so that no test can contact an unrelated server.
func TestMain(m *testing.M) {
	defaultServerURL = "http://127.0.0.1:not-a-port"
	os.Unsetenv("GLIMPSE_URL")
	os.Exit(m.Run())
}

func TestRender_RejectsInvalidArgumentsLocally(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GLIMPSE_URL", "127.0.0.1:not-a-port")
	writeModel(t, "one/a")
	writeModel(t, "two/a")
	writeFile(t, "broken.json", []byte("{\n  \"time\": 1,\n  width\n}"))
	for arguments, expectedError := range map[string]string{
		"":                                  "specify a model",
		"absent.glb":                        "no such file",
		"*.glb":                             "file found",
		"one/a.gltf two/a.gltf":             "would both be written",
		". -o all.png":                      "there are 2 models",
		"one -o a.bmp":                      "not a supported format",
		"one -o a.png --format webm":        "produces a .webm",
		"one --request broken.json":         "line 3, column 3",
		"one --report a.txt":                ".json, .xml or .html",
		"one -o a.json --report a.json":     "also an output",
		"one --exclude [":                   "--exclude [",
		"one -o a.png --prune":              "--prune requires",
		"one --size 5x5x5":                  "512x512",
		"one --set time":                    "KEY=VALUE",
		"one --set time=1 --set time.a=1":   "not an object",
		"one --request one/a.bin":           "not a JSON object",
		"one --server 127.0.0.1:not-a-port": "no server is ready",
	} {
		runGlimpse(t, "render "+arguments, exitFailure, expectedError)
	}
	runGlimpse(t, "render --no-such-flag", exitUsageError, "--help")
}

func TestCompletion_CompletesCommandsFlagsAndValues(t *testing.T) {
	runGlimpse(t, "completion bash", exitSuccess, "complete -o default -C glimpse glimpse")
	for line, expected := range map[string]string{
		"glimpse di":                 "diff\n",
		"glimpse render a.glb --pru": "--prune\n",
		"glimpse render --effect x":  "xray\n",
		"glimpse render models/":     "", // The shell completes file names.
	} {
		t.Setenv("COMP_LINE", line)
		if actual := runGlimpse(t, "", exitSuccess); actual != expected {
			t.Errorf("%q: candidates = %q, expected %q", line, actual, expected)
		}
	}
}

func TestFlags_DocumentationIsCurrent(t *testing.T) {
	flagdoc.CheckTables(t, "../../docs/pipelines.md", newParser(&commandLine{}, io.Discard, io.Discard).Model)
}

func TestBuild_DoesNotRequireCgo(t *testing.T) {
	cmd := exec.Command("go", "list", "-deps", ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("go list: %v: %s", err, output)
	}
}
