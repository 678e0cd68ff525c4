package models

import "testing"

func TestExcludeFilter_MatchesNamesPathsAndDirectories(t *testing.T) {
	model := Model{Path: "assets/props/wip/a_lod1.glb", BaseDirectory: "assets"}
	for pattern, expected := range map[string]bool{
		"wip": true, "wip/": true, "*_lod?.glb": true, "props/wip": true, "props/**/*.glb": true,
		"./assets/props": true, "*.{glb,gltf}": true,
		"wi": false, "assets": false, "wip/*.glb": false, "props/*.glb": false, "*.gltf": false,
	} {
		filter, err := newExcludeFilter([]string{pattern})
		if actual := filter.isExcluded(model); err != nil || actual != expected {
			t.Errorf("%q: excluded = %v, %v, expected %v", pattern, actual, err, expected)
		}
	}
}
