package scene_test

import (
	"slices"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func TestNewLayout_Limits(t *testing.T) {
	model := newCubeModel()
	model.Nodes[0].Instances = slices.Repeat([]scene.Transform{model.Nodes[0].Transform}, 10)
	placements := []scene.Placement{newPlacement(model), newPlacement(model)}

	layout, err := scene.NewLayout(placements, limits.Limits{MaxTriangles: 240, MaxNodes: 20})
	if err != nil {
		t.Fatalf("at the limits: %v", err)
	}
	if layout.Triangles() != 240 || len(layout.Objects) != 20 {
		t.Errorf("%d triangles in %d objects, expected 240 in 20", layout.Triangles(), len(layout.Objects))
	}

	_, err = scene.NewLayout(placements, limits.Limits{MaxTriangles: 239, MaxNodes: 20})
	expectError(t, err, apperr.LimitExceeded, "--max-triangles")

	_, err = scene.NewLayout(placements, limits.Limits{MaxTriangles: 240, MaxNodes: 19})
	expectError(t, err, apperr.LimitExceeded, "--max-nodes")
}

func TestNewLayout_InvalidPlacement(t *testing.T) {
	overflowing := newCubeModel()
	overflowing.Nodes[0].Scale[0] = 1e200

	placementsByMessage := map[string]scene.Placement{
		"nothing to draw": newPlacement(shape.NewModel()),
		"no scene 1":      {Model: newCubeModel(), Scene: 1},
		"nodes[0]":        newPlacement(overflowing),
	}
	for message, placement := range placementsByMessage {
		_, err := scene.NewLayout([]scene.Placement{placement}, defaultLimits)
		expectError(t, err, apperr.InvalidInput, message)
	}
}

func TestLayout_PointsAndLinesCountAsQuads(t *testing.T) {
	for topology, expected := range map[scene.Topology]int64{scene.Points: 72, scene.Lines: 36, scene.Triangles: 12} {
		model := newCubeModel()
		model.Meshes[0].Primitives[0].Topology = topology
		if actual := newLayout(t, newPlacement(model)).Triangles(); actual != expected {
			t.Errorf("topology %d: %d triangles, expected %d", topology, actual, expected)
		}
	}
}

func TestLayout_VariantSelectsMaterial(t *testing.T) {
	model := newCubeModel()
	model.Materials = append(model.Materials, scene.NewMaterial("other"))
	model.Meshes[0].Primitives[0].Variants = map[int]int{1: 1}

	for variant, expected := range map[int]int{scene.None: 0, 0: 0, 1: 1} {
		placement := newPlacement(model)
		placement.Variant = variant
		if actual := newLayout(t, placement).Draws[0].Material; actual != expected {
			t.Errorf("variant %d: material = %d, expected %d", variant, actual, expected)
		}
	}
}
