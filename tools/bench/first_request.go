package main

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
)

// firstRequestDelay is the age of the server at the first timed request.
const firstRequestDelay = 10 * time.Second

// runFirstRequestTables measures requests that need new shaders, each on a new server with an empty driver cache.
func (r *runner) runFirstRequestTables() {
	listBenchmarks := func(measure func(*row, object) error) []benchmark {
		newBenchmark := func(name, modelName string, request object) benchmark {
			return r.newModelBenchmark(name, modelName, func(result *row, model modelFile) error {
				return measure(result, request.withModel(model).withSize(newSquareSize(512)))
			})
		}
		benchmarks := []benchmark{
			newBenchmark("blended", "AlphaBlendModeTest.glb", object{}),
			newBenchmark("clearcoat", "ClearCoatTest.glb", object{}),
		}
		for _, effect := range []string{"scanner", "xray", "obra_dinn"} {
			request := object{"effects": object{effect: object{}}}
			benchmarks = append(benchmarks, newBenchmark(effect, cesiumManModel, request))
		}
		return benchmarks
	}

	r.runTable("First request",
		"Milliseconds at 512x512, 10 s after a start with an empty driver cache. Every request loads its model.",
		listBenchmarks(r.measureFirstRequest))
	r.runTable("Beside compilation",
		"Milliseconds for the `shapes` sample at 128x128, while another request compiles its shaders.",
		listBenchmarks(r.measureBesideCompilation))
}

// withColdServer is withServer with an empty driver cache and one more flag.
func (r *runner) withColdServer(mode cacheMode, flag string, use func(*server) error) error {
	cacheDirectory, err := os.MkdirTemp(r.tempDirectory, "shaders-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(cacheDirectory)

	cold := *r
	cold.ServerArgs = append([]string{flag}, r.ServerArgs...)
	cold.serverEnvironment = []string{
		"MESA_SHADER_CACHE_DIR=" + cacheDirectory, "__GL_SHADER_DISK_CACHE_PATH=" + cacheDirectory,
	}
	return cold.withServer(mode, use)
}

func (r *runner) measureFirstRequest(result *row, request object) error {
	return r.withColdServer(uncached, "--precompile", func(s *server) error {
		time.Sleep(time.Until(s.startTime.Add(firstRequestDelay)))
		first, err := s.timeRender(request.toBody())
		if err != nil {
			return err
		}
		warm, err := s.measureRender(r.Runs, request)
		result.addTiming(first)
		result.addValue("Warm", warm.milliseconds)
		return err
	})
}

func (r *runner) measureBesideCompilation(result *row, request object) error {
	thumbnail := newSampleRequest("shapes").withSize(newSquareSize(128))
	return r.withColdServer(cached, "--no-precompile", func(s *server) error {
		alone, err := s.measureRender(r.Runs, thumbnail)
		if err != nil {
			return err
		}

		var group errgroup.Group
		compiled := make(chan struct{})
		group.Go(func() error {
			defer close(compiled)
			_, err := s.timeRender(request.toBody())
			return err
		})
		var maxMilliseconds float64
		for err == nil && !waitUntilClosed(compiled, thumbnailInterval) {
			var m measurement
			m, err = s.timeRender(thumbnail.toBody())
			maxMilliseconds = max(maxMilliseconds, m.milliseconds)
		}
		result.addValue("Maximum", maxMilliseconds)
		result.addValue("Alone", alone.milliseconds)
		return errors.Join(err, group.Wait())
	})
}

// waitUntilClosed reports whether channel is closed within timeout.
func waitUntilClosed(channel <-chan struct{}, timeout time.Duration) bool {
	select {
	case <-channel:
		return true
	case <-time.After(timeout):
		return false
	}
}
