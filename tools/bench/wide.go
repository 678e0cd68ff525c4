package main

import (
	"fmt"
	"slices"
)

// runWideSuite measures Glimpse alone, over a wide range of outputs, scenes and interfaces.
func (r *runner) runWideSuite() {
	r.runOutputsTable()
	r.runScenesTable()
	r.runCompressionTable()
	r.runScalingTable()
	r.runInterfacesTable()
	r.runPipelinesTable()
	r.runIsolationTable()
	r.runFirstRequestTables()
}

func (r *runner) runOutputsTable() {
	var benchmarks []benchmark
	addRequest := func(name string, request object) {
		benchmarks = append(benchmarks, r.newOutputBenchmark(name, request))
	}
	addOutput := func(name string, output object) {
		addRequest(name, object{"output": output})
	}

	for _, size := range []imageSize{newSquareSize(64), newSquareSize(256), newSquareSize(1024), size1080p, size2160p} {
		addRequest("png "+size.String(), object{}.withSize(size))
	}
	for _, format := range []string{"jpeg", "webp", "json"} {
		addOutput(format, object{"format": format})
	}
	addOutput("webp lossless", object{"format": "webp", "quality": 100})
	for _, stage := range []string{"depth", "normals", "albedo", "ids"} {
		addOutput("stage "+stage, object{"stage": stage})
	}
	for _, sampleCount := range []int{1, 16} {
		addOutput(fmt.Sprint("antialias ", sampleCount), object{"antialias": sampleCount})
	}
	addRequest("png 1024x1024, ambient_occlusion 0", object{"lighting": object{"ambient_occlusion": 0}})
	addRequest("ground shadow and bloom", object{"lighting": object{"ground_shadow": true, "bloom": 0.5}})

	var views []object
	for i := range 8 {
		views = append(views, object{"camera": object{"azimuth": 45 * i}})
	}
	for _, layout := range []string{"zip", "sheet"} {
		request := object{"views": views, "output": object{"layout": layout}}
		addRequest("8 views at 512x512, "+layout, request.withSize(size512))
	}

	const videoName = "webm, 12 frames at 512x512"
	video := object{}.withSize(size512).withTurntable(12)
	addRequest(videoName, video)
	addRequest(videoName+", alpha", video.withFields("output", object{"background": "transparent"}))
	addRequest(videoName+", lossless", video.withFields("output", object{"quality": 100}))
	for _, format := range []string{"mp4", "gif", "webp"} {
		addRequest(format+", 12 frames at 512x512", video.withFields("output", object{"format": format}))
	}

	const method = "Mixer, cached, with the default camera and lighting, at 1024x1024 unless stated otherwise."
	r.runTable("Outputs", method, benchmarks)
}

func (r *runner) newOutputBenchmark(name string, request object) benchmark {
	return r.newModelBenchmark(name, mixerModel, func(result *row, model modelFile) error {
		return r.withServer(cached, func(s *server) error {
			median, err := s.measureRender(r.Runs, request.withModel(model))
			result.addTiming(median)
			result.addValue("kB", median.getOutputKilobytes())
			return err
		})
	})
}

func (r *runner) runScenesTable() {
	modelNames := slices.Concat(
		[]string{"1 triangle.glb", "20k triangles.glb", "2M triangles.glb"},
		r.selectWorkload([]string{"20M triangles.glb"}, nil),
		[]string{"10k nodes.glb", "1k materials.glb", "50k instances.glb"},
		[]string{"FlightHelmet/FlightHelmet.gltf", "DutchShip/dutch_ship_medium_1k.gltf", "BridgeGarden/scene.glb"},
		[]string{"Mountains/Mountains.gltf", "mannequiny.glb", "Fox.glb", "carbon-sphere.glb", "CesiumBalloonKTX2.glb"},
	)
	var benchmarks []benchmark
	for _, modelName := range modelNames {
		benchmarks = append(benchmarks, r.newModelBenchmark(trimExtension(modelName), modelName, r.measureScene))
	}
	r.runTable("Scenes", "By `path`, with default parameters. Stages and memory are of the cold render.", benchmarks)
}

func (r *runner) measureScene(result *row, model modelFile) error {
	cold, err := r.measureByPath(uncached, r.getSlowRunCount(), model, object{})
	if err != nil {
		return err
	}
	warm, err := r.measureByPath(cached, r.getSlowRunCount(), model, object{})
	if err != nil {
		return err
	}

	result.addValue("Cold ms", cold.milliseconds)
	result.addValue("Cached ms", warm.milliseconds)
	result.addValue("MiB", cold.peakMiB)
	result.Stages = cold.stages
	return nil
}

func (r *runner) runCompressionTable() {
	r.runTable("Compressed models", "Cold render time at 512x512, compressed and uncompressed.", []benchmark{
		r.newCompressionBenchmark("meshopt apartment", "dream-apartment.glb", apartmentModel),
		r.newCompressionBenchmark("meshopt pirate", "pirate.glb", "pirate-quantized.glb"),
		r.newCompressionBenchmark("Draco ship", "PirateShip/model.gltf", "PirateShip/model-plain.glb"),
	})
}

func (r *runner) newCompressionBenchmark(name, compressedName, uncompressedName string) benchmark {
	request := object{}.withSize(size512)
	return r.newModelBenchmark(name, compressedName, func(result *row, compressedModel modelFile) error {
		uncompressedModel, err := r.installModel(uncompressedName)
		if err != nil {
			return err
		}
		compressed, err := r.measureByPath(uncached, r.Runs, compressedModel, request)
		if err != nil {
			return err
		}
		uncompressed, err := r.measureByPath(uncached, r.Runs, uncompressedModel, request)
		if err != nil {
			return err
		}

		result.addTiming(compressed.measurement)
		result.addValue("Uncompressed ms", uncompressed.milliseconds)
		result.addRatio("Ratio", compressed.milliseconds, uncompressed.milliseconds)
		return nil
	})
}
