package main

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"glimpse/client"
)

const (
	maxConnectionCount = 128
	loadCameraCount    = 30
)

// throughput is the result of a load test.
type throughput struct {
	imagesPerSecond float64
	connectionCount int
	stages          []metric // of a request from the middle of the test
}

func (r *runner) runLoadSuite() {
	var benchmarks []benchmark
	for _, size := range r.Sizes {
		name := trimExtension(mixerModel) + " " + size.String()
		measure := func(result *row, model modelFile) error { return r.measureLoad(result, model, size) }
		benchmarks = append(benchmarks, r.newModelBenchmark(name, mixerModel, measure))
	}
	const method = "Images per second of a cached model, at each renderer's best concurrency: 1, 2 or 4 connections " +
		"per core for Glimpse; one process, one per two cores or one per core for a peer (the sum of 1 / median)."
	r.runTable("Load", method, benchmarks)
}

func (r *runner) getLoadDuration() time.Duration {
	return r.selectWorkload(4*time.Second, time.Second)
}

func (r *runner) measureLoad(result *row, model modelFile, size imageSize) error {
	best, err := r.findBestThroughput(model, size)
	if err != nil {
		return err
	}
	result.addValue("Glimpse", best.imagesPerSecond)
	result.addValue("Connections", float64(best.connectionCount))
	result.Stages = best.stages

	peerResults, err := r.measurePeers(result, "load", func(peer string) (peerResult, error) {
		return r.findBestPeerThroughput(peer, model, size)
	})
	if err != nil {
		return err
	}
	var bestPeerRate float64
	for i, peer := range peerResults {
		result.addValue(r.Peers[i], peer.ImagesPerSecond)
		bestPeerRate = max(bestPeerRate, peer.ImagesPerSecond)
	}
	result.addRatio(speedupColumn, best.imagesPerSecond, bestPeerRate)
	return nil
}

func (r *runner) findBestThroughput(model modelFile, size imageSize) (throughput, error) {
	request, err := r.getPeerRequest(model, size)
	if err != nil {
		return throughput{}, err
	}
	bodies := make([]client.Body, loadCameraCount)
	for i := range bodies {
		bodies[i] = request.withModel(model).withRunAzimuth(i).toBody()
	}

	var best throughput
	err = r.withServer(cached, func(s *server) error {
		if _, err := measureMedian(1, s.newRenderRun(bodies[0])); err != nil {
			return err
		}
		for _, connectionsPerCore := range []int{1, 2, 4} {
			connectionCount := min(connectionsPerCore*r.results.Cores, maxConnectionCount)
			current, err := s.generateLoad(connectionCount, r.getLoadDuration(), bodies)
			if err != nil {
				return err
			}
			if current.imagesPerSecond > best.imagesPerSecond {
				best = current
			}
		}
		return nil
	})
	return best, err
}

// generateLoad keeps connectionCount requests in flight for duration, cycling through bodies.
func (s *server) generateLoad(connectionCount int, duration time.Duration, bodies []client.Body) (throughput, error) {
	result := throughput{connectionCount: connectionCount}
	var requestCount atomic.Int64
	var group errgroup.Group

	start := time.Now()
	for connection := range connectionCount {
		group.Go(func() error {
			var buffer []byte
			for time.Since(start) < duration {
				body := bodies[int(requestCount.Add(1))%len(bodies)]
				m, err := s.timeRequest(http.MethodPost, "/render", body, buffer[:0])
				if err != nil {
					return err
				}
				buffer = m.output
				if connection == 0 && (result.stages == nil || time.Since(start) < duration/2) {
					result.stages = m.stages
				}
			}
			return nil
		})
	}

	err := group.Wait()
	result.imagesPerSecond = float64(requestCount.Load()) / time.Since(start).Seconds()
	return result, err
}

func (r *runner) findBestPeerThroughput(peer string, model modelFile, size imageSize) (peerResult, error) {
	args := peerArgs{
		model:      model,
		caseName:   string(cached),
		size:       size,
		runCount:   r.Runs,
		outputPath: r.getOutputPath("load " + peer + ".png"),
	}

	var best peerResult
	for _, processCount := range slices.Compact([]int{1, max(r.results.Cores/2, 1), r.results.Cores}) {
		processResults, err := r.runPeerConcurrently(peer, args, processCount)
		if err != nil {
			return peerResult{}, err
		}
		var imagesPerSecond float64
		for _, processResult := range processResults {
			imagesPerSecond += 1000 / processResult.MedianMilliseconds
		}
		best.ImagesPerSecond = max(best.ImagesPerSecond, imagesPerSecond)

		// The processes of the next iteration must run for long enough to overlap.
		loadMilliseconds := r.getLoadDuration().Seconds() * 1000
		args.runCount = max(r.Runs, int(loadMilliseconds/processResults[0].MedianMilliseconds))
	}
	return best, nil
}

func (r *runner) runPeerConcurrently(peer string, args peerArgs, processCount int) ([]peerResult, error) {
	processResults := make([]peerResult, processCount)
	var group errgroup.Group
	for i := range processResults {
		group.Go(func() (err error) {
			processResults[i], err = r.runPeer(peer, args)
			return err
		})
	}
	return processResults, group.Wait()
}
