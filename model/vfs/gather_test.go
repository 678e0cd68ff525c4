package vfs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeTestFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// createTestTree creates files and symbolic links in a new working directory. Each file contains its own path.
func createTestTree(t *testing.T) {
	directory := t.TempDir()
	t.Chdir(directory)
	for _, path := range []string{
		"outside.png", "root/.env", "root/.git/config", "root/maps/a.png", "root/.cache/m/b.png", "root/.cache/m/.key",
	} {
		writeTestFile(t, path, path)
	}
	for link, target := range map[string]string{
		"relative.png": "../../maps/a.png",
		"absolute.png": filepath.Join(directory, "root/maps/a.png"),
		"escape.png":   "../../../outside.png",
		"hidden.png":   "../../.env",
		"parent":       "../../..",
	} {
		if err := os.Symlink(target, "root/.cache/m/"+link); err != nil {
			t.Fatal(err)
		}
	}
}

func TestGather_ReadsOnlyVisibleFilesInsideRoot(t *testing.T) {
	createTestTree(t)
	const modelPath = "root/.cache/m/model.gltf"
	for _, test := range []struct{ root, uri, expectedContent, expectedWarning string }{
		{root: "root", uri: "B.PNG", expectedContent: "root/.cache/m/b.png"},
		{root: "root", uri: "../../maps/a.png", expectedContent: "root/maps/a.png"},
		{root: "root", uri: "relative.png", expectedContent: "root/maps/a.png"},
		{root: "root", uri: "absolute.png", expectedContent: "root/maps/a.png"},
		{root: "root", uri: "absent.png"},
		{root: "root", uri: "../../../outside.png", expectedWarning: "is outside"},
		{root: "root", uri: "escape.png", expectedWarning: "links to a path outside"},
		{root: "root", uri: "ESCAPE.png", expectedWarning: "links to a path outside"},
		{root: "root", uri: "parent/outside.png", expectedWarning: "links to a path outside"},
		{root: "root", uri: "hidden.png", expectedWarning: "hidden"},
		{root: "root", uri: ".key", expectedWarning: "hidden"},
		{root: "root", uri: "../../%2Eenv", expectedWarning: "hidden"},
		{root: "root", uri: "../../.git/config", expectedWarning: "hidden"},
		{root: "", uri: "../../maps/a.png", expectedWarning: "is outside"},
	} {
		writeTestFile(t, modelPath, fmt.Sprintf(`{"images": [{"uri": %q}]}`, test.uri))
		bundle, err := Gather(modelPath, test.root)
		if err != nil {
			t.Fatalf("%s: %v", test.uri, err)
		}

		content := ""
		for _, file := range bundle.Files[1:] {
			content += string(file.Data)
		}
		warnings := strings.Join(bundle.Warnings, "; ")
		isExpectedWarning := strings.Contains(warnings, test.expectedWarning) &&
			(warnings == "") == (test.expectedWarning == "")
		if content != test.expectedContent || !isExpectedWarning {
			t.Errorf("%s: content %q and warnings %q, expected %q and %q",
				test.uri, content, warnings, test.expectedContent, test.expectedWarning)
		}
	}
}

func TestGather_RejectsModelThatLinksOutsideRootOrToHiddenFile(t *testing.T) {
	createTestTree(t)
	for _, name := range []string{"escape.png", "hidden.png"} {
		if _, err := Gather("root/.cache/m/"+name, "root"); err == nil || !strings.Contains(err.Error(), "not read") {
			t.Errorf("%s: error = %v, expected a refusal", name, err)
		}
	}
}
