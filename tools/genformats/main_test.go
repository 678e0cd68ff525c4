package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedFile_IsCurrent(t *testing.T) {
	actual, err := os.ReadFile("../../request/image_formats.go")
	if err != nil || !bytes.Equal(actual, generateFile()) {
		t.Errorf("request/image_formats.go is outdated (read error: %v): run go generate ./tools/genformats", err)
	}
}
