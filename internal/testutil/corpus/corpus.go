// Package corpus locates the third-party models and reference images that some tests read.
package corpus

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var findModuleRoot = sync.OnceValues(func() (string, error) {
	goModPath, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(goModPath))), err
})

// Path returns the path of name inside the corpus directory: $GLIMPSE_CORPUS, or ../shared/corpus relative to the
// module root. If that directory does not exist, the test is skipped as by Skipf.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	directory := os.Getenv("GLIMPSE_CORPUS")
	if directory == "" {
		moduleRoot, err := findModuleRoot()
		if err != nil {
			tb.Fatalf("finding the module root: %v; set GLIMPSE_CORPUS", err)
		}
		directory = filepath.Join(moduleRoot, "../shared/corpus")
	}
	if _, err := os.Stat(directory); err != nil {
		Skipf(tb, "no corpus at %s: set GLIMPSE_CORPUS to run this test", directory)
	}
	return filepath.Join(directory, name)
}

// Skipf skips a test whose prerequisite is missing. If $CI is set it fails the test instead.
func Skipf(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf(format, args...)
	}
	tb.Skipf(format, args...)
}

// Model is one row of the corpus's INDEX.tsv.
type Model struct {
	Name      string // path relative to models/
	Triangles int
}

// Models lists every model in the corpus.
func Models(tb testing.TB) []Model {
	tb.Helper()
	index, err := os.ReadFile(Path(tb, "INDEX.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	var models []Model
	for _, row := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		triangleCount, err := strconv.Atoi(fields[1])
		if err != nil {
			tb.Fatal(err)
		}
		models = append(models, Model{Name: strings.TrimPrefix(fields[0], "models/"), Triangles: triangleCount})
	}
	return models
}

// UncompressedModels maps each compressed model to an uncompressed copy of it.
var UncompressedModels = map[string]string{
	"extensions/PirateMeshopt/pirate.glb":      "extensions/PirateMeshopt/pirate-quantized.glb",
	"production/Apartment/dream-apartment.glb": "production/Apartment/dream-apartment-plain.glb",
	"production/PirateShip/model.gltf":         "production/PirateShip/model-plain.glb",
}
