package main

import (
	"maps"
	"testing"

	"glimpse/client/report"
)

func testDiffDirectories(t *testing.T) {
	for _, name := range []string{"same", "recolored", "converted", "repaired", "broken"} {
		writeModel(t, "old/"+name)
		writeModel(t, "new/"+name)
	}
	writeModel(t, "old/removed")
	writeModel(t, "new/added")
	writeFile(t, "new/recolored.png", encodeSolidPNG(green))
	removeFile(t, "new/converted.gltf")
	writeFile(t, "new/converted.glb", buildTriangleGLTF("same.bin", "same.png"))
	writeFile(t, "old/repaired.gltf", []byte("{"))
	writeFile(t, "new/broken.gltf", []byte("{"))

	const arguments = "diff old new --size 32x32 --report r.json --report r.html"
	runGlimpse(t, arguments, exitFailure, "2 of 7 did not pass", "see diffs/recolored.png")
	actual := map[string]report.Status{}
	for _, entry := range readReport(t, "r.json").Files {
		actual[entry.Name] = entry.Status
	}
	expected := map[string]report.Status{
		"new/same.gltf":      report.Identical,
		"new/recolored.gltf": report.Different,
		"new/converted.glb":  report.Similar,
		"new/repaired.gltf":  report.Added,
		"new/broken.gltf":    report.Failed,
		"old/removed.gltf":   report.Removed,
		"new/added.gltf":     report.Added,
	}
	if !maps.Equal(actual, expected) {
		t.Errorf("statuses = %v, expected %v", actual, expected)
	}
	expectFiles(t, "diffs", "added.png", "converted.png", "recolored.png", "repaired.png")

	runGlimpse(t, "diff old/recolored.gltf new/recolored.gltf --size 32x32 --threshold 500 -o d.png", exitSuccess,
		"1 similar", ": d.png")
	runGlimpse(t, "diff old/recolored.gltf new/recolored.gltf --size 32x32 -o old/recolored.png", exitFailure,
		"is an input")
	runGlimpse(t, "diff old new/same.gltf", exitFailure, "two files or two directories")

	writeModel(t, "new/recolored")
	runGlimpse(t, arguments+" --exclude broken.*", exitSuccess, "2 identical")
	expectFiles(t, "diffs", "added.png", "converted.png", "repaired.png")
}
