package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"glimpse/api"
	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

const (
	restartsMetric     = "glimpse_worker_restarts_total"
	cacheMissesMetric  = "glimpse_scene_cache_misses_total"
	queueBytesMetric   = "glimpse_queue_bytes"
	storageBytesMetric = "glimpse_storage_bytes"
)

// startParallelServer marks the test as parallel and starts a server for it, whose responses are validated against
// its OpenAPI document.
func startParallelServer(t *testing.T, flags ...string) *servertest.Server {
	t.Helper()
	t.Parallel()
	server := servertest.Start(t, flags...)
	validateResponses(t, server)
	return server
}

func isLongRun() bool { return os.Getenv("GLIMPSE_FULL") != "" }

func selectCount(defaultCount, longRunCount int) int {
	if isLongRun() {
		return longRunCount
	}
	return defaultCount
}

func writeFile(t *testing.T, directory, name, content string) {
	t.Helper()
	path := filepath.Join(directory, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func putAsset(t *testing.T, server *servertest.Server, content string) (id string) {
	t.Helper()
	return servertest.Decode[api.Asset](t, server.Post("/assets", content).ExpectStatus(t, 200)).ID
}

func submitJob(t *testing.T, server *servertest.Server, request string, headers ...string) (id string) {
	t.Helper()
	return servertest.Decode[jobs.Job](t, server.Post("/jobs", request, headers...).ExpectStatus(t, 202)).ID
}

// waitForJobStatus polls a job until it has the expected status, and fails the test if it ends with another.
func waitForJobStatus(t *testing.T, server *servertest.Server, id, expected string) jobs.Job {
	t.Helper()
	var job jobs.Job
	servertest.WaitUntil(t, "job "+id+" is "+expected, func() bool {
		response := server.Get("/jobs/" + id)
		if response.Status == 503 {
			return false
		}
		job = servertest.Decode[jobs.Job](t, response.ExpectStatus(t, 200))
		if job.Ended() && job.Status != expected {
			t.Fatalf("job = %s, expected status %s", response.Body, expected)
		}
		return job.Status == expected
	})
	return job
}

// getJobResult waits until a job has succeeded and downloads its result.
func getJobResult(t *testing.T, server *servertest.Server, id string) servertest.Response {
	t.Helper()
	waitForJobStatus(t, server, id, jobs.Succeeded)
	return retryWhileUnavailable(t, func() servertest.Response { return server.Get("/jobs/" + id + "/result") })
}

// retryWhileUnavailable repeats a request while it fails with a transport error or 503.
func retryWhileUnavailable(t *testing.T, sendRequest func() servertest.Response) servertest.Response {
	t.Helper()
	var response servertest.Response
	servertest.WaitUntil(t, "the server is available", func() bool {
		response = sendRequest()
		return response.Status != 0 && response.Status != 503
	})
	return response
}

func waitForMetric(t *testing.T, server *servertest.Server, name string, expected float64) {
	t.Helper()
	servertest.WaitUntil(t, fmt.Sprint(name, " is ", expected), func() bool { return server.Metric(name) == expected })
}

// getRunningCount returns the number of renders in progress on the first worker.
func getRunningCount(t *testing.T, server *servertest.Server) int {
	t.Helper()
	return servertest.Decode[api.Readiness](t, server.Get("/readyz")).Workers[0].Running
}

func waitForRunningCount(t *testing.T, server *servertest.Server, expected int) {
	t.Helper()
	servertest.WaitUntil(t, fmt.Sprint(expected, " renders are running"), func() bool {
		return getRunningCount(t, server) == expected
	})
}

func signalWorker(t *testing.T, server *servertest.Server, workerIndex int, signal syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(server.WorkerPID(workerIndex), signal); err != nil {
		t.Fatal(err)
	}
}

// runConcurrently sends count requests in the background, at most concurrency at a time. wait returns the responses in
// index order.
func runConcurrently(
	count, concurrency int, sendRequest func(index int) servertest.Response,
) (wait func() []servertest.Response) {
	responses := make([]servertest.Response, count)
	var group sync.WaitGroup
	for firstIndex := range concurrency {
		group.Go(func() {
			for index := firstIndex; index < count; index += concurrency {
				responses[index] = sendRequest(index)
			}
		})
	}
	return func() []servertest.Response {
		group.Wait()
		return responses
	}
}

// startRender sends POST /render in the background. wait returns the response.
func startRender(server *servertest.Server, request string) (wait func() servertest.Response) {
	responses := make(chan servertest.Response, 1)
	go func() { responses <- server.Post("/render", request) }()
	return func() servertest.Response { return <-responses }
}

// startQuadRenders renders the quads with color indices [0, count) in the background.
func startQuadRenders(server *servertest.Server, count, concurrency int) (wait func() []servertest.Response) {
	return runConcurrently(count, concurrency, func(index int) servertest.Response {
		return server.Post("/render", buildQuadRequest(index))
	})
}

// startLongVideos requests count long videos in the background. disconnect closes their connections.
func startLongVideos(t *testing.T, server *servertest.Server, count int) (disconnect func()) {
	ctx, cancel := context.WithCancel(t.Context())
	wait := runConcurrently(count, count, func(int) servertest.Response {
		return server.Do(ctx, http.MethodPost, "/render", strings.NewReader(longVideoRequest))
	})
	return func() {
		cancel()
		wait()
	}
}

func expectNoWorkerRestarts(t *testing.T, server *servertest.Server) {
	t.Helper()
	if actual := server.Metric(restartsMetric); actual != 0 {
		t.Errorf("worker restarts = %v, expected 0", actual)
	}
}
