package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestGenerateFiles_MatchesCommittedFiles(t *testing.T) {
	for path, expected := range generateFiles() {
		actual, err := os.ReadFile(filepath.Join("../../shaders", path))
		if err != nil {
			t.Fatal(err)
		}
		if string(actual) != expected {
			t.Errorf("shaders/%s is out of date: run go generate ./tools/genglsl", path)
		}
	}
}
