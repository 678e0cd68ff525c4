package models

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// excludeFilter holds the patterns of --exclude. As in .gitignore, a pattern without a slash matches at any depth, and
// a pattern that matches a directory matches everything below it.
type excludeFilter []string

func newExcludeFilter(patterns []string) (excludeFilter, error) {
	var filter excludeFilter
	for _, pattern := range patterns {
		if !doublestar.ValidatePattern(pattern) {
			return nil, fmt.Errorf("--exclude %s: %w", pattern, doublestar.ErrBadPattern)
		}
		filter = append(filter, strings.TrimSuffix(pattern, "/"))
	}
	return filter, nil
}

func (filter excludeFilter) isExcluded(model Model) bool {
	for _, pattern := range filter {
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		} else if matchesPathOrParent(pattern, model.Path) {
			return true
		}
		if matchesPathOrParent(pattern, model.GetRelativePath()) {
			return true
		}
	}
	return false
}

func matchesPathOrParent(pattern, name string) bool {
	// A trailing "/**" also matches zero path elements.
	return doublestar.MatchUnvalidated(path.Clean(pattern)+"/**", filepath.ToSlash(name))
}
