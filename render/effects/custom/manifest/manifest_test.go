package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// manifestTemplate has its parameters on line 4 and its passes on line 7.
const manifestTemplate = `{
  "description": "A test.",
  "parameters": [
    %s
  ],
  "passes": [
    %s
  ]
}`

const validPass = `{"name": "draw", "phase": "after_tone_map"}`

func writeEffect(t *testing.T, root, name, manifest, source string) {
	t.Helper()
	directory := filepath.Join(root, name)
	if err := os.MkdirAll(directory, 0o700); err != nil {
		t.Fatal(err)
	}
	for file, text := range map[string]string{FileName: manifest, "draw.glsl": source} {
		if err := os.WriteFile(filepath.Join(directory, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func expectLoadError(t *testing.T, name, manifest, source, expected string) {
	t.Helper()
	root := t.TempDir()
	writeEffect(t, root, name, manifest, source)
	if _, err := LoadAll(root, []string{"xray"}); err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("the error is %v, expected %q", err, expected)
	}
}

func TestLoadAll_SortsByOrderAndSkipsOtherEntries(t *testing.T) {
	root, manifest := t.TempDir(), fmt.Sprintf(manifestTemplate, "", validPass)
	writeEffect(t, root, "a", strings.Replace(manifest, "{", `{"order": 1,`, 1), "")
	writeEffect(t, root, "c", manifest, "")
	writeEffect(t, root, "..data/b", "\ufeff"+manifest, "one\r\ntwo")
	if err := os.Symlink("..data/b", filepath.Join(root, "b")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, "README.md"), nil, 0o600); err != nil {
		t.Fatal(err)
	}

	effects, err := LoadAll(root, nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, effect := range effects {
		names = append(names, effect.Name)
	}
	if expected := []string{"b", "c", "a"}; !slices.Equal(names, expected) {
		t.Errorf("the effects are %q, expected %q", names, expected)
	}
	if actual := effects[0].Sources[effects[0].Manifest.Passes[0].File]; actual != "one\ntwo" {
		t.Errorf("the source is %q", actual)
	}
	if _, err := LoadAll(filepath.Join(root, "a"), nil); err == nil || !strings.Contains(err.Error(), "parent") {
		t.Errorf("for the directory of one effect, the error is %v", err)
	}
}

func TestLoadAll_InvalidParameter(t *testing.T) {
	const unitRange = `"minimum": 0, "maximum": 1`
	for members, expected := range map[string]string{
		`"type": "float"`:                                             "[0].type: expected number",
		`"type": "number", "default": 1`:                              "[0]: a number, integer or vector requires",
		`"type": "number", "default": 2, ` + unitRange:                "[0].default: expected a number",
		`"type": "number", ` + unitRange:                              "[0].default: expected a number",
		`"type": "number", "default": 1, "minimum": 2, "maximum": 1`:  "[0].minimum: expected",
		`"type": "number", "minimum": "0"`:                            "[0].minimum: the value has the wrong type",
		`"type": "integer", "default": 0.5, ` + unitRange:             "[0].default: expected an integer",
		`"type": "vector", "default": [0, 1], ` + unitRange:           "[0].default: expected an array",
		`"type": "boolean", "default": 1`:                             "[0].default: expected true or false",
		`"type": "color", "default": "red"`:                           "[0].default: expected a color",
		`"type": "enum", "default": "a"`:                              "[0].values: an enum requires",
		`"type": "enum", "default": "c", "values": ["a"]`:             "[0].default: expected one of values",
		`"type": "enum", "default": "a", "values": ["a", "b; float"]`: "[0].values[1]: \"b; float\" must be",
		`"type": "selector", "default": ["*"]`:                        "[0].default: expected no default",
		`"type": "selector", "label": 1`:                              "[0].label: unknown field",
	} {
		manifest := fmt.Sprintf(manifestTemplate, `{"name": "p", "description": "P.", `+members+"}", validPass)
		expectLoadError(t, "test", manifest, "", "test/effect.json:4: parameters"+expected)
	}

	const selector = `{"name": "p", "description": "P.", "type": "selector"}`
	for count, expected := range map[int]string{2: `"p" is a duplicate`, MaxSelectors + 1: "at most 8 selectors"} {
		parameters := strings.Join(slices.Repeat([]string{selector}, count), ",")
		expectLoadError(t, "test", fmt.Sprintf(manifestTemplate, parameters, validPass), "", expected)
	}
}

func TestLoadAll_InvalidPass(t *testing.T) {
	const early = `{"name": "early", "file": "draw.glsl", "phase": "before_tone_map"}`
	for passes, expected := range map[string]string{
		``:                                   ":6: passes: expected 1 to 8 passes",
		`{"name": "draw"}`:                   ":7: passes[0].phase: expected before_tone_map or",
		`{"name": "other"}`:                  `:7: passes[0].file: "other.glsl" is not`,
		`{"name": "a", "file": "../a.glsl"}`: `:7: passes[0].file: "../a.glsl" is not`,
		validPass + ",\n" + early:            ":8: passes[1].phase: a before_tone_map pass cannot follow",
		validPass + ",":                      ":7: invalid JSON",
		`{"name": "draw", "phase": "after_tone_map", "intermediate": true}`: ":7: passes[0].intermediate",
	} {
		expectLoadError(t, "test", fmt.Sprintf(manifestTemplate, "", passes), "", "test/effect.json"+expected)
	}
}

func TestLoadAll_InvalidNameOrInclude(t *testing.T) {
	manifest := fmt.Sprintf(manifestTemplate, "", validPass)
	expectLoadError(t, "My Effect", manifest, "", "must be in snake_case")
	expectLoadError(t, "xray", manifest, "", "built-in effect")
	expectLoadError(t, "test", manifest, "\n  #include \"common.glsl\"", `test/draw.glsl:2: "common.glsl" is not`)
}
