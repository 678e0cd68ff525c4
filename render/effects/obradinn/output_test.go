package obradinn_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"glimpse/internal/testutil/rendertest"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/scene/shape"
)

func TestOutput_TwoColorsInAlignedBlocks(t *testing.T) {
	for _, test := range []struct {
		settings  []any
		blockSize int
		palette   [2]color.NRGBA
	}{
		{settings: []any{"output.antialias", 16}, blockSize: 1, palette: [2]color.NRGBA{dark, light}},
		{
			settings:  []any{prefix + "pixel_size", 3, prefix + "palette", "ibm_5151", "output.antialias", 1},
			blockSize: 3,
			palette:   [2]color.NRGBA{rendertest.RGB(0x25, 0x34, 0x2f), rendertest.RGB(0x01, 0xeb, 0x5f)},
		},
		{
			settings: []any{
				prefix + "palette", "black_white",
				prefix + "light_color", "#FFB000",
				"output.background", "environment",
			},
			blockSize: 1,
			palette:   [2]color.NRGBA{black, rendertest.RGB(0xff, 0xb0, 0)},
		},
		{
			settings:  []any{prefix + "dither_space", "screen", "output.height", 900},
			blockSize: 2,
			palette:   [2]color.NRGBA{dark, light},
		},
		{settings: []any{"output.height", 1440}, blockSize: 2, palette: [2]color.NRGBA{dark, light}},
	} {
		im := rendertest.PNG(t, newBoxOnFloorModel(), baseRequest.With(test.settings...))
		colors := countColors(im)
		if len(colors) != 2 || colors[test.palette[0]] == 0 || colors[test.palette[1]] == 0 {
			t.Errorf("%v: the colors are %v, expected %v", test.settings, colors, test.palette)
		}
		for pixel, c := range im.Pixels() {
			if origin := pixel.Div(test.blockSize).Mul(test.blockSize); c != im.Pixel(origin.X, origin.Y) {
				t.Fatalf("%v: pixel %v differs from its block", test.settings, pixel)
			}
		}
	}
}

func TestOutput_SoftFinishHasFiveLevels(t *testing.T) {
	for _, space := range []string{"world", "sphere"} {
		body := baseRequest.With(prefix+"finish", "soft", prefix+"dither_space", space)
		if colors := countColors(rendertest.PNG(t, newWhiteModel(shape.Sphere(1, 32)), body)); len(colors) != 5 {
			t.Errorf("%s: the colors are %v, expected 5", space, colors)
		}
	}
}

func TestOutput_TransparentBackground(t *testing.T) {
	im := rendertest.PNG(t, newWhiteModel(shape.Quad(1, 1)), frontView.With("output.background", "transparent"))
	if count, bounds := im.Find(rendertest.IsCovered); count != 64*64 || bounds != imageRect.Inset(32) {
		t.Errorf("%d opaque pixels in %v, expected all of %v", count, bounds, imageRect.Inset(32))
	}
}

func TestOutput_SinglePixel(t *testing.T) {
	im := rendertest.PNG(t, newWallModel(), baseRequest.WithSize(1, 1).With(prefix+"pixel_size", 16))
	if actual := im.Pixel(0, 0); actual != dark && actual != light {
		t.Errorf("the pixel is %v, expected a color of the palette", actual)
	}
}

func TestOutput_IndependentOfSceneScale(t *testing.T) {
	expected := rendertest.PNG(t, newWhiteModel(shape.Sphere(1, 32)), baseRequest)
	for _, radius := range []float64{1e-6, 1e6} {
		actual := rendertest.PNG(t, newWhiteModel(shape.Sphere(radius, 32)), baseRequest)
		if count := actual.Differing(expected, 0); count > imageSide*imageSide/200 {
			t.Errorf("a radius of %v changes %d pixels", radius, count)
		}
	}
}

func TestOutput_NoSeamsBetweenBands(t *testing.T) {
	const height = 300
	model := newWallModel(newWhitePart(shape.Quad(0.1, 1)).At(0, 0, 1))
	im := rendertest.PNG(t, model, frontView.WithOrthographic(0.1).WithSun(0, 0).WithSize(8192, height))
	for y := range height {
		if lengths := listRunLengths(im, y, dark); len(lengths) != 2 || lengths[0]+lengths[1] != 2 {
			t.Fatalf("row %d has dark runs of %v, expected two of one pixel", y, lengths)
		}
	}
}

func TestOutput_IsDeterministic(t *testing.T) {
	files := rendertest.Scene(newBoxOnFloorModel())
	expected := rendertest.Render(t, files, baseRequest).Body
	rendertest.Render(t, files, topView.With(prefix+"palette", "black_white", prefix+"shadow_map_size", 256))
	if !bytes.Equal(rendertest.Render(t, files, baseRequest).Body, expected) {
		t.Error("another request changed the result")
	}
}

func TestOutput_SeveralStagesInOneFrame(t *testing.T) {
	task := rendertest.Must(rendertest.NewTask(t, rendertest.Scene(newBoxOnFloorModel()), baseRequest))
	engine := rendertest.SharedEngine(t)
	outputs := []render.Output{
		{AOV: frame.Normals},
		{AOV: "obra_dinn.luminance"},
		{AOV: frame.Final},
		{AOV: "obra_dinn.shadow_map"},
		{AOV: "obra_dinn.lit"},
	}
	combined := rendertest.Must(engine.RenderFrame(t.Context(), task, outputs...))
	for index, output := range outputs {
		alone := rendertest.Must(engine.RenderFrame(t.Context(), task, output))
		if !bytes.Equal(combined[index].Pix, alone[0].Pix) {
			t.Errorf("%s depends on the other outputs", output.AOV)
		}
	}
}

// inspectFile runs a command with the path of a file that contains data as its last argument, and returns its output.
func inspectFile(t *testing.T, data []byte, command string, arguments ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "render")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), command, append(arguments, path)...).Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return output
}

func TestOutput_PNGIsIndexed(t *testing.T) {
	for background, expected := range map[string]string{
		"#000000":     "1-bit palette,",
		"transparent": "2-bit palette+trns,",
	} {
		body := baseRequest.With("output.background", background, "output.width", 101)
		file := rendertest.Render(t, rendertest.Scene(newBoxOnFloorModel()), body).Body
		if actual := inspectFile(t, file, "pngcheck"); !bytes.Contains(actual, []byte(expected)) {
			t.Errorf("pngcheck prints %q, expected %q", actual, expected)
		}
	}
}

func TestOutput_VideoKeepsDotsAndFirstFrameExposure(t *testing.T) {
	model := rendertest.NewModel(
		newWhitePart(shape.Sphere(1, 32)),
		rendertest.NewPart(shape.Box(1, 1, 1), newGrayMaterial(0.5)).At(1, 0, 0),
	)
	still := baseRequest.WithCamera(vec3{0, 1, 5}, vec3{}).With(prefix+"palette", "ibm_5151", prefix+"pixel_size", 2).
		With("lighting.follow_camera", false)
	video := still.With("output.format", "webm", "output.duration", 0.2, "camera.turntable", 360).
		With("output.quality", 100)

	// After half a turn, the sun and the gain are still those of the first frame.
	parameters := getResolvedParameters(t, model, still)
	rear := still.With("lighting.sun", getResolvedSun(t, model, still), "effects.obra_dinn", parameters).
		With("camera.position", vec3{0, 1, -5})
	frames := rendertest.RenderVideo(t, rendertest.Scene(model), video, image.Pt(imageSide, imageSide))
	for index, body := range map[int]rendertest.Request{0: still, 3: rear} {
		if count := frames[index].Differing(rendertest.PNG(t, model, body), 32); count > 2*index {
			t.Errorf("frame %d: %d pixels differ from the still", index, count)
		}
	}
}
