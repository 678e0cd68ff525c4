package main

import (
	"testing"
)

func testUnpack(t *testing.T) {
	writeModel(t, "models/a")
	writeModel(t, "models/b")
	const command = "render models -o sets --unpack --prune --size 8x8 --set output.layout=nerf --set view_set.count="
	runGlimpse(t, command+"2", exitSuccess, "2 rendered")
	expectFiles(t, "sets", "a/000.png", "a/001.png", "a/transforms.json", "b/000.png", "b/001.png", "b/transforms.json")

	// An interrupted data set is rendered again.
	removeFile(t, "sets/a/transforms.json")
	runGlimpse(t, command+"2", exitSuccess, "1 rendered")

	// Stale files are deleted, but the user's own are neither deleted nor replaced.
	writeFile(t, "sets/a/002.png", []byte("notes"))
	removeFile(t, "models/b.gltf")
	runGlimpse(t, command+"1", exitSuccess, "1 rendered")
	runGlimpse(t, command+"3", exitFailure, "not an earlier output")
	expectFiles(t, "sets", "a/000.png", "a/002.png", "a/transforms.json")

	runGlimpse(t, "render models --unpack", exitFailure, "--unpack requires")
}
