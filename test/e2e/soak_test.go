package e2e

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"glimpse/internal/testutil/servertest"
)

const (
	soakRoundCount  = 6
	soakClientCount = 16
)

func recordSoakCases(t *testing.T, server *servertest.Server) []renderCase {
	cases := recordMixCases(t, server)
	addCase := func(request string, status int) {
		response := server.Post("/render", request).ExpectStatus(t, status)
		cases = append(cases, renderCase{request: request, expected: response})
	}
	for i := range selectCount(len(mixParameterSets), 45) {
		source := formatDataSource(buildPaddedQuad(i, i*i*100))
		parameters := mixParameterSets[i%len(mixParameterSets)]
		addCase(buildRequestPrefix(source, parameters)+formatRequestSuffix(17+2*i, 100-i), 200)
		addCase(buildRequest(source), 200)
	}
	addCase(`{`, 400)
	addCase(buildModelRequest(buildQuadWithBuffer(1, "absent.bin")), 422)
	addCase(buildModelRequest(buildQuad(1)[:200]), 422)
	addCase(buildRequest(shapesSource+`, "animation": "absent"`), 422)
	return cases
}

// sendSoakRequest repeats a random case as a random tenant. 10% of the calls disconnect early, 5% also render
// a new model, and 5% submit a job instead.
func sendSoakRequest(t *testing.T, server *servertest.Server, cases []renderCase, seed int) servertest.Response {
	const meanDisconnectDelay = 5 * time.Millisecond
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	caseIndex := random.IntN(len(cases))
	server = asTenant(server, random.IntN(len(mixKeys)))
	ctx := t.Context()
	switch random.IntN(20) {
	case 0, 1:
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(random.ExpFloat64()*float64(meanDisconnectDelay)))
		defer cancel()
	case 2:
		server.Post("/render", buildModelRequest(buildPaddedQuad(seed, seed)))
	case 3:
		if cases[caseIndex].expected.Status == 200 {
			return runSoakJob(t, server, cases[caseIndex])
		}
	}

	actual := server.Do(ctx, http.MethodPost, "/render", strings.NewReader(cases[caseIndex].request))
	if ctx.Err() == nil && !cases[caseIndex].matches(actual) {
		t.Errorf("case %d differs from its serial response: %d %.100q", caseIndex, actual.Status, actual.Body)
	}
	return servertest.Response{Status: actual.Status} // Keeping the bodies would use too much memory.
}

// runSoakJob runs c as a job and deletes it. It does not call t.Fatal, which is only for the test's own goroutine.
func runSoakJob(t *testing.T, server *servertest.Server, c renderCase) servertest.Response {
	const pollInterval = 20 * time.Millisecond
	path := server.Post("/jobs", c.request).Header.Get("Location")
	for job := server.Get(path); job.Status == 200 && !bytes.Contains(job.Body, []byte(`"finished"`)); {
		time.Sleep(pollInterval)
		job = server.Get(path)
	}
	if actual := server.Get(path + "/result"); !c.matches(actual) {
		t.Errorf("a job's result differs from its serial response: %d %.100q", actual.Status, actual.Body)
	}
	return server.Delete(path)
}

// This test needs no corpus and no external tool, so that a binary from go test -c can run on a machine with a GPU.
func TestServer_Soak(t *testing.T) {
	// The long run also has background compilation beside its first requests.
	precompile := fmt.Sprint("--precompile=", isLongRun())
	server := asTenant(startParallelServer(t, getMixFlags(t, "--scene-cache", "20000000", precompile)...), 0)
	cases := recordSoakCases(t, server)

	requestsPerRound := selectCount(100, 3334)
	var history []resourceUsage
	for round := range soakRoundCount {
		runConcurrently(requestsPerRound, soakClientCount, func(index int) servertest.Response {
			return sendSoakRequest(t, server, cases, round*requestsPerRound+index)
		})()
		history = append(history, measureResourceUsage(t, server))
		t.Logf("after %d requests: %+v", (round+1)*requestsPerRound, history[round])
	}

	// The first half of the rounds fills the caches and pools.
	expectStableUsage(t, history[soakRoundCount/2-1], history[soakRoundCount-1])
	expectNoWorkerRestarts(t, server)
}

func expectStableUsage(t *testing.T, before, after resourceUsage) {
	if after.workerDescriptors != before.workerDescriptors {
		t.Errorf("worker descriptors = %d, expected %d", after.workerDescriptors, before.workerDescriptors)
	}

	// These depend on the peak concurrency and the cache contents, so they may grow by a quarter plus slack.
	expectBounded := func(name string, before, after, slack int) {
		if limit := before + before/4 + slack; after > limit {
			t.Errorf("%s grew from %d to %d, expected at most %d", name, before, after, limit)
		}
	}
	expectBounded("server descriptors", before.serverDescriptors, after.serverDescriptors, soakClientCount)
	expectBounded("worker threads", before.workerThreads, after.workerThreads, soakClientCount)
	expectBounded("goroutines", before.goroutines, after.goroutines, soakClientCount)
	expectBounded("GL objects", before.glObjects, after.glObjects, 50)
	expectBounded("GPU memory in MB", before.gpuMemoryMB, after.gpuMemoryMB, 16)

	// Over a few hundred requests, allocator noise in the resident memory exceeds the size of a slow leak.
	if isLongRun() {
		expectBounded("server memory in MB", before.serverMemoryMB, after.serverMemoryMB, 16)
		expectBounded("worker memory in MB", before.workerMemoryMB, after.workerMemoryMB, 32)
	}
}
