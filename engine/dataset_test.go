package engine_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine"
	"glimpse/internal/apperr"
	"glimpse/internal/testutil/encodetest"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

// newTwoBoxFiles returns a model that has no symmetry, and is neither centered nor of size 1.
func newTwoBoxFiles() rendertest.Files {
	material := rendertest.NewMatteMaterial(0.8, 0.3, 0.1)
	material.Roughness, material.Metallic = 0.6, 0.2
	return rendertest.Scene(rendertest.NewModel(
		rendertest.NewPart(shape.Box(4, 1, 2), material).At(10, 5, 3),
		rendertest.NewPart(shape.Box(1, 2, 1), material).At(11, 6.5, 3),
	))
}

func renderZip(t *testing.T, files rendertest.Files, body rendertest.Request) ([]string, map[string][]byte) {
	t.Helper()
	return extractZip(rendertest.Render(t, files, body).Body)
}

func decodeJSON[T any](t *testing.T, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	return value
}

// decodeEXR returns ffmpeg's planes of an image, one after another.
func decodeEXR(t *testing.T, data []byte, format string) []float32 {
	t.Helper()
	path := encodetest.WriteTempFile(t, "image.exr", data)
	raw := encodetest.RunTool(t, nil, "ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", format, "-")
	values := make([]float32, len(raw)/4)
	rendertest.Must(binary.Decode(raw, binary.LittleEndian, values))
	return values
}

func TestStages_EachFileEqualsTheStageAlone(t *testing.T) {
	encodetest.SetCoreCount(t, 7) // several views are in flight
	stages := []string{"final", "depth", "camera_normals", "mask"}
	body := rendertest.NewRequest(48, 32).WithJSON(`{"views": [{"name": "a"}, {"name": "A_mask"}, {"name": "b"}]}`)
	names, contents := renderZip(t, newTwoBoxFiles(), body.With("output.stages", stages))
	expectedNames := []string{"a.png", "a_depth.png", "a_camera_normals.png", "a_mask.png", "A_mask-1.png"}
	if len(names) != 12 || !slices.Equal(names[:5], expectedNames) {
		t.Fatalf("the files are %q, expected 12 that start with %q", names, expectedNames)
	}
	for index, stage := range stages {
		_, alone := renderZip(t, newTwoBoxFiles(), body.WithStage(stage))
		if !bytes.Equal(alone["b.png"], contents[names[8+index]]) {
			t.Errorf("%s differs from the stage %s alone", names[8+index], stage)
		}
	}
}

func TestStages_HoldTheSurfaceValues(t *testing.T) {
	const side, center = 9, 40 // the index of the center pixel
	body := rendertest.NewRequest(side, side).WithCamera(mgl64.Vec3{20, 5, 3}, mgl64.Vec3{10, 5, 3}).With(
		"output.stages", []string{"depth", "ids", "mask", "roughness", "metallic", "position", "camera_normals"})
	_, pngs := renderZip(t, newTwoBoxFiles(), body)
	for stage, expected := range map[string][3]uint8{
		"mask":           {255, 255, 255},
		"roughness":      {153, 153, 153},
		"metallic":       {51, 51, 51},
		"position":       {255, 64, 128}, // the bounds have the center (10, 6, 3) and a longest side of 4
		"camera_normals": {128, 128, 255},
	} {
		color := rendertest.RGB(expected[0], expected[1], expected[2])
		rendertest.Decode(t, pngs["render_"+stage+".png"]).Expect(t, side/2, side/2, color, 1)
	}

	_, exrs := renderZip(t, newTwoBoxFiles(), body.With("output.format", "exr"))
	for stage, expected := range map[string]float64{"depth": 8, "ids": 1, "metallic": 0.2} {
		actual := decodeEXR(t, exrs["render_"+stage+".exr"], "grayf32le")[center]
		rendertest.ExpectNear(t, stage, float64(actual), expected, 1e-5)
	}
	position := decodeEXR(t, exrs["render_position.exr"], "gbrapf32le")
	for plane, expected := range []float64{5, 3, 12, 1} {
		rendertest.ExpectNear(t, "the position", float64(position[plane*side*side+center]), expected, 1e-5)
	}
}

func TestStages_FlowFollowsCameraAndPose(t *testing.T) {
	const width, height = 64, 16
	// The blue cube moves 1 unit to the right, and the camera 0.5 up. A unit is 4 pixels.
	body := rendertest.NewRequest(width, height).WithOrthographic(4).WithStage("flow").WithJSON(`{
		"output": {"format": "exr"},
		"views": [
			{"time": 0, "camera": {"position": [0, 0, 5], "target": [0, 0, 0]}},
			{"time": 0.2, "camera": {"position": [0, 0.5, 5], "target": [0, 0.5, 0]}}
		]
	}`)
	_, contents := renderZip(t, rendertest.Scene(newAnimatedModel()), body)
	planes := decodeEXR(t, contents["0.exr"], "gbrapf32le")
	for x, expected := range map[int]mgl64.Vec2{30: {-4, 2}, 34: {4, 2}, 2: {}} {
		index := height/2*width + x
		actual := mgl64.Vec2{float64(planes[2*width*height+index]), float64(planes[index])}
		rendertest.ExpectNear(t, "the error of the flow", actual.Sub(expected).Len(), 0, 1e-3)
	}
}

func TestSizes_EachFileEqualsThatSizeAlone(t *testing.T) {
	names, contents := renderZip(t, newTwoBoxFiles(), rendertest.NewRequest(2, 1).With("output.sizes", []int{32, 96}))
	if expected := []string{"render_96.png", "render_32.png"}; !slices.Equal(names, expected) {
		t.Fatalf("the files are %q, expected %q", names, expected)
	}
	for index, width := range []int{96, 32} {
		alone := rendertest.Render(t, newTwoBoxFiles(), rendertest.NewRequest(width, width/2))
		if !bytes.Equal(contents[names[index]], alone.Body) {
			t.Errorf("%s differs from that size alone", names[index])
		}
	}
}

func TestViewSet_ReportedCamerasReproduceTheViews(t *testing.T) {
	type report struct {
		Request struct{ Lighting any }
		Views   []struct{ Camera any }
	}
	for _, projection := range []string{"perspective", "orthographic"} {
		body := rendertest.NewRequest(64, 48).With("output.stages", []string{"final", "depth"})
		set := body.With("view_set.count", 3, "view_set.kind", "sphere", "camera.projection", projection)
		_, batch := renderZip(t, newTwoBoxFiles(), set.With("output.report", true))
		resolved := decodeJSON[report](t, batch["report.json"])

		single := body.With("camera", resolved.Views[1].Camera, "lighting", resolved.Request.Lighting)
		_, alone := renderZip(t, newTwoBoxFiles(), single)
		for _, suffix := range []string{".png", "_depth.png"} {
			if !bytes.Equal(alone["render"+suffix], batch["001"+suffix]) {
				t.Errorf("%s: 001%s differs from its camera alone", projection, suffix)
			}
		}
	}
}

func TestViewSet_SamplesItsRangesAroundOneTarget(t *testing.T) {
	body := rendertest.NewRequest(4, 4).WithStage("ids").WithJSON(`{
		"output": {"format": "json"},
		"view_set": {"count": 32, "kind": "hemisphere", "distance": [8, 9], "fov": [30, 50]}
	}`)
	views := rendertest.JSON[engine.Report](t, newTwoBoxFiles(), body).Views
	var meanDirection mgl64.Vec3
	for _, view := range views {
		c := view.Camera
		direction := c.Position.Sub(c.Target).Normalize()
		meanDirection = meanDirection.Add(direction.Mul(1.0 / 32))
		isInRange := direction.Y() > 0 && c.Distance >= 8 && c.Distance <= 9 && c.FOV >= 30 && c.FOV <= 50
		if !isInRange || c.Target != (mgl64.Vec3{10, 6, 3}) {
			t.Errorf("view %s has the camera %+v", view.Name, c)
		}
	}
	rendertest.ExpectNear(t, "the error of the mean direction", meanDirection.Sub(mgl64.Vec3{0, 0.5, 0}).Len(), 0, 0.03)

	seeded := rendertest.JSON[engine.Report](t, newTwoBoxFiles(), body.With("seed", 1)).Views
	if seeded[0].Camera.Position == views[0].Camera.Position {
		t.Error("the seed does not move the cameras")
	}
}

func TestCamera_IntrinsicsDetermineTheVisibleBox(t *testing.T) {
	// The front of the cube is at a depth of 10, so it is fx/10 by fy/10 pixels around the principal point.
	body := rendertest.NewRequest(64, 48).WithJSON(`{
		"output": {"format": "json"},
		"camera": {
			"matrix": [[0, 0, 1, 10.5], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]],
			"intrinsics": {"fx": 200, "fy": 100, "cx": 20, "cy": 30}
		}
	}`)
	model := rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), whiteUnlit)
	report := rendertest.JSON[engine.Report](t, rendertest.Scene(model), body)
	if len(report.VisibleObjects) != 1 {
		t.Fatalf("the visible objects are %+v, expected one", report.VisibleObjects)
	}
	if object := report.VisibleObjects[0]; object.Pixels != 200 || object.Rect.X != 10 || object.Rect.Y != 25 {
		t.Errorf("the object is %+v, expected 20 by 10 pixels at (10, 25)", object)
	}
	corner := mgl64.Vec4{0.5, 0.5, -10, 1}
	getClip := func(row int) float64 { return corner.Dot(report.ProjectionMatrix[row]) }
	rendertest.ExpectNear(t, "the corner's x", 32*(1+getClip(0)/getClip(3)), 30, 1e-9)
	rendertest.ExpectNear(t, "the corner's y", 24*(1-getClip(1)/getClip(3)), 25, 1e-9)
}

func TestOutputs_ContradictionsAreRefused(t *testing.T) {
	for patch, expected := range map[string]string{
		`{"output": {"stage": "ids", "stages": ["depth"]}}`:                      "not stage and stages",
		`{"output": {"stages": ["final", "gloss"]}}`:                             `"gloss" is not one of`,
		`{"output": {"stages": ["flow"]}, "view_set": {}}`:                       "use exr",
		`{"output": {"stage": "flow", "format": "exr"}}`:                         "at least 2 views",
		`{"output": {"stages": ["final"], "format": "webm"}}`:                    "a video has one stage",
		`{"output": {"sizes": [0]}}`:                                             "sizes[0]",
		`{"output": {"layout": "nerf"}}`:                                         "needs view_set or views",
		`{"output": {"format": "exr"}, "sprites": {}}`:                           "a sheet cannot be exr",
		`{"view_set": {"fov": [50, 40]}}`:                                        "view_set.fov",
		`{"view_set": {}, "sprites": {}}`:                                        "not view_set and sprites",
		`{"view_set": {}, "camera": {"position": [1, 2, 3]}}`:                    "need an orbit",
		`{"sprites": {"clips": ["run"]}}`:                                        `there is no clip "run"`,
		`{"camera": {"near": 1}}`:                                                "set together",
		`{"camera": {"matrix": [[2,0,0,0], [0,1,0,0], [0,0,1,5], [0,0,0,1]]}}`:   "a rotation and a translation",
		`{"camera": {"intrinsics": {"fx": 1e-3, "fy": 1e-3, "cx": 0, "cy": 0}}}`: "field of view",
	} {
		_, err := rendertest.RenderOrError(t, newTwoBoxFiles(), thumbnail.WithJSON("%s", patch))
		if apperr.KindOf(err) != apperr.InvalidInput || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: the error is %v, expected %q", patch, err, expected)
		}
	}
}
