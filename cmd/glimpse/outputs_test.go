package main

import (
	"encoding/json/v2"
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"glimpse/client/report"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func removeFile(t *testing.T, path string) {
	t.Helper()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
}

func readReport(t *testing.T, path string) (parsed report.Report) {
	t.Helper()
	if err := json.Unmarshal(readFile(t, path), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func testInputsAreKept(t *testing.T) {
	writeFile(t, "kit/a.bin", triangleVertices)
	writeFile(t, "kit/wood.png", encodeSolidPNG(green))
	writeFile(t, "kit/red.png", encodeSolidPNG(red))
	writeFile(t, "kit/zebra.gltf", buildTriangleGLTF("a.bin", "wood.png"))
	writeFile(t, "kit/wood.gltf", buildTriangleGLTF("a.bin", "red.png"))
	writeFile(t, "kit/zebra.png", encodeSolidPNG(red))
	if err := os.Symlink("kit", "alias"); err != nil {
		t.Fatal(err)
	}

	const conflict = "wood.png is an input of kit/zebra.gltf"
	runGlimpse(t, "render kit -o kit --size 32x32", exitFailure, conflict, "kit/zebra.png exists", "2 failed")
	expectImage(t, "kit/zebra.png", 1, red)
	runGlimpse(t, "render kit -o alias --size 32x32 --force -j 1", exitFailure, conflict, "1 rendered")
	expectImage(t, "kit/wood.png", 1, green)
	expectImage(t, "kit/zebra.png", 32, green)
}

func testLongName(t *testing.T) {
	writeModel(t, "a")
	writeFile(t, "a"+strings.Repeat("é", 123)+".gltf", buildTriangleGLTF("a.bin", "a.png"))
	runGlimpse(t, "render . --size 32x32", exitSuccess, "2 rendered")
	runGlimpse(t, "render . --size 32x32", exitSuccess, "2 current")
}

func testPrune(t *testing.T) {
	for _, name := range []string{"in/kept", "in/excluded", "in/modified", "in/texture", "in/x/gone", "other/other"} {
		writeModel(t, name)
	}
	runGlimpse(t, "render in other -o in/out --size 32x32", exitSuccess, "6 rendered")
	for _, name := range []string{"in/modified", "in/texture", "in/x/gone", "other/other"} {
		removeFile(t, name+".gltf")
	}
	writeFile(t, "in/out/modified.png", encodeSolidPNG(green))
	writeFile(t, "in/out/unrelated.png", encodeSolidPNG(green))
	writeFile(t, "in/kept.gltf", buildTriangleGLTF("kept.bin", "out/texture.png"))

	runGlimpse(t, "render in -o in/out --size 32x32 --prune --exclude excluded.*", exitSuccess,
		"1 rendered, 0 current, 0 failed, 1 pruned")
	expectFiles(t, "in/out", "excluded.png", "kept.png", "modified.png", "other.png", "texture.png", "unrelated.png")
	if _, err := os.Stat("in/out/x"); err == nil {
		t.Error("the empty directory in/out/x remains")
	}
}

func testReports(t *testing.T) {
	const name = `in/<img>&"é.gltf`
	writeModel(t, "in/a")
	writeFile(t, name, buildTriangleGLTF("a.bin", "A.PNG"))
	writeFile(t, "in/broken.glb", []byte("glTF"))

	runGlimpse(t, "render in --size 32x32 --exclude broken.glb", exitSuccess, "2 rendered", "A.PNG")
	runGlimpse(t, "render in --size 32x32 --exclude broken.glb --fail-on-warning", exitFailure,
		"2 current", "A.PNG", "1 of 2 did not pass")
	runGlimpse(t, "render in --size 32x32 --report r.json --report r.xml --report r.html", exitFailure, "2 current")

	files := readReport(t, "r.json").Files
	if len(files) != 3 || files[2].Status != report.Failed || files[2].Passed {
		t.Fatalf("files = %+v, expected 3, of which the last failed", files)
	}
	entry := files[0]
	if entry.Name != name || entry.Status != report.Current || len(entry.Warnings) != 1 || entry.Seconds <= 0 {
		t.Errorf("entry = %+v, expected %s to be current, with its warning and its time", entry, name)
	}
	if stats := entry.Stats; stats.Triangles != 1 || stats.Textures != 1 || stats.FormatSize() != "2 × 2 × 0" {
		t.Errorf("stats = %+v, expected 1 triangle, 1 texture and a size of 2 × 2 × 0", stats)
	}

	var junit struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	err := xml.Unmarshal(readFile(t, "r.xml"), &junit)
	if err != nil || len(junit.Cases) != 3 || junit.Cases[0].Name != name || junit.Cases[2].Failure != files[2].Error {
		t.Errorf("JUnit report = %+v, %v, expected the same results as the JSON report", junit, err)
	}

	page := string(readFile(t, "r.html"))
	if strings.Count(page, "<img") != 2 || strings.Count(page, `src="data:image/png`) != 2 ||
		!strings.Contains(page, "<h2>in/&lt;img&gt;&amp;&#34;é.gltf</h2>") {
		t.Errorf("HTML report = %s\nexpected 2 embedded images and an escaped name", page)
	}
}
