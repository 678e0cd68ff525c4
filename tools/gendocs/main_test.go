package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFiles_AreUpToDate(t *testing.T) {
	files, err := generateFiles()
	if err != nil {
		t.Fatal(err)
	}
	for path, expected := range files {
		actual, err := os.ReadFile(filepath.Join("../..", path))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(actual, expected) {
			t.Errorf("%s is out of date: run go generate ./...", path)
		}
	}
}
