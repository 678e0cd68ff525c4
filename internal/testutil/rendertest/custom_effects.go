package rendertest

import (
	"os"
	"path/filepath"
	"testing"

	"glimpse/engine/effects"
	"glimpse/request"
)

// parser accepts the custom effects of SharedEngine.
var parser = request.NewParser()

// InstallEffects replaces the custom effects of SharedEngine with those under root. A test that calls it must not run
// in parallel with others.
func InstallEffects(tb testing.TB, root string) error {
	tb.Helper()
	definitions, err := effects.LoadCustom(root)
	if err != nil {
		return err
	}
	if err := SharedEngine(tb).InstallEffects(tb.Context(), definitions); err != nil {
		return err
	}
	parser = request.NewParser(effects.DeclareCustom(definitions)...)
	return nil
}

// WriteFiles writes the text of each file to its relative path in a new temporary directory, and returns that.
func WriteFiles(tb testing.TB, files map[string]string) string {
	tb.Helper()
	root := tb.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return root
}
