package format_test

import (
	"slices"
	"testing"

	"glimpse/model/format"
)

func TestHasModelExtension(t *testing.T) {
	for name, expected := range map[string]bool{"a.glb": true, "b/A.GLTF": true, "a.zip": false, "glb": false} {
		if actual := format.HasModelExtension(name); actual != expected {
			t.Errorf("HasModelExtension(%q) = %v, expected %v", name, actual, expected)
		}
	}
}

func TestFindReferences(t *testing.T) {
	for data, expected := range map[string][]string{
		`{"buffers":[{"uri":"b"},{"uri":"DATA:,x"},{}],"images":[{"uri":"a"},{"uri":"b"}]}`: {"a", "b"},

		"\xef\xbb\xbf\n" + `{"images":[{"uri":"a"}]}`: {"a"},
		`{"images":[{"uri":"a"}`:                      nil,
		"<html>":                                      nil,
		"":                                            nil,
	} {
		if actual := format.FindReferences("", []byte(data)); !slices.Equal(actual, expected) {
			t.Errorf("FindReferences(%q) = %q, expected %q", data, actual, expected)
		}
	}
}
