package engine_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func expectCenter(t *testing.T, name string, bounds scene.Box, expected mgl64.Vec3) {
	t.Helper()
	if isNear := bounds.Center().Sub(expected).Len() < 1e-4; !isNear {
		t.Errorf("%s: the center is %v, expected %v", name, bounds.Center(), expected)
	}
}

func TestScene_HideMatchesModelWithoutObjects(t *testing.T) {
	wireframe := rendertest.NewPart(shape.Box(3, 3, 3), whiteUnlit)
	wireframe.Primitive.Topology = scene.Lines
	model := rendertest.NewModel(rendertest.NewPart(shape.Sphere(2, 8), whiteUnlit), wireframe, redCube)
	expected := rendertest.PNG(t, rendertest.NewModel(redCube), thumbnail)
	if rendertest.PNG(t, model, thumbnail).Differing(expected, 0) == 0 {
		t.Fatal("the objects to hide are not visible")
	}
	actual := rendertest.PNG(t, model, thumbnail.With("scene.hide", []string{"*0", "@lines", "@points"}))
	if count := actual.Differing(expected, 0); count > 0 {
		t.Errorf("%d pixels differ", count)
	}
}

func TestCamera_FocusFramesSelectionOfEachView(t *testing.T) {
	files := rendertest.Scene(rendertest.NewModel(redCube, redCube.Transformed(mgl64.Scale3D(2, 2, 2)).At(5, 0, 0)))
	report := rendertest.JSON[engine.Report](t, files, reportRequest.WithJSON(`{"views": [
		{"camera": {"focus": ["part 0"]}},
		{"camera": {"focus": ["#1"]}},
		{"camera": {"focus": ["#1"], "position": [0, 9, 0]}}
	]}`))
	alone := rendertest.JSON[engine.Report](t, rendertest.Scene(rendertest.NewModel(redCube)), reportRequest).Camera
	rendertest.ExpectNear(t, "the offset of view 0", report.Views[0].Camera.Position.Sub(alone.Position).Len(), 0, 1e-6)
	rendertest.ExpectNear(t, "the distance of view 1", report.Views[1].Camera.Distance, 2*alone.Distance, 1e-6)
	if target := report.Views[2].Camera.Target; target != (mgl64.Vec3{5, 0, 0}) {
		t.Errorf("the target of view 2 is %v", target)
	}
}

func TestScene_TransformsMainModel(t *testing.T) {
	files := rendertest.Scene(rendertest.NewModel(redCube.At(1, 0, 0)))
	for scale := 1.0; scale <= 2; scale++ {
		const edit = `{"scene": {"rotation": [0, 0, 90], "scale": %v, "translation": [0, 0, 7]}}`
		body := reportRequest.WithJSON(edit, scale)
		expectCenter(t, "the model", rendertest.JSON[engine.Report](t, files, body).Bounds, mgl64.Vec3{0, scale, 7})
	}
}

func TestScene_DropsAddedModelAlongKeyframes(t *testing.T) {
	slope := rendertest.NewPart(shape.Plane(30, 30), whiteUnlit).Transformed(mgl64.HomogRotate3DZ(math.Atan(0.5)))
	roof := rendertest.NewPart(shape.Box(30, 1, 30), whiteUnlit).At(0, 20, 0)
	files := rendertest.Files{
		"scene": rendertest.NewModel(slope, roof),
		"cart":  rendertest.NewSingleMeshModel(shape.Box(1, 1, 3), whiteUnlit),
	}
	body := reportRequest.WithJSON(`{"scene": {"add": [{"file": "cart", "drop": true, "face_forward": true,
		"keyframes": [{"time": 0, "position": [-8, 0, 0]}, {"time": 2, "position": [8, 0, 0]}]}]}}`)
	for time, x := range map[float64]float64{0: -8, 1.5: 4, 5: 8} {
		bounds := rendertest.JSON[engine.Report](t, files, body.With("time", time)).Objects[2].Bounds
		expectCenter(t, fmt.Sprint("time ", time), bounds, mgl64.Vec3{x, x/2 + 0.5, 0})
		rendertest.ExpectNear(t, "the length along the path", bounds.Size().X(), 3, 1e-6)
	}
	if frames := rendertest.RenderVideo(t, files, body.With("output.fps", 2), image.Pt(16, 16)); len(frames) != 4 {
		t.Errorf("%d frames for a path of 2 s", len(frames))
	}
}

func TestScene_InvalidEditsNameTheirField(t *testing.T) {
	const key = `{"time": 1, "position": [0, 0, 0]}`
	equalTimes := `{"scene": {"add": [{"sample": "shapes", "keyframes": [` + key + `,` + key + `]}]}}`
	longName := `{"camera": {"name": "` + strings.Repeat("x", 2000) + `"}}`
	for patch, expected := range map[string]string{
		`{"scene": {"hide": ["prat 0"]}}`:    `scene.hide: "prat 0" selects nothing`,
		`{"scene": {"hide": ["*"]}}`:         "scene.hide: the selector matches everything",
		`{"camera": {"focus": ["@points"]}}`: "camera.focus: ",
		longName:                             "camera.name: expected length",
		equalTimes:                           "keyframes[1].time",
	} {
		files := rendertest.Scene(rendertest.NewModel(redCube))
		_, err := rendertest.RenderOrError(t, files, thumbnail.WithJSON("%s", patch))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected %q", err, expected)
		}
	}
}

func TestVideo_DefaultClipsMoveFromFirstFrame(t *testing.T) {
	model := rendertest.NewModel(redCube, rendertest.NewPart(shape.Box(1, 1, 1), whiteUnlit))
	newClip := func(node int, start, end, x float32) scene.Clip {
		channel := scene.Channel{Node: node, Times: []float32{start, end}, Values: []float32{x, 0, 0, 3 * x, 0, 0}}
		return scene.Clip{Duration: float64(end), Channels: []scene.Channel{channel}}
	}
	model.Clips = []scene.Clip{newClip(0, 0, 0.1, 0), newClip(0, 10, 11, -1), newClip(1, 10, 11, 1)}

	body := transparentFrontView.With("output.fps", 4, "output.quality", 99)
	frames := rendertest.RenderVideo(t, rendertest.Scene(model), body, image.Pt(96, 32))
	if len(frames) != 4 {
		t.Fatalf("%d frames, expected 4", len(frames))
	}
	isOpaque := func(c color.NRGBA) bool { return c.A > 128 }
	_, first := frames[0].Find(isOpaque)
	_, second := frames[1].Find(isOpaque)
	if second.Min.X > first.Min.X-3 || second.Max.X < first.Max.X+3 {
		t.Errorf("the cubes move from %v to %v, expected both to move outward", first, second)
	}
}
