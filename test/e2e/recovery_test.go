package e2e

import (
	"bytes"
	"syscall"
	"testing"
	"time"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

func TestRender_SurvivesWorkerCrash(t *testing.T) {
	const videoRequest = `{"scene": {"sample": "shapes"},
		"output": {"format": "webm", "width": 160, "height": 120, "duration": 2}}`
	server := startParallelServer(t)
	expectedVideo := server.Post("/render", videoRequest).ExpectStatus(t, 200).Body

	for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		waitForVideo := startRender(server, videoRequest)
		waitForRunningCount(t, server, 1)
		waitForStills := startQuadRenders(server, 24, 6)
		signalWorker(t, server, 0, signal)

		for colorIndex, response := range waitForStills() {
			expectColor(t, response, colorIndex)
		}
		if !bytes.Equal(waitForVideo().ExpectStatus(t, 200).Body, expectedVideo) {
			t.Errorf("%v: the retried video differs from the original", signal)
		}
		waitForMetric(t, server, restartsMetric, float64(i+1))
	}
}

func TestRender_MixSurvivesWorkerCrash(t *testing.T) {
	server := startParallelServer(t, getMixFlags(t, "--freeze-timeout", "1m")...)
	cases := recordMixCases(t, server)
	for round := range selectCount(1, 10) {
		signalWorker(t, server, 0, syscall.SIGSTOP)
		wait := runConcurrently(len(cases), len(cases), func(index int) servertest.Response {
			return asTenant(server, index).Post("/render", cases[index].request)
		})
		servertest.WaitUntil(t, "several renders are running", func() bool { return getRunningCount(t, server) > 1 })
		signalWorker(t, server, 0, syscall.SIGCONT)
		time.Sleep(time.Duration(round) * 3 * time.Millisecond) // varies the point at which they are interrupted
		signalWorker(t, server, 0, syscall.SIGKILL)

		for index, actual := range wait() {
			if !cases[index].matches(actual) {
				t.Errorf("case %d differs from its serial response: %d %.100q", index, actual.Status, actual.Body)
			}
		}
		waitForMetric(t, server, restartsMetric, float64(round+1))
	}
}

func TestRender_ConcurrentDuringWorkerRestart(t *testing.T) {
	t.Setenv("GOGC", "5") // Frequent collection exposes memory that is freed while in use.
	server := servertest.Start(t, "--workers-per-device", "4")
	waitForStills := startQuadRenders(server, 64, 64)
	signalWorker(t, server, 1, syscall.SIGKILL)

	for colorIndex, response := range waitForStills() {
		expectColor(t, response, colorIndex)
		if !bytes.Equal(response.Body, server.Post("/render", buildQuadRequest(colorIndex)).Body) {
			t.Errorf("request %d differs from its serial render", colorIndex)
		}
	}
	waitForMetric(t, server, restartsMetric, 1)
}

func TestServer_SIGTERMUnderLoad(t *testing.T) {
	const stillCount, jobCount, jobsPerWorker = 8, 8, 4
	server := startParallelServer(t, "--freeze-timeout", "1m", "--stills", "8")
	workerPID := server.WorkerPID(0)
	signalWorker(t, server, 0, syscall.SIGSTOP)
	var jobIDs []string
	for colorIndex := range jobCount {
		jobIDs = append(jobIDs, submitJob(t, server, buildQuadRequest(colorIndex)))
	}
	waitForStills := startQuadRenders(server, stillCount, stillCount)
	waitForRunningCount(t, server, stillCount+jobsPerWorker)

	// Resume the worker once the server has started to drain.
	go func() {
		for server.Get("/healthz").Status == 200 {
			time.Sleep(10 * time.Millisecond)
		}
		_ = syscall.Kill(workerPID, syscall.SIGTERM) // A service manager signals the whole group.
		_ = syscall.Kill(workerPID, syscall.SIGCONT)
	}()
	if exitCode := server.Stop(); exitCode != 0 {
		t.Errorf("exit code = %d, expected 0", exitCode)
	}
	for colorIndex, response := range waitForStills() {
		expectColor(t, response, colorIndex)
	}

	server.Restart()
	for colorIndex, id := range jobIDs {
		expectColor(t, getJobResult(t, server, id), colorIndex)
		if job := waitForJobStatus(t, server, id, jobs.Succeeded); job.Attempts != 1 {
			t.Errorf("attempts after a graceful shutdown = %d, expected 1", job.Attempts)
		}
	}
}
