package vfs

import (
	"path"
	"strings"
)

// absoluteURIDirectory holds the files that were downloaded from absolute URIs.
const absoluteURIDirectory = "_absolute"

// GetDownloadPath returns the name in a bundle of the file that was downloaded for uri, which occurs in the file
// modelName. Unlike ListCandidatePaths, it gives different names to absolute URIs that have the same base name.
func GetDownloadPath(modelName, uri string) string {
	if name := toSlash(uri); path.IsAbs(name) || strings.Contains(name, ":/") {
		return path.Join(absoluteURIDirectory, CleanPath(name))
	}
	return ListCandidatePaths(modelName, uri)[0]
}
