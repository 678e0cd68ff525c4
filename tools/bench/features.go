package main

import (
	"fmt"
	"math/rand/v2"
)

// The sizes of the features table. The large one has ten times the pixels.
var (
	smallFeatureSize = newSquareSize(256)
	largeFeatureSize = newSquareSize(810)
)

// namedRequest is a request without a source and a size.
type namedRequest struct {
	name    string
	request object
}

// listFeatureRequests returns a request for each effect, output format, stage, batch and integrator.
func listFeatureRequests() []namedRequest {
	var requests []namedRequest
	add := func(name string, request object) {
		requests = append(requests, namedRequest{name: name, request: request})
	}
	for _, format := range []string{"png", "jpeg", "webp", "exr", "json"} {
		add(format, object{"output": object{"format": format}})
	}
	for _, format := range []string{"webm", "mp4", "gif", "webp"} {
		add(format+" of 8 frames", object{}.withTurntable(8).withFields("output", object{"format": format}))
	}
	for _, stage := range []string{"depth", "normals", "albedo", "ids", "position", "roughness"} {
		add(stage, object{"output": object{"stage": stage}})
	}
	for _, effect := range []string{"scanner", "xray", "obra_dinn"} {
		add(effect, object{"effects": object{effect: object{}}})
	}
	add("8 views", object{"view_set": object{"count": 8}})
	add("path tracing with 4 samples", object{"path_tracing": object{"samples": 4}})
	return requests
}

// runFeaturesTable measures each feature on a random model, through a random interface.
func (r *runner) runFeaturesTable(random *rand.Rand, modelNames []string) {
	var benchmarks []benchmark
	for _, feature := range listFeatureRequests() {
		modelName, httpInterface := drawElement(random, modelNames), drawElement(random, httpInterfaces)
		name := fmt.Sprintf("%s, %s, %s", feature.name, trimExtension(modelName), httpInterface.name)
		measure := func(result *row, model modelFile) error {
			return r.withServer(cached, func(s *server) error {
				return r.measureFeature(result, func(size imageSize) (runFunc, error) {
					return httpInterface.newRun(s, model, feature.request.withSize(size))
				})
			})
		}
		benchmarks = append(benchmarks, r.newModelBenchmark(name, modelName, measure))
	}
	method := fmt.Sprintf("With default settings, at %s; a large image is %s. The first request is a new server's.",
		smallFeatureSize, largeFeatureSize)
	r.runTable("Features at random", method, benchmarks)
}

func (r *runner) measureFeature(result *row, newRun func(imageSize) (runFunc, error)) error {
	runSmall, err := newRun(smallFeatureSize)
	if err != nil {
		return err
	}
	first, err := runSmall(0)
	if err != nil {
		return err
	}
	small, err := measureMedian(r.getSlowRunCount(), runSmall)
	if err != nil {
		return err
	}
	runLarge, err := newRun(largeFeatureSize)
	if err != nil {
		return err
	}
	large, err := measureMedian(1, runLarge)

	result.addValue("First ms", first.milliseconds)
	result.addTiming(small)
	result.addValue("Large ms", large.milliseconds)
	result.addRatio("Large / small", large.milliseconds, small.milliseconds)
	return err
}
