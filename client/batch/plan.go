package batch

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"glimpse/client/models"
	"glimpse/client/output"
	"glimpse/client/upload"
	"glimpse/request"
)

const defaultOutputDirectory = "renders"

// OutputFormats lists the extensions that an output file may have.
var OutputFormats = slices.Concat(request.ImageFormats, []string{request.JSON, "zip"})

// item is one render of a batch.
type item struct {
	model      models.Model
	outputPath string
}

// findModels returns the models of the inputs or, without inputs, one zero Model.
func findModels(options Options, request upload.Request) ([]models.Model, error) {
	if len(options.Inputs) > 0 {
		return models.Find(options.Inputs, options.Models)
	}
	if request.GetValue("scene") == nil {
		return nil, errors.New("specify a model or a directory, or try --set scene.sample=shapes")
	}
	return []models.Model{{}}, nil
}

// planFileOutput returns the item that writes outputPath, whose extension also sets the format of request.
func planFileOutput(found []models.Model, outputPath string, request upload.Request) ([]item, error) {
	if len(found) != 1 {
		return nil, fmt.Errorf("-o %s is one file, but there are %d models: specify a directory, ending in /",
			outputPath, len(found))
	}
	return []item{{model: found[0], outputPath: outputPath}}, applyOutputExtension(request, filepath.Ext(outputPath))
}

func planDirectoryOutput(found []models.Model, outputDirectory, extension string) ([]item, error) {
	outputPaths, err := output.AssignPaths(found, outputDirectory, extension)
	if err != nil {
		return nil, err
	}
	items := make([]item, len(found))
	for i, model := range found {
		items[i] = item{model: model, outputPath: outputPaths[i]}
	}
	return items, nil
}

// applyOutputExtension sets output.format from extension if it is unset, and checks that the two are consistent.
func applyOutputExtension(request upload.Request, extension string) error {
	format := upload.NormalizeFormat(extension)
	if !slices.Contains(OutputFormats, format) {
		return fmt.Errorf("-o: %s is not a supported format: use one of .%s, or end a directory name in /",
			extension, strings.Join(OutputFormats, ", ."))
	}
	if format != "zip" && request.GetValue("output.format") == nil {
		if err := request.SetValue("output.format", format); err != nil {
			return err
		}
	}
	if actual := request.GetOutputExtension(); upload.NormalizeFormat(actual) != format {
		return fmt.Errorf("-o ends in %s, but the request produces a %s file", extension, actual)
	}
	return nil
}
