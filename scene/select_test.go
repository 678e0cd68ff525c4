package scene_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// newSelectionLayout returns four draws: the nodes "cube", "props/crate [1]" and "arm", and the placement "guard".
func newSelectionLayout(t *testing.T) *scene.Layout {
	t.Helper()
	model := newCubeModel()
	shape.Add(model, "props/crate [1]", shape.Box(1, 1, 1), scene.NewMaterial("wood"), mgl64.Ident4())
	model.Meshes[1].Name = "bo\u0302x"
	model.Materials[1].Extras = scene.Extras{"surface": "ice", "level": 2.0, "xray": 0.0, "tags": []any{"a"}}

	rig := scene.NewNode("rig")
	rig.Extras = scene.Extras{"xray": true}
	rigIndex := shape.AddNode(model, scene.None, rig)

	arm := scene.NewNode("arm")
	arm.Mesh = 1
	shape.AddNode(model, rigIndex, arm)

	guard := newPlacement(newCubeModel())
	guard.Name = "guard"
	return newLayout(t, newPlacement(model), guard)
}

func TestSelect_MatchesDraws(t *testing.T) {
	drawsBySelector := map[string][]int{
		"cube":               {0, 3},
		"#0":                 {0},
		"#2":                 {2},
		"rig":                {2},
		"b\u00f4x":           {1, 2},
		"wood":               {1, 2},
		"guard":              {3},
		"g?ard,arm":          {2, 3},
		"props/crate [1]":    {1},
		"*crate*":            {1},
		"*":                  {0, 1, 2, 3},
		"extras.xray":        {2},
		"extras.xray=true":   {2},
		"extras.surface=ice": {1, 2},
		"extras.level=2.0":   {1, 2},
		"extras.tags":        {1, 2},
	}
	layout := newSelectionLayout(t)
	for selector, expected := range drawsBySelector {
		selected, err := layout.Select(strings.Split(selector, ","))
		if err != nil {
			t.Errorf("%q: %v", selector, err)
		}

		var actual []int
		for draw, isSelected := range selected {
			if isSelected {
				actual = append(actual, draw)
			}
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%q selects %v, expected %v", selector, actual, expected)
		}
	}
}

func TestSelect_UnmatchedEntryIsError(t *testing.T) {
	layout := newSelectionLayout(t)
	for _, entry := range []string{"#9", "", "extras.surface=water", "\xff"} {
		_, err := layout.Select([]string{"cube", entry})
		expectError(t, err, apperr.InvalidInput, "selects nothing")
	}

	_, err := layout.Select([]string{"Guards"})
	expectError(t, err, apperr.InvalidInput, `has "guard"`)
}

func TestFindIndex_ByNameOrIndex(t *testing.T) {
	names := []string{"Survey", "", "Walk", "#7", "cafe\u0301"}
	for name, expected := range map[string]int{"Walk": 2, "#1": 1, "#7": 3, "caf\u00e9": 4} {
		actual, err := scene.FindIndex("clip", name, names)
		if err != nil || actual != expected {
			t.Errorf("index of %q = %d (error: %v), expected %d", name, actual, err, expected)
		}
	}

	_, err := scene.FindIndex("clip", "walk", names)
	expectError(t, err, apperr.InvalidInput, `no clip "walk": the file has "Walk", "Survey", "#1"`)

	_, err = scene.FindIndex("clip", "#0", nil)
	expectError(t, err, apperr.InvalidInput, "has none")
}
