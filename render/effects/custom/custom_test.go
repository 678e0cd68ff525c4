package custom_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const imageSide = 64

// frontView has 16 pixels per unit, and its center is at x = 100.
var frontView = rendertest.NewRequest(imageSide, imageSide).
	WithCamera(mgl64.Vec3{100, 0, 9}, mgl64.Vec3{100, 0, 0}).WithOrthographic(4).With("output.background", "#000000")

// newQuadsModel returns two quads that span rows 16 to 48 of frontView, in columns 16 to 32 and 32 to 48.
func newQuadsModel() *scene.Model {
	return rendertest.NewModel(
		rendertest.NewPart(shape.Quad(1, 2), rendertest.NewUnlitMaterial(0.5, 0.25, 0, 1)).At(99.5, 0, 0),
		rendertest.NewPart(shape.Quad(1, 2), rendertest.NewUnlitMaterial(0, 0, 1, 1)).At(100.5, 0, 1),
	)
}

// writeEffect writes an effect named test, which has a pass for each of sources, named pass0, pass1 and so on.
func writeEffect(t *testing.T, phase, parameters string, sources ...string) string {
	t.Helper()
	files := map[string]string{}
	var passes []string
	for index, source := range sources {
		files[fmt.Sprintf("test/pass%d.glsl", index)] = source
		passes = append(passes,
			fmt.Sprintf(`{"name": "pass%d", "phase": %q, "intermediate": %t}`, index, phase, index < len(sources)-1))
	}
	files["test/effect.json"] = fmt.Sprintf(`{"description": "A test.", "parameters": [%s], "passes": [%s]}`,
		parameters, strings.Join(passes, ","))
	return rendertest.WriteFiles(t, files)
}

// installExpressions installs an effect named test, whose passes return expressions.
func installExpressions(t *testing.T, phase, parameters string, expressions ...string) {
	t.Helper()
	for index, expression := range expressions {
		expressions[index] = "vec4 effect(ivec2 pixel) { return " + expression + "; }"
	}
	if err := rendertest.InstallEffects(t, writeEffect(t, phase, parameters, expressions...)); err != nil {
		t.Fatal(err)
	}
}

// renderResult returns the unquantized result of one pass of the effect named test.
func renderResult(t *testing.T, body rendertest.Request, pass int) rendertest.FloatImage {
	t.Helper()
	output := render.Output{AOV: frame.AOV(fmt.Sprint("test.pass", pass)), IsFloat: true}
	task := rendertest.Must(rendertest.NewTask(t, rendertest.Scene(newQuadsModel()), body))
	images, err := rendertest.SharedEngine(t).RenderFrame(t.Context(), task, output)
	if err != nil {
		t.Fatal(err)
	}
	return rendertest.FloatImage{Image: images[0]}
}

func expectValue(t *testing.T, description string, actual, expected mgl64.Vec3) {
	t.Helper()
	if !(actual.Sub(expected).Len() < 0.005) {
		t.Errorf("%s is %.4f, expected %.4f", description, actual, expected)
	}
}

var testRequest = frontView.WithJSON(`{"effects": {"test": {}}}`)

func TestAccessors_Surface(t *testing.T) {
	installExpressions(t, "before_tone_map", `{"name": "targets", "type": "selector", "description": "T."}`,
		"vec4(getPosition(pixel), 1.0)",
		"vec4(getNormal(pixel), 1.0)",
		"vec4(getAlbedo(pixel), 1.0)",
		"vec4(min(getDepth(pixel), 99.0), getObjectID(pixel), getPixelFootprint(pixel), 1.0)",
		"vec4(hasSurface(pixel), isSelected(parameters.targets, pixel), getTime() * float(getSeed()), 1.0)")
	body := testRequest.With("effects.test.targets", []string{"part 1"}, "time", 1.5, "seed", 4)
	left, right, background := image.Pt(20, 20), image.Pt(40, 20), image.Pt(2, 2)
	for pass, expectedValues := range []map[image.Point]mgl64.Vec3{
		{left: {100 - 11.5/16, 11.5 / 16, 0}, right: {100 + 8.5/16, 11.5 / 16, 1}},
		{left: {0, 0, 1}, right: {0, 0, 1}, background: {0, 0, 0}},
		{left: {0.5, 0.25, 0}, right: {0, 0, 1}, background: {0, 0, 0}},
		{left: {9, 0, 1.0 / 16}, right: {8, 1, 1.0 / 16}, background: {99, -1, 1.0 / 16}},
		{left: {1, 0, 6}, right: {1, 1, 6}, background: {0, 0, 6}},
	} {
		for _, sampleCount := range []int{1, 4, 16} {
			result := renderResult(t, body.With("output.antialias", sampleCount), pass)
			for pixel, expected := range expectedValues {
				description := fmt.Sprintf("pass %d at %v with %d samples", pass, pixel, sampleCount)
				expectValue(t, description, result.Value(pixel.X, pixel.Y).Vec3(), expected)
			}
		}
	}

	// The left edge of the first quad is now at the center of column 16.
	shifted := body.WithCamera(mgl64.Vec3{100 - 1.0/32, 0, 9}, mgl64.Vec3{100 - 1.0/32, 0, 0})
	rendertest.ExpectNear(t, "the coverage of an edge pixel", renderResult(t, shifted, 4).Value(16, 20).X(), 0.5, 0)
}

func TestAccessors_ClampToImage(t *testing.T) {
	installExpressions(t, "before_tone_map", "",
		"vec4(pixel + 1, 0.0, 1.0)",
		"vec4(getPass(PASS_PASS0, ivec2(2000000000, -5)).xy, getObjectID(ivec2(-99999)), 1.0)")
	expectValue(t, "the result", renderResult(t, testRequest, 1).Value(20, 20).Vec3(), mgl64.Vec3{imageSide, 1, -1})
}

func TestPass_IdentityChangesNoPixel(t *testing.T) {
	for _, phase := range []string{"before_tone_map", "after_tone_map"} {
		installExpressions(t, phase, "", "getColor(pixel)")
		for _, background := range []string{"transparent", "#406080"} {
			body := rendertest.NewRequest(96, 64).With("scene.sample", "shapes", "output.background", background)
			actual := rendertest.PNG(t, nil, body.WithJSON(`{"effects": {"test": {}}}`))
			if count := actual.Differing(rendertest.PNG(t, nil, body), 0); count > 0 {
				t.Errorf("%s on %s: %d pixels changed", phase, background, count)
			}
		}
	}
}

func TestPass_PhaseDeterminesExposure(t *testing.T) {
	body := testRequest.With("lighting.exposure", 2, "lighting.tone_map", "none")
	for phase, expected := range map[string]float64{"before_tone_map": 0.5, "after_tone_map": 0.25} {
		installExpressions(t, phase, "", "vec4(0.25, sqrt(-1.0 - getTime()), 0.0, 1.0)")
		actual := rendertest.PNG(t, newQuadsModel(), body).Linear(2, 2)
		expectValue(t, "the color "+phase, actual, mgl64.Vec3{expected, 0, 0})
	}
}

const allParameters = `
	{"name": "gain", "type": "number", "minimum": 0, "maximum": 1, "default": 0.5, "description": "G."},
	{"name": "count", "type": "integer", "minimum": -9, "maximum": 9, "default": 3, "description": "C."},
	{"name": "is_on", "type": "boolean", "default": true, "description": "I."},
	{"name": "mode", "type": "enum", "values": ["x", "y"], "default": "y", "description": "M."},
	{"name": "tint", "type": "color", "default": "#ff00bc", "description": "T."},
	{"name": "axis", "type": "vector", "minimum": -9, "maximum": 9, "default": [1, 2, 3], "description": "A."},
	{"name": "targets", "type": "selector", "description": "S."}`

func installAllParameters(t *testing.T) {
	t.Helper()
	installExpressions(t, "after_tone_map", allParameters,
		"vec4(parameters.gain, parameters.count, parameters.is_on, 1.0)",
		"vec4(parameters.mode == MODE_Y, isSelected(parameters.targets, pixel), 0.0, 1.0)",
		"vec4(parameters.tint * parameters.axis, 1.0)")
}

func TestParameters_DefaultsAndExplicitValues(t *testing.T) {
	installAllParameters(t)
	explicit := testRequest.WithJSON(`{"effects": {"test": {"gain": 0, "count": -2.0, "is_on": false, "mode": "x",
		"tint": "#00FF00", "axis": [4, 5, 6], "targets": ["part 1"]}}}`)
	for _, test := range []struct {
		body     rendertest.Request
		expected []mgl64.Vec3
	}{
		{
			body:     testRequest.With("effects.test.gain", nil),
			expected: []mgl64.Vec3{{0.5, 3, 1}, {1, 1, 0}, {1, 0, 1.509}},
		},
		{body: explicit, expected: []mgl64.Vec3{{0, -2, 0}, {0, 0, 0}, {0, 5, 0}}},
	} {
		for pass, expected := range test.expected {
			expectValue(t, test.body.String(), renderResult(t, test.body, pass).Value(20, 20).Vec3(), expected)
		}
	}

	type report struct {
		Request struct{ Effects map[string]map[string]any }
		Effects map[string]struct{ Parameters map[string]any }
	}
	body := testRequest.With("effects.test.gain", 1, "output.format", "json")
	actual := rendertest.JSON[report](t, rendertest.Scene(newQuadsModel()), body)
	for _, parameters := range []map[string]any{actual.Request.Effects["test"], actual.Effects["test"].Parameters} {
		if parameters["gain"] != 1.0 || parameters["mode"] != "y" {
			t.Errorf("the report has the parameters %v", parameters)
		}
	}
}

func TestParameters_ErrorsNameField(t *testing.T) {
	installAllParameters(t)
	for patch, expected := range map[string]string{
		`{"effects": {"test": {"gain": 2}}}`:           "effects.test.gain: expected number <= 1",
		`{"effects": {"test": {"count": 1.5}}}`:        "effects.test.count: expected integer",
		`{"effects": {"test": {"mode": "z"}}}`:         "effects.test.mode: expected value to be one of",
		`{"effects": {"test": {"tint": "red"}}}`:       "effects.test.tint: expected a color as #rrggbb",
		`{"effects": {"test": {"axis": [1, 2]}}}`:      "effects.test.axis: expected array length >= 3",
		`{"effects": {"test": {"axis": [1, 2, 10]}}}`:  "effects.test.axis[2]: expected number <= 9",
		`{"effects": {"test": {"targets": [null]}}}`:   "effects.test.targets[0]: expected string",
		`{"effects": {"test": {"targets": ["none"]}}}`: "effects.test: targets: ",
		`{"effects": {"test": {"glsl": "x"}}}`:         "effects.test.glsl: unknown field; valid fields are: axis",
		`{"effects": {"test": true}}`:                  "effects.test: expected object",
		`{"effects": {"Custom": {}}}`:                  "valid fields are: obra_dinn, scanner, test, xray",
		`{"output": {"stage": "test.other"}}`:          "is not one of test.pass0, test.pass1",
	} {
		_, err := rendertest.RenderOrError(t, rendertest.Scene(newQuadsModel()), testRequest.WithJSON("%s", patch))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: the error is %v, expected %q", patch, err, expected)
		}
	}
}

func TestEngine_RejectsEffectThatIsNoLongerInstalled(t *testing.T) {
	installExpressions(t, "after_tone_map", "", "vec4(1.0)")
	task := rendertest.Must(rendertest.NewTask(t, rendertest.Scene(newQuadsModel()), testRequest))
	if err := rendertest.InstallEffects(t, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	_, err := rendertest.SharedEngine(t).RenderToMemory(t.Context(), task)
	if err == nil || !strings.Contains(err.Error(), "effects.test: unknown field") {
		t.Errorf("the error is %v, expected an unknown field", err)
	}
}

func TestInstallEffects_ErrorNamesFileAndKeepsPreviousEffects(t *testing.T) {
	const valid = "vec4 effect(ivec2 pixel) { return vec4(1.0); }"
	installExpressions(t, "after_tone_map", "", "vec4(1.0)")
	for _, test := range []struct {
		sources  []string
		expected string
	}{
		{sources: []string{"// A comment\n\nfloat x = undeclared;\n" + valid}, expected: "pass0.glsl:3: "},
		{sources: []string{"\nsyntax error", valid}, expected: "pass0.glsl:2: "}, // the final image does not read it
		{sources: []string{`#include "pass1.glsl"`, valid + "\n\n\nint x = y;"}, expected: "pass1.glsl:4: "},
		{sources: []string{"float other() { return 0.0; }"}, expected: "pass0.glsl (generated call):1: "},
	} {
		root := writeEffect(t, "after_tone_map", "", test.sources...)
		err := rendertest.InstallEffects(t, root)
		expected := filepath.Join(root, "test", test.expected)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected %q", err, expected)
		}
	}
	rendertest.PNG(t, newQuadsModel(), testRequest).Expect(t, 0, 0, rendertest.Gray(255), 0)
}
