package main

import (
	"fmt"
)

// viewSetCase is a data set of count square views.
type viewSetCase struct{ count, side int }

func (r *runner) runViewsSuite() {
	var benchmarks []benchmark
	for _, c := range r.selectWorkload(
		[]viewSetCase{{count: 24, side: 512}, {count: 64, side: 128}, {count: 150, side: 512}},
		[]viewSetCase{{count: 8, side: 128}},
	) {
		measure := func(result *row, model modelFile) error { return r.measureViewSet(result, model, c) }
		name := fmt.Sprintf("%d x %d", c.count, c.side)
		benchmarks = append(benchmarks, r.newModelBenchmark(name, mixerModel, measure))
	}
	const method = "From a request for an orbit of a cached Mixer, without ambient occlusion, to the zip's end. " +
		"The ratios are to that time. Four stages are final, depth, normals and ids. " +
		"The times of separate requests and of a peer are those of one cached still, multiplied by the number of views."
	r.runTable("View sets", method, benchmarks)
}

func (r *runner) measureViewSet(result *row, model modelFile, c viewSetCase) error {
	size := newSquareSize(c.side)
	still := object{"lighting": object{"ambient_occlusion": 0}}.withSize(size)
	batch := still.withFields("view_set", object{"count": c.count})
	usage, err := r.measureByPath(cached, r.getSlowRunCount(), model, batch)
	if err != nil {
		return err
	}
	result.addTiming(usage.measurement)

	stages := object{"stages": []string{"final", "depth", "normals", "ids"}}
	for _, variant := range []struct {
		column       string
		request      object
		requestCount int
	}{
		{column: "Default lighting", request: batch.withFields("lighting", defaultOcclusion), requestCount: 1},
		{column: "Four stages", request: batch.withFields("output", stages), requestCount: 1},
		{column: "Separate requests", request: still, requestCount: c.count},
	} {
		other, err := r.measureByPath(cached, r.getSlowRunCount(), model, variant.request)
		if err != nil {
			return err
		}
		result.addRatio(variant.column, other.milliseconds*float64(variant.requestCount), usage.milliseconds)
	}

	peerResults, err := r.measurePeers(result, "views", func(peer string) (peerResult, error) {
		outputPath := r.getOutputPath(result.Name + " views " + peer + ".png")
		args := peerArgs{model: model, caseName: string(cached), size: size, runCount: r.Runs, outputPath: outputPath}
		measured, err := r.runPeer(peer, args)
		measured.MedianMilliseconds *= float64(c.count)
		return measured, err
	})
	r.addPeerTimes(result, usage.milliseconds, peerResults)
	return err
}
