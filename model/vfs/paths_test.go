package vfs

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCandidates_ResolveRelativeToModel(t *testing.T) {
	for uri, expected := range map[string][]string{
		"a%20b+c.png":             {"models/a b+c.png", "models/a%20b+c.png"},
		"100%.png":                {"models/100%.png"},
		`.\maps\a.png`:            {"models/maps/a.png"},
		"../maps/a.png":           {"maps/a.png"},
		"../../a.png":             {"models/a.png"},
		"/srv/a.png":              {"models/a.png"},
		`C:\Users\me\a.png`:       {"models/a.png"},
		"file:///home/me/a.png":   {"models/a.png"},
		"https://x.invalid/a.png": {"models/a.png"},
	} {
		if actual := ListCandidatePaths("models/m.gltf", uri); !slices.Equal(actual, expected) {
			t.Errorf("ListCandidatePaths(%q) = %q, expected %q", uri, actual, expected)
		}
	}
}

func TestCandidates_StayInsideRoot(t *testing.T) {
	fragments := rapid.SliceOf(rapid.SampledFrom([]string{"..", ".", "/", `\`, "a", "%2e", "%2f", "%5c", ":"}))
	rapid.Check(t, func(t *rapid.T) {
		modelName := strings.Join(fragments.Draw(t, "model"), "")
		uri := strings.Join(fragments.Draw(t, "uri"), "")
		for _, candidate := range ListCandidatePaths(modelName, uri) {
			if !fs.ValidPath(candidate) {
				t.Fatalf("candidate %q is not a valid relative path", candidate)
			}
		}
	})
}

func TestNameIndex_FindName(t *testing.T) {
	index := newNameIndex([]string{"foo.BIN", "a/x.png", "b/x.png", "b/X.png", "flat.png", "cafe\u0301.png"})
	for query, expected := range map[string]string{
		"foo.bin":       "foo.BIN",
		"b/X.png":       "b/X.png",
		"A/x.png":       "a/x.png",
		"maps/flat.png": "flat.png",
		"caf\u00e9.png": "cafe\u0301.png",
	} {
		if actual, err := index.findName([]string{query}); actual != expected {
			t.Errorf("findName(%q) = %q, %v; expected %q", query, actual, err, expected)
		}
	}

	for query, expected := range map[string]string{
		"B/x.png": "could mean",
		"x.png":   "could mean",
		"y.png":   `"y.png" is missing`,
	} {
		if _, err := index.findName([]string{query}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("findName(%q): error %v, expected %q", query, err, expected)
		}
	}
}
