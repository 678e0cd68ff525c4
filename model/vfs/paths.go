package vfs

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// CleanPath returns name as a slash-separated relative path without ".." elements.
func CleanPath(name string) string { return path.Clean("/" + toSlash(name))[1:] }

// ListCandidatePaths returns the paths that uri, which occurs in the file modelName, may refer to: first with its
// percent escapes decoded, then as written. Like modelName, they are relative to the root of the input, and none
// escapes it: a URI that is absolute or leaves the root refers to the file with its base name in the model's
// directory.
func ListCandidatePaths(modelName, uri string) []string {
	spellings := []string{uri}
	if decoded, err := url.PathUnescape(uri); err == nil {
		spellings = []string{decoded, uri}
	}

	directory := path.Dir(CleanPath(modelName))
	var candidates []string
	for _, spelling := range spellings {
		name := toSlash(spelling)
		joined := path.Join(directory, name)
		if path.IsAbs(name) || strings.Contains(name, ":/") || strings.HasPrefix(joined, "../") {
			joined = path.Join(directory, path.Base(name))
		}
		candidates = append(candidates, cmp.Or(CleanPath(joined), "."))
	}
	return slices.Compact(candidates)
}

// toSlash converts Windows separators on every platform, unlike filepath.ToSlash.
func toSlash(name string) string { return strings.ReplaceAll(name, `\`, "/") }
