package gltf_test

import (
	"os"
	"path/filepath"
	"testing"

	"glimpse/model/internal/modeltest"
	"glimpse/model/vfs"
)

// BenchmarkFirstRender measures the CPU work that precedes the first frame of a model: loading, layout and bounds.
// The glob pattern in GLIMPSE_BENCH_MODELS selects additional GLB files.
func BenchmarkFirstRender(b *testing.B) {
	runBenchmark := func(name string, bundle vfs.Bundle) {
		b.Run(filepath.Base(name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				newRestLayout(modeltest.LoadBundle(b, bundle)).Pose(0).Bounds()
			}
		})
	}

	for _, name := range []string{
		"production/Mixer/Mixer.glb",
		"production/CesiumMan/CesiumMan.glb",
		"production/BoomBoxWithAxes/BoomBoxWithAxes.gltf",
		"production/Apartment/dream-apartment-plain.glb",
		"production/Apartment/dream-apartment.glb",
		"production/PirateShip/model-plain.glb",
		"production/PirateShip/model.gltf",
		"extensions/PirateMeshopt/pirate-quantized.glb",
		"extensions/PirateMeshopt/pirate.glb",
		"extensions/CarbonSphereDraco/carbon-sphere.glb",
	} {
		runBenchmark(name, readCorpusBundle(b, name))
	}
	for _, path := range modeltest.Must(filepath.Glob(os.Getenv("GLIMPSE_BENCH_MODELS"))) {
		runBenchmark(path, modeltest.NewBundle(modeltest.Must(os.ReadFile(path))))
	}
}
