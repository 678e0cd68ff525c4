package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

// The subtests share one server, and Listing checks the jobs that the preceding subtests created.
func TestJobs_Lifecycle(t *testing.T) {
	server := startParallelServer(t, "--jobs-per-worker", "1")
	t.Run("Assets", func(t *testing.T) { testAssetLifecycle(t, server) })
	t.Run("QueueingAndCancellation", func(t *testing.T) { testJobQueueingAndCancellation(t, server) })
	t.Run("UploadsAndLargeRequests", func(t *testing.T) { testJobUploads(t, server) })
	t.Run("Failures", func(t *testing.T) { testJobFailures(t, server) })
	t.Run("Idempotency", func(t *testing.T) { testJobIdempotency(t, server) })
	t.Run("Listing", func(t *testing.T) { testJobListing(t, server) })
}

func testJobQueueingAndCancellation(t *testing.T, server *servertest.Server) {
	const assetSize = 100_000
	videoID := submitJob(t, server, longVideoRequest)
	servertest.WaitUntil(t, "the video reports progress", func() bool {
		progress := waitForJobStatus(t, server, videoID, jobs.Running).Progress
		return progress.Done > 0 && progress.Total == 3600
	})

	assetID := putAsset(t, server, buildPaddedQuad(2, assetSize))
	queuedID := submitJob(t, server, buildAssetRequest(assetID))
	cancelledID := submitJob(t, server, buildQuadRequest(3))
	server.Delete("/assets/"+assetID).ExpectStatus(t, 204)
	expectQuadRenders(t, server, 4)
	server.Get("/jobs/"+queuedID+"/result").ExpectStatus(t, 409, "queued")
	if actual := server.Metric("glimpse_jobs_queued"); actual != 2 {
		t.Errorf("queued jobs = %v, expected 2 while the only slot is in use", actual)
	}
	if actual := server.Metric(storageBytesMetric); actual < assetSize {
		t.Errorf("stored bytes = %v, expected the queued job to retain the deleted asset", actual)
	}

	server.Delete("/jobs/"+cancelledID).ExpectStatus(t, 200, jobs.Cancelled)
	server.Delete("/jobs/"+videoID).ExpectStatus(t, 200, jobs.Cancelled)
	expectColor(t, getJobResult(t, server, queuedID), 2)
	waitForMetric(t, server, "glimpse_jobs_running", 0)
	if job := waitForJobStatus(t, server, cancelledID, jobs.Cancelled); job.Attempts != 0 {
		t.Errorf("attempts of a job cancelled while queued = %d, expected 0", job.Attempts)
	}
	if actual := server.Metric(storageBytesMetric); actual > assetSize {
		t.Errorf("stored bytes = %v, expected the deleted asset to be released", actual)
	}
}

func testJobUploads(t *testing.T, server *servertest.Server) {
	response := server.Upload("/jobs",
		newScenePart("a.gltf", buildQuadWithBuffer(5, "a.bin")),
		newFilePart("a.bin", quadVertices),
		newRequestPart(buildRequest("")),
	).ExpectStatus(t, 202)
	id := strings.TrimPrefix(response.Header.Get("Location"), "/jobs/")
	expectColor(t, getJobResult(t, server, id), 5)

	longName := strings.Repeat("n", 1_500_000)
	sceneMembers := fmt.Sprintf(`%s, "add": [{%[1]s, "name": %q}]`, formatDataSource(buildQuad(6)), longName)
	expectColor(t, getJobResult(t, server, submitJob(t, server, buildRequest(sceneMembers))), 6)
}

func testJobFailures(t *testing.T, server *servertest.Server) {
	server.Post("/jobs", buildRequest(`"file": "a"`)).ExpectStatus(t, 422, "scene.file")
	server.Post("/jobs", buildRequest(shapesSource, `"webhook": "not a URL"`)).ExpectStatus(t, 422, "webhook")
	server.Get("/jobs/%3E").ExpectStatus(t, 404)

	id := submitJob(t, server, buildModelRequest(buildQuadWithBuffer(1, "absent.bin")))
	if job := waitForJobStatus(t, server, id, jobs.Failed); job.Error.Status != 422 || job.Attempts != 1 {
		t.Errorf("job = %+v, expected status 422 after 1 attempt", job)
	}
	server.Get("/jobs/"+id+"/result").ExpectStatus(t, 409, "absent.bin")
}

func testJobIdempotency(t *testing.T, server *servertest.Server) {
	responses := runConcurrently(8, 8, func(int) servertest.Response {
		return server.Post("/jobs", buildQuadRequest(7), "Idempotency-Key", "k")
	})()
	id := submitJob(t, server, buildQuadRequest(7), "Idempotency-Key", "k")
	for _, response := range responses {
		response.ExpectStatus(t, 202, id)
	}
	expectColor(t, getJobResult(t, server, id), 7)
	server.Post("/jobs", buildQuadRequest(8), "Idempotency-Key", "k").ExpectStatus(t, 422, "Idempotency-Key")
}

// listJobStatuses returns the status of every job that matches filter, reading two jobs per page.
func listJobStatuses(t *testing.T, server *servertest.Server, filter string) []string {
	var statuses []string
	var cursor uint64
	for {
		response := server.Get(fmt.Sprintf("/jobs?limit=2&after=%d%s", cursor, filter))
		page := servertest.Decode[jobs.Page](t, response.ExpectStatus(t, 200))
		for _, job := range page.Jobs {
			statuses = append(statuses, job.Status)
		}
		if page.Next == 0 {
			return statuses
		}
		cursor = page.Next
	}
}

func testJobListing(t *testing.T, server *servertest.Server) {
	for filter, statuses := range map[string]string{
		"":                  "cancelled succeeded cancelled succeeded succeeded failed succeeded",
		"&status=succeeded": "succeeded succeeded succeeded succeeded",
	} {
		if actual := listJobStatuses(t, server, filter); !slices.Equal(actual, strings.Fields(statuses)) {
			t.Errorf("filter %q: statuses = %v, expected [%s]", filter, actual, statuses)
		}
	}
	server.Get("/jobs?limit=0").ExpectStatus(t, 422, "limit")
}

// A job's record is JSON, which must be UTF-8, but a multipart file name can be in any encoding.
func TestJobs_FileNameWithInvalidUTF8(t *testing.T) {
	server := startParallelServer(t)
	response := server.Upload("/jobs", newScenePart("caf\xe9.gltf", buildQuad(5)), newRequestPart(buildRequest("")))
	job := servertest.Decode[jobs.Job](t, response.ExpectStatus(t, 202))
	expectColor(t, getJobResult(t, server, job.ID), 5)
}
