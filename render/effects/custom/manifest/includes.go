package manifest

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
)

// IncludeDirective matches a line that includes another of the effect's files, and captures that file's name.
var IncludeDirective = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include\b[ \t]*"?([^"\n]*).*$`)

// ListDependencies returns file and the files that it includes, directly or indirectly.
func (e *Effect) ListDependencies(file string) []string {
	files := []string{file}
	for index := 0; index < len(files); index++ {
		for _, match := range IncludeDirective.FindAllStringSubmatch(e.Sources[files[index]], -1) {
			if !slices.Contains(files, match[1]) {
				files = append(files, match[1])
			}
		}
	}
	return files
}

func (e *Effect) validateIncludes() error {
	for _, file := range slices.Sorted(maps.Keys(e.Sources)) {
		text := e.Sources[file]
		for _, match := range IncludeDirective.FindAllStringSubmatchIndex(text, -1) {
			if err := e.validateSourceName(text[match[2]:match[3]]); err != nil {
				return fmt.Errorf("%s:%d: %w", filepath.Join(e.Directory, file), getLineNumber(text, match[0]), err)
			}
		}
	}
	return nil
}

func (e *Effect) validateSourceName(name string) error {
	if _, exists := e.Sources[name]; !exists {
		return fmt.Errorf("%q is not a %s file in the effect's directory", name, sourceExtension)
	}
	return nil
}
