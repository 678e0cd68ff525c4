package main

import (
	"bytes"
	"encoding/json/v2"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

func TestCommands_WithServer(t *testing.T) {
	const apiKey = "a-key-that-is-long-enough"
	server := servertest.Start(t, "--api-keys", apiKey, "--queue", "1", "--stills", "1")
	server.Key = apiKey
	t.Setenv("GLIMPSE_URL", server.URL)
	t.Setenv("GLIMPSE_API_KEY", apiKey)
	for name, test := range map[string]func(*testing.T){
		"OutputFormats":    testOutputFormats,
		"DirectoryInput":   testDirectoryInput,
		"UpToDateOutputs":  testUpToDateOutputs,
		"ReferencedFiles":  testReferencedFiles,
		"RequestFile":      testRequestFile,
		"InvalidAPIKey":    testInvalidAPIKey,
		"Inspect":          testInspect,
		"RetryOnFullQueue": testRetryOnFullQueue,
		"JobIsDeleted":     func(t *testing.T) { testJobIsDeleted(t, server) },
		"InputsAreKept":    testInputsAreKept,
		"LongName":         testLongName,
		"Prune":            testPrune,
		"Unpack":           testUnpack,
		"Reports":          testReports,
		"DiffDirectories":  testDiffDirectories,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			test(t)
		})
	}
}

func testOutputFormats(t *testing.T) {
	writeModel(t, "a")
	for arguments, signature := range map[string]string{
		"o.png":                            "\x89PNG",
		"O.JPG":                            "\xff\xd8",
		"o.webp":                           "RIFF",
		"o.exr":                            "v/1",
		"s.zip --set sprites.directions=2": "PK",
		"o.json":                           "{",
		"o.zip --set output.report=true":   "PK",
		"o.webm --set output.duration=0.1": "\x1a\x45",
		"o.gif --set output.duration=0.1":  "GIF89a",
		"job.mp4 --set output.duration=0.1 --job":  "\x00\x00\x00\x20ftyp",
		"job.webm --set output.duration=0.1 --job": "\x1a\x45",
	} {
		runGlimpse(t, "render a.gltf --size 32x32 -o "+arguments, exitSuccess, "1 rendered")
		data, err := os.ReadFile(strings.Fields(arguments)[0])
		if err != nil || !bytes.HasPrefix(data, []byte(signature)) {
			t.Errorf("-o %s: file starts with %.8q, %v, expected %q", arguments, data, err, signature)
		}
	}
	runGlimpse(t, "render --set scene.sample=shapes --size 32x32", exitSuccess, "renders/render.png")
	runGlimpse(t, "render a.gltf -o a.png", exitFailure, "a.png is an input of a.gltf")
	runGlimpse(t, "render a.gltf --set camera.azimut=3", exitFailure, "azimut")
	runGlimpse(t, "render a.gltf --set scene.animation=Walk --job", exitFailure, "Walk")
}

func testDirectoryInput(t *testing.T) {
	writeModel(t, "in/a")
	writeModel(t, "in/x/y/b")
	writeModel(t, "in/.cache/c")
	writeFile(t, "in/._a.gltf", []byte("a resource fork"))
	writeFile(t, "in/BROKEN.GLB", []byte("glTF"))

	runGlimpse(t, "render in -o out --size 32x32", exitFailure,
		"2 rendered, 0 current, 1 failed", "in/BROKEN.GLB: error: ", "cut short")
	expectFiles(t, "out", "a.png", "x/y/b.png")
	expectImage(t, "out/x/y/b.png", 32, red)

	runGlimpse(t, "render in/*/*/*.gltf --size 32x32", exitSuccess)
	expectFiles(t, "renders", "x/y/b.png")
}

func testUpToDateOutputs(t *testing.T) {
	const arguments = "render a.gltf -o out/a.png --size 32x32"
	writeModel(t, "a")
	runGlimpse(t, arguments, exitSuccess, "1 rendered")
	writeModel(t, "a")
	runGlimpse(t, arguments, exitSuccess, "1 current")
	runGlimpse(t, arguments+" --force", exitSuccess, "1 rendered")

	writeFile(t, "a.png", encodeSolidPNG(green))
	runGlimpse(t, arguments, exitSuccess, "1 rendered")
	writeFile(t, "out/a.png", []byte("corrupted"))
	runGlimpse(t, arguments, exitSuccess, "1 rendered")
	runGlimpse(t, arguments+" --set camera.azimuth=5", exitSuccess, "1 rendered")

	// A failed render leaves the previous output intact.
	writeFile(t, "a.bin", triangleVertices[:5])
	runGlimpse(t, arguments, exitFailure, "1 failed")
	expectImage(t, "out/a.png", 32, green)
	expectFiles(t, "out", "a.png")
}

func testReferencedFiles(t *testing.T) {
	model := buildTriangleGLTF(`C:\Users\me\a.bin`, `..\textures\Gr%C3%BCn 1.png`)
	writeFile(t, "project/models/a.gltf", append([]byte("\ufeff"), model...))
	writeFile(t, "project/models/A.BIN", triangleVertices)
	writeFile(t, "project/Textures/grün 1.PNG", encodeSolidPNG(green))

	const arguments = "render project/models/a.gltf --size 32x32"
	runGlimpse(t, arguments, exitFailure, "is missing", "see --root")
	runGlimpse(t, arguments+" --root project", exitSuccess, "warning")
	expectImage(t, "renders/a.png", 32, green)
	runGlimpse(t, "render project --size 32x32", exitSuccess, "1 rendered")
}

func testRequestFile(t *testing.T) {
	writeModel(t, "level/a")
	writeModel(t, "guard/a")
	writeFile(t, "guard/a.png", encodeSolidPNG(green))
	writeFile(t, "request.json", []byte("\ufeff"+`{
		"output": {"width": 99, "height": 48}, "camera": {"azimuth": 0, "elevation": 0},
		"scene": {"add": [{"file": "guard/a.gltf", "translation": [0, 0, 0.1]}]}}`))

	const arguments = "render level --request request.json --set output.width=48"
	runGlimpse(t, arguments, exitSuccess)
	expectImage(t, "renders/a.png", 48, green)

	writeFile(t, "guard/a.png", encodeSolidPNG(red))
	runGlimpse(t, arguments, exitSuccess, "1 rendered")
	expectImage(t, "renders/a.png", 48, red)
}

func testInvalidAPIKey(t *testing.T) {
	writeModel(t, "a")
	writeModel(t, "b")
	runGlimpse(t, "render . -j 1 --api-key wrong", exitFailure, "2 not done", "GLIMPSE_API_KEY")
}

func testInspect(t *testing.T) {
	writeModel(t, "a")
	runGlimpse(t, "inspect a.gltf", exitSuccess, "2 x 2 x 0", "1, in 1 primitives", "sail")
	runGlimpse(t, "inspect a.bin", exitFailure, "not a .glb")

	var asset struct {
		ID string `json:"id"`
	}
	if err := json.Unmarshal([]byte(runGlimpse(t, "inspect a.gltf --json", exitSuccess)), &asset); err != nil {
		t.Fatal(err)
	}
	arguments := "render --size 32x32 -o o.png --set scene.asset=" + asset.ID
	runGlimpse(t, arguments, exitFailure, asset.ID[:8])
	runGlimpse(t, "inspect a.gltf --store", exitSuccess, asset.ID)
	runGlimpse(t, arguments, exitSuccess)
	expectImage(t, "o.png", 32, red)
}

func testJobIsDeleted(t *testing.T, server *servertest.Server) {
	writeModel(t, "a")
	runGlimpse(t, "render a.gltf --job --size 32x32", exitSuccess, "1 rendered")
	if response := server.Get("/jobs"); response.Status != 200 || bytes.Contains(response.Body, []byte("succeeded")) {
		t.Errorf("GET /jobs = %s, expected no job that succeeded", response.Body)
	}
}

func testRetryOnFullQueue(t *testing.T) {
	for i := range 8 {
		writeModel(t, strconv.Itoa(i))
	}
	runGlimpse(t, "render . --size 300x300 --patience 0s", exitFailure, "--queue")
	runGlimpse(t, "render . --size 301x301 -j 4", exitSuccess, "8 rendered")
}

func TestRender_JobsSurviveServerRestart(t *testing.T) {
	server := servertest.Start(t, "--job-lease", "1s")
	t.Setenv("GLIMPSE_URL", server.URL)
	t.Chdir(t.TempDir())
	const modelCount = 12
	for i := range modelCount {
		writeModel(t, "in/"+strconv.Itoa(i))
	}

	args := strings.Fields("render in --job -j 4 --format webm --size 64x64 --set output.duration=0.5")
	exitCode := make(chan int, 1)
	go func() { exitCode <- runCommandLine(t.Context(), args, io.Discard, t.Output()) }()
	servertest.WaitUntil(t, "a job is running", func() bool {
		return bytes.Contains(server.Get("/jobs").Body, []byte(`"running"`))
	})
	server.Kill()
	server.Restart()

	if actual := <-exitCode; actual != exitSuccess {
		t.Errorf("exit code = %d, expected %d", actual, exitSuccess)
	}
	if videos, _ := filepath.Glob("renders/*.webm"); len(videos) != modelCount {
		t.Errorf("videos = %q, expected %d", videos, modelCount)
	}
}
