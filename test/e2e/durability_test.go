package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"glimpse/api"
	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

const assetColorIndex = 500

// jobSubmitter submits jobs as a pipeline would: it retries each with one Idempotency-Key until a node accepts it.
type jobSubmitter struct {
	t      *testing.T
	nodes  []*servertest.Server
	jobIDs []string // indexed by color index
}

func (s *jobSubmitter) submit(count int) {
	for range count {
		colorIndex := len(s.jobIDs)
		nodeIndex := colorIndex
		response := retryWhileUnavailable(s.t, func() servertest.Response {
			nodeIndex = (nodeIndex + 1) % len(s.nodes)
			key := strconv.Itoa(colorIndex)
			return s.nodes[nodeIndex].Post("/jobs", buildQuadRequest(colorIndex), "Idempotency-Key", key)
		})
		s.jobIDs = append(s.jobIDs, servertest.Decode[jobs.Job](s.t, response.ExpectStatus(s.t, 202)).ID)
	}
}

// submitUntilBusy suspends node's worker and submits jobs until several are in progress on it. The node must have a
// long --freeze-timeout.
func (s *jobSubmitter) submitUntilBusy(node *servertest.Server) {
	signalWorker(s.t, node, 0, syscall.SIGSTOP)
	servertest.WaitUntil(s.t, "the node has claimed several jobs", func() bool {
		s.submit(1)
		return getRunningCount(s.t, node) > 1
	})
}

// verifyResults checks that every job succeeded, that none was duplicated, and that some were retried.
func (s *jobSubmitter) verifyResults(node *servertest.Server) {
	retryCount := 0
	for colorIndex, id := range s.jobIDs {
		expectColor(s.t, getJobResult(s.t, node, id), colorIndex)
		retryCount += waitForJobStatus(s.t, node, id, jobs.Succeeded).Attempts - 1
	}
	if retryCount == 0 {
		s.t.Error("no job was retried")
	}

	response := retryWhileUnavailable(s.t, func() servertest.Response { return node.Get("/jobs?limit=1000") })
	page := servertest.Decode[jobs.Page](s.t, response.ExpectStatus(s.t, 200))
	if len(page.Jobs) != len(s.jobIDs) {
		s.t.Errorf("job count = %d, expected %d", len(page.Jobs), len(s.jobIDs))
	}
}

// submitMix submits the mix as jobs of the tenants other than the first. verify compares their results with what
// POST /render returns.
func submitMix(t *testing.T, node *servertest.Server) (verify func(node *servertest.Server)) {
	getTenant := func(node *servertest.Server, index int) *servertest.Server {
		return asTenant(node, 1+index%(len(mixKeys)-1))
	}
	var jobIDs []string
	for index, request := range listMixRequests() {
		response := retryWhileUnavailable(t, func() servertest.Response {
			return getTenant(node, index).Post("/jobs", request, "Idempotency-Key", strconv.Itoa(index))
		})
		jobIDs = append(jobIDs, servertest.Decode[jobs.Job](t, response.ExpectStatus(t, 202)).ID)
	}
	return func(node *servertest.Server) {
		for index, c := range recordMixCases(t, node) {
			if actual := getJobResult(t, getTenant(node, index), jobIDs[index]); !c.matches(actual) {
				t.Errorf("the result of job %d differs from its render: %d %.100q", index, actual.Status, actual.Body)
			}
		}
	}
}

func TestJobs_SurviveKillOfEmbeddedNode(t *testing.T) {
	server := startParallelServer(t, getMixFlags(t, "--job-lease", "1s", "--freeze-timeout", "10m")...)
	server.Key = mixKeys[0]
	submitter := &jobSubmitter{t: t, nodes: []*servertest.Server{server}}
	jobsPerPhase := selectCount(10, 100)
	assetID := putAsset(t, server, buildQuad(assetColorIndex))
	submitter.submit(jobsPerPhase)
	submitter.submitUntilBusy(server)
	submitter.submit(jobsPerPhase)
	verifyMix := submitMix(t, server)

	workerPID := server.WorkerPID(0)
	server.Kill()
	servertest.WaitUntil(t, "the worker has exited with its server", func() bool {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", workerPID))
		return err != nil || strings.Contains(string(status), "zombie")
	})

	server.Restart()
	submitter.submit(jobsPerPhase)
	submitter.verifyResults(server)
	verifyMix(server)
	expectColor(t, server.Post("/render", buildAssetRequest(assetID)), assetColorIndex)
}

func TestJobs_SurviveKillOfNodeAndNATSServer(t *testing.T) {
	t.Parallel()
	natsProcesses, natsURL := startNATS(t, 3)
	flags := getMixFlags(t, "--nats-url", natsURL, "--job-lease", "2s", "--freeze-timeout", "10m")
	killedNode := servertest.Start(t, flags...)
	survivingNode := servertest.Start(t, flags...)
	killedNode.Key, survivingNode.Key = mixKeys[0], mixKeys[0]
	submitter := &jobSubmitter{t: t, nodes: []*servertest.Server{killedNode, survivingNode}}
	jobsPerPhase := selectCount(10, 100)
	submitter.submit(2 * jobsPerPhase)
	response := retryWhileUnavailable(t, func() servertest.Response {
		return killedNode.Post("/assets", buildQuad(assetColorIndex))
	})
	assetID := servertest.Decode[api.Asset](t, response.ExpectStatus(t, 200)).ID
	submitter.submitUntilBusy(killedNode)
	verifyMix := submitMix(t, killedNode)

	killedNode.Kill()
	natsProcesses[0].kill()

	submitter.submit(jobsPerPhase)
	submitter.verifyResults(survivingNode)
	verifyMix(survivingNode)
	response = retryWhileUnavailable(t, func() servertest.Response {
		return survivingNode.Post("/render", buildAssetRequest(assetID))
	})
	expectColor(t, response, assetColorIndex)
}

func TestJobs_NATSReconnect(t *testing.T) {
	t.Parallel()
	natsProcesses, natsURL := startNATS(t, 1)
	broker := natsProcesses[0]

	// NATS is down when the server starts.
	broker.kill()
	server := servertest.Start(t, "--nats-url", natsURL, "--job-lease", "1s", "--freeze-timeout", "1m")
	server.Post("/jobs", buildQuadRequest(1)).ExpectStatus(t, 503, "storage")
	broker.start(t)
	retryWhileUnavailable(t, func() servertest.Response { return server.Get("/jobs") }).ExpectStatus(t, 200)
	assetRequest := buildAssetRequest(putAsset(t, server, buildQuad(1)))
	expectColor(t, server.Post("/render", assetRequest), 1)

	// NATS goes down while a job is running.
	signalWorker(t, server, 0, syscall.SIGSTOP)
	jobID := submitJob(t, server, assetRequest)
	waitForRunningCount(t, server, 1)
	broker.kill()
	signalWorker(t, server, 0, syscall.SIGCONT)
	server.Get("/jobs/"+jobID).ExpectStatus(t, 503, "storage")
	waitForMetric(t, server, "glimpse_storage_up", 0)
	server.Get("/readyz").ExpectStatus(t, 200)
	expectColor(t, server.Post("/render", assetRequest), 1)
	expectQuadRenders(t, server, 2)

	broker.start(t)
	expectColor(t, getJobResult(t, server, jobID), 1)
	expectQuadJobSucceeds(t, server, 3)
}

func TestJobs_FailAfterRepeatedWorkerCrash(t *testing.T) {
	// A killed process can take seconds to exit on a loaded machine, and must not be reported as unresponsive.
	server := startParallelServer(t, "--freeze-timeout", "1m")
	id := submitJob(t, server, longVideoRequest)
	for restartCount := range 2 {
		waitForMetric(t, server, restartsMetric, float64(restartCount))
		waitForRunningCount(t, server, 1)
		signalWorker(t, server, 0, syscall.SIGKILL)
	}

	job := waitForJobStatus(t, server, id, jobs.Failed)
	if !strings.Contains(job.Error.Detail, "signal: killed") {
		t.Errorf("job error = %v, expected it to name the signal", job.Error)
	}
	expectQuadJobSucceeds(t, server, 1)
}
