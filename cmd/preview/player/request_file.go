package player

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"glimpse/engine/local"
	"glimpse/engine/task"
	"glimpse/request"
)

// readRequestFile returns the task for a request file. Even with an error, it returns a version string that changes
// whenever the file or one of its sources does.
func readRequestFile(path string, parser *request.Parser) (_ task.Task, version string, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return task.Task{}, err.Error(), err
	}
	renderTask, err := buildTask(text, filepath.Dir(path), parser)
	if err != nil {
		return task.Task{}, string(text) + err.Error(), err
	}

	version = string(text)
	for _, source := range renderTask.Request.Sources() {
		version += renderTask.Inputs[source.FieldPath].Key
	}
	return renderTask, version, nil
}

// buildTask parses a request and resolves its sources relative to directory.
func buildTask(text []byte, directory string, parser *request.Parser) (task.Task, error) {
	parsed, err := parser.Parse(text, "")
	if err != nil {
		return task.Task{}, err
	}

	inputs := map[string]task.Input{}
	for _, source := range parsed.Sources() {
		path := cmp.Or(source.File, source.Path)
		if path == "" {
			return task.Task{}, fmt.Errorf(`%s: the preview supports only "file" and "path" sources`, source.FieldPath)
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(directory, strings.ReplaceAll(path, `\`, "/"))
		}
		inputs[source.FieldPath], err = local.Input(path)
		if err != nil {
			return task.Task{}, fmt.Errorf("%s: %w", source.FieldPath, err)
		}
	}
	return task.Task{Request: parsed.Request, Inputs: inputs}, nil
}
