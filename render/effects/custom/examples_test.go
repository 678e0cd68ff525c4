package custom_test

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/engine/effects"
	"glimpse/internal/testutil/rendertest"
	"glimpse/render/effects/custom"
	"glimpse/render/gpu"
	"glimpse/scene/shape"
)

const examplesDirectory = "../../../examples/effects"

func installExamples(t *testing.T) {
	t.Helper()
	if err := rendertest.InstallEffects(t, examplesDirectory); err != nil {
		t.Fatal(err)
	}
}

func TestBlueprint_MatchesGoldenImage(t *testing.T) {
	installExamples(t)
	material := rendertest.NewMatteMaterial(1, 1, 1)
	model := rendertest.NewModel(
		rendertest.NewPart(shape.Sphere(0.7, 48), material).At(-0.6, 0, 0),
		rendertest.NewPart(shape.Box(1, 1, 1), material).At(0.6, 0, 0),
	)
	body := rendertest.NewRequest(320, 200).WithCamera(mgl64.Vec3{2, 2, 4}, mgl64.Vec3{}).WithSun(80, 30)
	im := rendertest.PNG(t, model, body.With("camera.fov", 30, "effects.blueprint", struct{}{}))
	im.ExpectGolden(t, "blueprint", 12, 0.01)
}

func TestToon_DrawsLinesOnSilhouettes(t *testing.T) {
	installExamples(t)
	body := frontView.WithSize(360, 360).WithJSON(`{"effects": {"toon": {"line_color": "#00ff00", "line_width": 8}}}`)
	im := rendertest.PNG(t, newQuadsModel(), body)
	for x, isLine := range map[int]bool{87: false, 88: true, 91: true, 92: false, 180: true} {
		if actual := im.Pixel(x, 180); (actual == rendertest.RGB(0, 255, 0)) != isLine {
			t.Errorf("column %d is %v, and a line is expected there: %t", x, actual, isLine)
		}
	}
}

func TestToon_HasOneColorPerLevel(t *testing.T) {
	installExamples(t)
	sphere := rendertest.NewSingleMeshModel(shape.Sphere(1, 64), rendertest.NewMatteMaterial(0.5, 0.5, 0.5))
	body := rendertest.NewRequest(imageSide, imageSide).With("output.antialias", 1, "effects.toon.line_width", 0)
	for _, levels := range []int{2, 4} {
		colors := map[color.NRGBA]bool{}
		for _, c := range rendertest.PNG(t, sphere, body.With("effects.toon.levels", levels)).Pixels() {
			colors[c] = true
		}
		if len(colors) != levels+1 {
			t.Errorf("%d levels: the sphere and the background have %d colors", levels, len(colors))
		}
	}
}

func TestOutline_SurroundsSelectedObjects(t *testing.T) {
	installExamples(t)
	const height = 360 // so a width of 6 is 3 pixels, and a unit is 90 pixels
	green := rendertest.RGB(0, 255, 0)
	body := frontView.WithSize(height, height).
		WithJSON(`{"effects": {"outline": {"targets": ["part 0"], "color": "#00ff00", "width": 6}}}`)
	for name, body := range map[string]rendertest.Request{
		"alone":          body,
		"over obra_dinn": body.With("effects.obra_dinn", struct{}{}),
	} {
		im := rendertest.PNG(t, newQuadsModel(), body)
		_, bounds := im.Find(func(c color.NRGBA) bool { return c == green })
		if expected := image.Rect(90, 90, 180, 270).Inset(-3); bounds != expected || im.Pixel(90, 180) == green {
			t.Errorf("%s: the outline's bounds are %v, expected %v and no fill", name, bounds, expected)
		}
	}
}

func TestDocumentation_ExampleTintsSelectedObject(t *testing.T) {
	page := string(rendertest.Must(os.ReadFile("../../../docs/custom-effects.md")))
	getCodeBlock := func(language string) string {
		_, rest, _ := strings.Cut(page, "```"+language+"\n")
		code, _, _ := strings.Cut(rest, "```")
		return code
	}
	files := map[string]string{"tint/effect.json": getCodeBlock("json"), "tint/multiply.glsl": getCodeBlock("glsl")}
	if err := rendertest.InstallEffects(t, rendertest.WriteFiles(t, files)); err != nil {
		t.Fatal(err)
	}

	body := frontView.With("lighting.tone_map", "none", "effects.tint.targets", []string{"part 1"})
	im := rendertest.PNG(t, newQuadsModel(), body)
	im.Expect(t, 20, 20, rendertest.RGB(188, 137, 0), 1)
	im.Expect(t, 40, 20, rendertest.RGB(0, 0, 0x40), 1)
}

func TestExamples_HaveFewerThan80Lines(t *testing.T) {
	for _, definition := range rendertest.Must(effects.LoadCustom(examplesDirectory)) {
		lineCount := 0
		for _, path := range rendertest.Must(filepath.Glob(filepath.Join(definition.Directory, "*"))) {
			lineCount += strings.Count(string(rendertest.Must(os.ReadFile(path))), "\n")
		}
		if lineCount >= 80 {
			t.Errorf("%s has %d lines", definition.Name, lineCount)
		}
	}
}

// The generated shaders are not files, so the test of package shaders does not find them.
func TestExamples_CompileWithGlslang(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("CI") == "" {
		t.Skip("requires glslangValidator; run scripts/packages.sh test")
	}
	files := map[string]string{}
	for _, definition := range rendertest.Must(effects.LoadCustom(examplesDirectory)) {
		for index, shader := range custom.NewProgram(definition).ListShaders() {
			name := definition.Name + "_" + definition.Manifest.Passes[index].Name + ".comp"
			files[name] = rendertest.Must(shader.Assemble(gpu.HardwareCaps()))
		}
	}
	paths := rendertest.Must(filepath.Glob(filepath.Join(rendertest.WriteFiles(t, files), "*.comp")))
	if output, err := exec.Command("glslangValidator", paths...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
