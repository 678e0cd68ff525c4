package main

import (
	"net/http"
	"path/filepath"
	"time"

	"glimpse/client"
)

// runFactory prepares the run of a benchmark that sends request for model through one interface.
type runFactory func(s *server, model modelFile, request object) (runFunc, error)

// httpInterface is one way to submit a request over HTTP.
type httpInterface struct {
	name   string
	newRun runFactory
}

var httpInterfaces = []httpInterface{
	{name: "path", newRun: newPathRun},
	{name: "asset", newRun: newAssetRun},
	{name: "multipart", newRun: newMultipartRun},
	{name: "base64", newRun: newBase64Run},
	{name: "job", newRun: newJobRun},
}

// runInterfacesTable measures each way to submit the same request.
func (r *runner) runInterfacesTable() {
	const method = "Mixer at 512x512, already in the server's cache, through each interface, with Go's HTTP transport."
	var benchmarks []benchmark
	for _, i := range httpInterfaces {
		benchmarks = append(benchmarks, r.newInterfaceBenchmark(i.name, i.newRun))
	}
	benchmarks = append(benchmarks, r.newInterfaceBenchmark("the glimpse command", r.newCommandRun))
	r.runTable("Interfaces", method, benchmarks)
}

func (r *runner) newInterfaceBenchmark(name string, newRun runFactory) benchmark {
	return r.newModelBenchmark(name, mixerModel, func(result *row, model modelFile) error {
		return r.withServer(cached, func(s *server) error {
			run, err := newRun(s, model, object{}.withSize(size512))
			if err != nil {
				return err
			}
			median, err := measureMedian(3*r.Runs, run)
			result.addTiming(median)
			return err
		})
	})
}

func newPathRun(s *server, model modelFile, request object) (runFunc, error) {
	return s.newRenderRun(request.withModel(model).toBody()), nil
}

func newAssetRun(s *server, model modelFile, request object) (runFunc, error) {
	file, err := model.read()
	if err != nil {
		return nil, err
	}
	var asset struct {
		ID string `json:"id"`
	}
	if err := s.Call(s.ctx, http.MethodPost, "/assets", client.Raw(file.Data), &asset); err != nil {
		return nil, err
	}
	return s.newRenderRun(request.withFields("scene", object{"asset": asset.ID}).toBody()), nil
}

func newMultipartRun(s *server, model modelFile, request object) (runFunc, error) {
	file, err := model.read()
	if err != nil {
		return nil, err
	}
	return s.newRenderRun(client.Multipart(request.toJSON(), file)), nil
}

func newBase64Run(s *server, model modelFile, request object) (runFunc, error) {
	file, err := model.read()
	if err != nil {
		return nil, err
	}
	return s.newRenderRun(request.withFields("scene", object{"data": file.Data}).toBody()), nil
}

// newJobRun times a job from its submission to the end of its download.
func newJobRun(s *server, model modelFile, request object) (runFunc, error) {
	body := request.withModel(model).toBody()
	return func(int) (measurement, error) {
		start := time.Now()
		jobID, err := s.Submit(s.ctx, body)
		if err != nil {
			return measurement{}, err
		}
		if err := s.WaitForJob(s.ctx, jobID, nil); err != nil {
			return measurement{}, err
		}
		_, err = s.timeRequest(http.MethodGet, "/jobs/"+jobID+"/result", client.Body{}, nil)
		return measurement{milliseconds: getElapsedMilliseconds(start)}, err
	}, nil
}

func (r *runner) newCommandRun(s *server, model modelFile, _ object) (runFunc, error) {
	return func(int) (measurement, error) {
		return r.timeClientCommand(s, model.path, filepath.Join(r.tempDirectory, "client.png"))
	}, nil
}

// timeClientCommand times "glimpse render" at 512x512. The measurement's output is the command's standard output.
func (r *runner) timeClientCommand(s *server, inputPath, outputPath string) (measurement, error) {
	start := time.Now()
	stdout, err := r.runProgram(nil, r.Client, "render", inputPath,
		"-o", outputPath, "--server", s.address, "--size", size512.String(), "--force")
	return measurement{milliseconds: getElapsedMilliseconds(start), output: stdout}, err
}
