package main

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"glimpse/model/gltf/container"
)

// A random image has the area of a square whose side is distributed log-uniformly in this range.
const (
	minRandomSide = 256
	maxRandomSide = 1440
)

var randomAspectRatios = []float64{1, 4.0 / 3, 16.0 / 9}

// runRandomSuite measures models and sizes that are drawn at random, so that no optimization can be tuned to them.
func (r *runner) runRandomSuite() {
	modelNames := r.listPortableModels()
	if len(modelNames) == 0 {
		fmt.Println("Skipping the random suite: the --models directories contain no GLB file.")
		return
	}
	seed := r.Seed
	if seed == 0 {
		seed = rand.Uint64N(1_000_000) + 1
	}
	fmt.Printf("\nRandom draw from %d models. Repeat it with `--seed %d`.\n", len(modelNames), seed)

	random := rand.New(rand.NewPCG(seed, 0))
	r.runStillsTables("Stills at random", drawStillCases(random, modelNames, r.Draws))
	r.runFeaturesTable(random, modelNames)
}

// drawStillCases returns at most count cases, each with a different model.
func drawStillCases(random *rand.Rand, modelNames []string, count int) []stillCase {
	var cases []stillCase
	for _, index := range random.Perm(len(modelNames))[:min(count, len(modelNames))] {
		side := minRandomSide * math.Pow(float64(maxRandomSide)/minRandomSide, random.Float64())
		stretch := math.Sqrt(drawElement(random, randomAspectRatios))
		size := imageSize{width: int(side * stretch), height: int(side / stretch)}
		cases = append(cases, stillCase{modelName: modelNames[index], size: size})
	}
	return cases
}

func drawElement[T any](random *rand.Rand, elements []T) T {
	return elements[random.IntN(len(elements))]
}

// listPortableModels returns the names of the GLB files in the --models directories that every peer can read. The peers
// have no decoder for compressed geometry or textures, so these are the files that require no extension.
func (r *runner) listPortableModels() []string {
	var names []string
	for _, directory := range r.Models {
		// The trailing slash follows a symbolic link. Unreadable directories are skipped.
		_ = filepath.WalkDir(directory+"/", func(path string, _ fs.DirEntry, _ error) error {
			if filepath.Ext(path) == ".glb" && isCoreGLTF(path) {
				names = append(names, filepath.Base(path))
			}
			return nil
		})
	}
	return names
}

// isCoreGLTF reports whether path is a glTF file that requires no extension.
func isCoreGLTF(path string) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	jsonText, _, err := container.Decode(data)
	if err != nil {
		return false
	}
	var document struct {
		ExtensionsRequired []string `json:"extensionsRequired"`
	}
	return container.Unmarshal(jsonText, &document) == nil && len(document.ExtensionsRequired) == 0
}
