package main

import (
	"slices"
	"strconv"

	"glimpse/client"
)

var stillMethods = map[cacheMode]string{
	uncached: "From a multipart upload of the model to the last byte of the PNG, with `--scene-cache 0`.",
	cached:   "From a request for a cached model by `path` to the last byte of the PNG. The camera moves in each run.",
}

// stillCase is one row of a table of stills.
type stillCase struct {
	modelName string
	size      imageSize
}

func (r *runner) runStillsSuite() {
	modelNames := r.Stills
	if len(modelNames) == 0 {
		modelNames = peerModels
	}
	var cases []stillCase
	for _, modelName := range modelNames {
		for _, size := range r.Sizes {
			cases = append(cases, stillCase{modelName: modelName, size: size})
		}
	}
	r.runStillsTables("Stills", cases)
}

// runStillsTables measures cases in each cache mode.
func (r *runner) runStillsTables(title string, cases []stillCase) {
	for _, mode := range r.Cases {
		var benchmarks []benchmark
		for _, c := range cases {
			name := trimExtension(c.modelName) + " " + c.size.String()
			measure := func(result *row, model modelFile) error { return r.measureStill(result, model, mode, c.size) }
			benchmarks = append(benchmarks, r.newModelBenchmark(name, c.modelName, measure))
		}
		method := stillMethods[mode] + " The speed-up is relative to the fastest peer. Memory is the peak total PSS. " +
			"Occlusion is the time with the default ambient occlusion, relative to the time without."
		r.runTable(title+", "+string(mode), method, benchmarks)
	}
}

func (r *runner) measureStill(result *row, model modelFile, mode cacheMode, size imageSize) error {
	request, err := r.getPeerRequest(model, size)
	if err != nil {
		return err
	}
	usage, err := r.measureGlimpseStill(model, mode, request)
	if err != nil {
		return err
	}
	occluded, err := r.measureGlimpseStill(model, mode, request.withFields("lighting", defaultOcclusion))
	if err != nil {
		return err
	}
	result.addTiming(usage.measurement)

	formatImageName := func(renderer string) string {
		return result.Name + " " + string(mode) + " " + renderer + ".png"
	}
	if err := r.saveOutput(formatImageName("glimpse"), usage.output); err != nil {
		return err
	}

	// If a peer fails, the row still gets the remaining metrics of Glimpse.
	peerResults, peerErr := r.measurePeers(result, string(mode), func(peer string) (peerResult, error) {
		return r.runPeer(peer, peerArgs{
			model:      model,
			caseName:   string(mode),
			size:       size,
			runCount:   r.Runs,
			outputPath: r.getOutputPath(formatImageName(peer)),
		})
	})
	r.addPeerTimes(result, usage.milliseconds, peerResults)
	result.addRatio("Occlusion", occluded.milliseconds, usage.milliseconds)

	openCVBytes := r.measureOpenCVSize(r.getOutputPath(formatImageName("glimpse")))
	result.addValue("PNG kB", usage.getOutputKilobytes())
	result.addRatio("Size / OpenCV", float64(len(usage.output)), openCVBytes)
	result.addValue("MiB", usage.peakMiB)
	result.addRatio("Memory / best peer", usage.peakMiB, findMinMemoryMiB(peerResults))
	return peerErr
}

func (r *runner) measureGlimpseStill(model modelFile, mode cacheMode, request object) (resourceUsage, error) {
	if mode == cached {
		return r.measureByPath(mode, r.Runs, model, request)
	}

	file, err := model.read()
	if err != nil {
		return resourceUsage{}, err
	}
	return r.measureUsage(mode, r.Runs, func(int) client.Body { return client.Multipart(request.toJSON(), file) })
}

// measureByPath measures request with model as its path source, and a camera that moves in each run.
func (r *runner) measureByPath(mode cacheMode, runCount int, model modelFile, request object) (resourceUsage, error) {
	return r.measureUsage(mode, runCount, func(runIndex int) client.Body {
		return request.withModel(model).withRunAzimuth(runIndex).toBody()
	})
}

// findMinMemoryMiB returns the lowest memory use of the peers, or 0 if there are none.
func findMinMemoryMiB(peerResults []peerResult) float64 {
	if len(peerResults) == 0 {
		return 0
	}
	var sizes []float64
	for _, peer := range peerResults {
		sizes = append(sizes, peer.getMemoryMiB())
	}
	return slices.Min(sizes)
}

// measureOpenCVSize returns the size in bytes of a PNG after OpenCV re-encodes it, or 0 if OpenCV is not installed.
func (r *runner) measureOpenCVSize(pngPath string) float64 {
	const script = `import sys, cv2; print(len(cv2.imencode(".png", cv2.imread(sys.argv[1], cv2.IMREAD_UNCHANGED))[1]))`
	stdout, _ := r.runProgram(nil, r.Python, "-c", script, pngPath)
	size, _ := strconv.ParseFloat(string(getLastLine(stdout)), 64)
	return size
}
