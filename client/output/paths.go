package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"glimpse/client/models"
)

// defaultName is the name of the output of a request that has no model file.
const defaultName = "render"

// IsFileName reports whether path has an extension and is not an existing directory.
func IsFileName(path string) bool {
	if filepath.Ext(path) == "" {
		return false
	}
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}

// AssignPaths returns an output path for each model, mirroring their directory structure under outputDirectory. Models
// whose paths differ only by extension, such as crate.glb and crate.gltf, keep that extension in their output names.
// Paths are compared in lower case, because some file systems are case-insensitive.
func AssignPaths(found []models.Model, outputDirectory, extension string) ([]string, error) {
	stemCounts := map[string]int{}
	for _, model := range found {
		stemCounts[strings.ToLower(model.GetRelativeStem())]++
	}

	outputPaths := make([]string, len(found))
	modelByOutput := map[string]string{}
	for i, model := range found {
		name := model.GetRelativeStem()
		if model.Path == "" {
			name = defaultName
		} else if stemCounts[strings.ToLower(name)] > 1 {
			name = model.GetRelativePath()
		}
		outputPaths[i] = filepath.Join(outputDirectory, name+extension)

		key := strings.ToLower(name)
		if otherModel, isTaken := modelByOutput[key]; isTaken {
			return nil, fmt.Errorf("%s and %s would both be written to %s: "+
				"specify a directory that contains both, or quote the pattern", otherModel, model.Path, outputPaths[i])
		}
		modelByOutput[key] = model.Path
	}
	return outputPaths, nil
}
