//go:build clients

package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"glimpse/internal/testutil/servertest"
)

const apiKey = "key"

// runProject runs commands in a copy of a project in testdata, beside the OpenAPI document of a new server.
func runProject(t *testing.T, name string, commands ...[]string) {
	t.Parallel()
	server := servertest.Start(t, "--api-keys", apiKey)
	directory := t.TempDir()
	if err := os.CopyFS(directory, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	document := server.Get("/openapi.yaml").ExpectStatus(t, 200).Body
	if err := os.WriteFile(filepath.Join(directory, "openapi.yaml"), document, 0o600); err != nil {
		t.Fatal(err)
	}
	modelPath, err := filepath.Abs("testdata/triangle.gltf")
	if err != nil {
		t.Fatal(err)
	}

	for _, command := range commands {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir = directory
		cmd.Env = append(cmd.Environ(), "GLIMPSE_URL="+server.URL, "GLIMPSE_KEY="+apiKey, "MODEL_PATH="+modelPath)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command, err, output)
		}
	}
}

func TestGeneratedClient_Go(t *testing.T) {
	runProject(t, "go", []string{"go", "generate"}, []string{"go", "test", "-count=1"})
}

func TestGeneratedClient_TypeScript(t *testing.T) {
	runProject(t, "typescript", []string{"npm", "ci"}, []string{"npm", "test"})
}
