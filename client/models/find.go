package models

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"glimpse/model/format"
)

// ErrNoneFound is wrapped by the error of Find if an input contains no model.
var ErrNoneFound = fmt.Errorf("no %s file found", format.DescribeExtensions())

// Options holds the flags that filter the models.
type Options struct {
	Exclude []string `sep:"none" placeholder:"PATTERN" help:"Skip the models whose path or parent directory matches a glob pattern, such as wip or props/**/*_lod?.glb. A pattern with a slash is relative to the searched directory or to the working directory."`
}

// Find expands files, directories and glob patterns into distinct models.
func Find(inputs []string, options Options) ([]Model, error) {
	filter, err := newExcludeFilter(options.Exclude)
	if err != nil {
		return nil, err
	}

	var models []Model
	isListed := map[string]bool{}
	for _, input := range inputs {
		found, err := expandInput(filepath.Clean(input))
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: %w", input, ErrNoneFound)
		}
		for _, model := range found {
			if !isListed[model.Path] && !filter.isExcluded(model) {
				isListed[model.Path] = true
				models = append(models, model)
			}
		}
	}
	return models, nil
}

func expandInput(input string) ([]Model, error) {
	info, statErr := os.Stat(input)
	if statErr == nil && info.IsDir() {
		return searchPath(input, input)
	}
	if statErr == nil {
		return []Model{NewModel(input)}, nil
	}

	wildcardIndex := strings.IndexAny(input, "*?[")
	if wildcardIndex < 0 {
		return nil, statErr
	}
	matches, err := filepath.Glob(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", input, err)
	}

	baseDirectory := filepath.Dir(input[:wildcardIndex+1])
	var models []Model
	var errs []error
	for _, match := range matches {
		found, err := searchPath(match, baseDirectory)
		models = append(models, found...)
		errs = append(errs, err)
	}
	return models, errors.Join(errs...)
}

// searchPath returns the models at or below root, skipping hidden files such as macOS's "._model.glb" and hidden
// subdirectories. A zip counts as a model only if it is root itself.
func searchPath(root, baseDirectory string) ([]Model, error) {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		root += string(filepath.Separator) // This makes WalkDir follow a symbolic link.
	}

	var models []Model
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && isHidden && path != root {
			return fs.SkipDir
		}
		if entry.IsDir() || isHidden {
			return nil
		}
		isModel := format.HasModelExtension(path) || format.HasConvertedExtension(path)
		if isModel || (path == root && strings.EqualFold(filepath.Ext(path), ".zip")) {
			models = append(models, Model{Path: path, BaseDirectory: baseDirectory})
		}
		return nil
	})
	return models, err
}
