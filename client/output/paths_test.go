package output

import (
	"slices"
	"testing"

	"glimpse/client/models"
)

func TestAssignPaths_KeepsExtensionOnCollision(t *testing.T) {
	found := []models.Model{
		{Path: "in/a.glb", BaseDirectory: "in"},
		{Path: "in/A.gltf", BaseDirectory: "in"},
		{Path: "in/b.v2.glb", BaseDirectory: "in"},
	}
	actual, err := AssignPaths(found, "out", ".png")
	expected := []string{"out/a.glb.png", "out/A.gltf.png", "out/b.v2.png"}
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("output paths = %q, %v, expected %q", actual, err, expected)
	}
}
