package main

import "fmt"

// workload is a request and the model that it renders.
type workload struct {
	modelName string
	request   object
}

func (r *runner) runScalingTable() {
	var benchmarks []benchmark
	addPair := func(name string, mode cacheMode, small, large workload) {
		benchmarks = append(benchmarks, benchmark{
			name:    name,
			measure: func(result *row) error { return r.measureScaling(result, mode, small, large) },
		})
	}

	triangleCounts := r.selectWorkload([]string{"200k", "2M", "20M"}, []string{"20k", "200k"})
	for i := range len(triangleCounts) - 1 {
		smallCount, largeCount := triangleCounts[i], triangleCounts[i+1]
		for _, mode := range []cacheMode{uncached, cached} {
			addPair(fmt.Sprintf("%s to %s triangles, %s", smallCount, largeCount, mode), mode,
				workload{modelName: smallCount + " triangles.glb"},
				workload{modelName: largeCount + " triangles.glb"})
		}
	}

	addPair("0.8 to 8 megapixels", cached,
		workload{modelName: mixerModel, request: object{}.withSize(imageSize{width: 1214, height: 683})},
		workload{modelName: mixerModel, request: object{}.withSize(size2160p)})

	frameCount := r.selectWorkload(24, 6)
	video := object{}.withSize(imageSize{width: 640, height: 360})
	addPair(fmt.Sprintf("%d to %d frames", frameCount, 10*frameCount), cached,
		workload{modelName: cesiumManModel, request: video.withTurntable(frameCount)},
		workload{modelName: cesiumManModel, request: video.withTurntable(10 * frameCount)})

	r.runTable("Scaling", "Time and memory when the workload grows by a factor of 10.", benchmarks)
}

func (r *runner) measureScaling(result *row, mode cacheMode, small, large workload) error {
	smallUsage, err := r.measureWorkload(mode, small)
	if err != nil {
		return err
	}
	largeUsage, err := r.measureWorkload(mode, large)
	if err != nil {
		return err
	}

	result.addValue("Small ms", smallUsage.milliseconds)
	result.addValue("Large ms", largeUsage.milliseconds)
	result.addRatio("Time", largeUsage.milliseconds, smallUsage.milliseconds)
	result.addValue("Small MiB", smallUsage.peakMiB)
	result.addValue("Large MiB", largeUsage.peakMiB)
	result.addRatio("Memory", largeUsage.peakMiB, smallUsage.peakMiB)
	result.Stages = largeUsage.stages
	return nil
}

func (r *runner) measureWorkload(mode cacheMode, w workload) (resourceUsage, error) {
	model, err := r.installModel(w.modelName)
	if err != nil {
		return resourceUsage{}, err
	}
	return r.measureByPath(mode, r.getSlowRunCount(), model, w.request)
}
