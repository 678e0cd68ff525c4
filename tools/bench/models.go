package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"glimpse/model/vfs"
)

// Models on which Glimpse is compared with the peers.
const (
	mixerModel       = "Mixer.glb"
	cesiumManModel   = "CesiumMan.glb"
	apartmentModel   = "dream-apartment-plain.glb"
	terrain200kModel = "terrain-200k-tex.glb"
	terrain2mModel   = "terrain-2m-tex.glb"
)

var peerModels = []string{mixerModel, cesiumManModel, apartmentModel, terrain200kModel, terrain2mModel}

// terrainTriangleCounts holds the argument of make_terrain.py for each model that it can generate.
var terrainTriangleCounts = map[string]string{
	terrain200kModel: "200000",
	terrain2mModel:   "2000000",
}

// modelFile is a model under the server's scene root.
type modelFile struct {
	name string // relative to the scene root
	path string
}

func (m modelFile) read() (vfs.File, error) {
	data, err := os.ReadFile(m.path)
	return vfs.File{Name: filepath.Base(m.name), Data: data}, err
}

func trimExtension(name string) string {
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func (r *runner) getSceneRoot() string {
	return filepath.Join(r.tempDirectory, "models")
}

// installModel generates a model, or copies it from the --models directories, into the scene root. If name
// includes a directory, the whole directory is copied.
func (r *runner) installModel(name string) (modelFile, error) {
	model := modelFile{name: name, path: filepath.Join(r.getSceneRoot(), name)}
	if _, err := os.Stat(model.path); err == nil {
		return model, nil
	}
	if generate, ok := syntheticModels[name]; ok {
		return model, writeModel(model.path, generate())
	}

	sourcePath := r.findModel(name)
	if sourcePath == "" {
		return model, r.generateTerrain(model)
	}
	if filepath.Dir(name) != "." {
		return model, os.CopyFS(filepath.Dir(model.path), os.DirFS(filepath.Dir(sourcePath)))
	}
	data, err := os.ReadFile(sourcePath)
	if err != nil {
		return model, err
	}
	return model, os.WriteFile(model.path, data, 0o600)
}

// generateTerrain runs the peers' terrain generator. It returns errMissingInput for any other model.
func (r *runner) generateTerrain(model modelFile) error {
	triangleCount, isTerrain := terrainTriangleCounts[model.name]
	if !isTerrain {
		return fmt.Errorf("%s: %w", model.name, errMissingInput)
	}
	script := filepath.Join(r.PeersDir, "make_terrain.py")
	if _, err := r.runProgram(nil, r.Python, script, triangleCount, model.path, "--texture", "2048"); err != nil {
		return fmt.Errorf("%s: %w, and its generator failed (%w)", model.name, errMissingInput, err)
	}
	return nil
}

// findModel returns the first path in the --models directories that ends with name, or "".
func (r *runner) findModel(name string) string {
	var match string
	for _, directory := range r.Models {
		// The trailing slash follows a symbolic link. Unreadable directories are skipped.
		_ = filepath.WalkDir(directory+"/", func(path string, _ fs.DirEntry, _ error) error {
			if match == "" && strings.HasSuffix(path, "/"+name) {
				match = path
			}
			return nil
		})
	}
	return match
}

// newModelBenchmark returns a benchmark that installs its model only if it runs.
func (r *runner) newModelBenchmark(name, modelName string, measure func(*row, modelFile) error) benchmark {
	return benchmark{
		name: name,
		measure: func(result *row) error {
			model, err := r.installModel(modelName)
			if err != nil {
				return err
			}
			return measure(result, model)
		},
	}
}
