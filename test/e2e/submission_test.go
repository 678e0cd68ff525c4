package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

func TestJobs_SubmissionAndDelivery(t *testing.T) {
	failOnce, webhooks := newFailOnceHandler()
	mux := http.NewServeMux()
	mux.Handle("POST /hook", failOnce)
	mux.HandleFunc("/gone", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	mux.HandleFunc("/later", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "86400")
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	receiver := httptest.NewServer(mux)
	t.Cleanup(receiver.Close)
	server := startParallelServer(t, "--allow-hosts", receiver.Listener.Addr().String())

	t.Run("Validation", func(t *testing.T) { testSubmissionValidation(t, server) })
	t.Run("WebhookState", func(t *testing.T) { testWebhookState(t, server, receiver.URL, webhooks) })
	t.Run("FailedUploadKeepsResult", func(t *testing.T) {
		for colorIndex, path := range []string{"/gone", "/later"} {
			id := submitJob(t, server, buildUploadRequest(colorIndex, receiver.URL+path))
			if job := waitForJobStatus(t, server, id, jobs.Failed); job.Attempts != 1 || job.Result.Uploaded {
				t.Errorf("%s: job = %+v, expected one attempt and a stored result", path, job)
			}
			expectColor(t, server.Get("/jobs/"+id+"/result"), colorIndex)
		}
	})
}

func testSubmissionValidation(t *testing.T, server *servertest.Server) {
	submitOutput := func(members string) servertest.Response {
		return server.Post("/jobs", `{"scene": {"sample": "shapes"}, "output": {`+members+`}}`)
	}
	submitOutput(`"width": 8193`).ExpectStatus(t, 413, "--max-output-side")
	submitOutput(`"format": "webm", "duration": 121`).ExpectStatus(t, 413, "--max-frames")
	submitOutput(`"stage": "absent"`).ExpectStatus(t, 422, "output.stage")

	// The server's own address is not in --allow-hosts.
	for _, url := range []string{server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)} {
		submitOutput(fmt.Sprintf(`"upload_url": %q`, url)).ExpectStatus(t, 403, "output.upload_url", "--allow-hosts")
		server.Post("/jobs", buildRequest(shapesSource, fmt.Sprintf(`"webhook": %q`, url))).
			ExpectStatus(t, 403, "webhook")
		server.Post("/jobs", buildRequest(fmt.Sprintf(`"url": %q`, url))).ExpectStatus(t, 403, "scene.url")
	}

	largeMetadata := fmt.Sprintf(`"metadata": {"a": %q}`, strings.Repeat("a", 4096))
	server.Post("/jobs", buildRequest(shapesSource, largeMetadata)).ExpectStatus(t, 413, "metadata")
	server.Post("/jobs", buildRequest(shapesSource, `"metadata": {"a": 1}`)).ExpectStatus(t, 422, "metadata.a")
	server.Post("/render", buildRequest(shapesSource, `"metadata": {"a": "b"}`)).ExpectStatus(t, 422, "POST /jobs")
	if listed := listJobs(t, server); len(listed) != 0 {
		t.Errorf("jobs = %+v, expected none", listed)
	}
}

func testWebhookState(t *testing.T, server *servertest.Server, receiverURL string, webhooks <-chan recordedRequest) {
	const metadata = `"metadata":{"data":"a\"b","order":"17"}`
	submit := func(path string) (id string) {
		webhook := fmt.Sprintf(`"webhook": %q`, receiverURL+path)
		return submitJob(t, server, buildRequest(formatDataSource(buildQuad(1)), webhook, metadata))
	}
	waitForWebhook := func(id, expectedStatus string, expectedAttempts int) {
		servertest.WaitUntil(t, "the webhook is "+expectedStatus, func() bool {
			webhook := waitForJobStatus(t, server, id, jobs.Succeeded).Webhook
			return webhook.Status == expectedStatus && webhook.Attempts == expectedAttempts
		})
	}

	goneID := submit("/gone")
	waitForWebhook(goneID, jobs.WebhookAbandoned, 1)
	server.Get("/jobs/"+goneID).ExpectStatus(t, 200, "410 Gone", metadata)
	waitForWebhook(submit("/later"), jobs.WebhookPending, 1)

	// The first call fails, and the second happens even though the job has been deleted.
	deletedID := submit("/hook")
	waitForJobStatus(t, server, deletedID, jobs.Succeeded)
	server.Delete("/jobs/"+deletedID).ExpectStatus(t, 204)
	servertest.WaitUntil(t, "the webhook is retried", func() bool { return len(webhooks) == 2 })
	event := (<-webhooks).body
	expectMatchesSchema(t, server, "Event", event)
	servertest.Response{Status: 200, Body: event}.ExpectStatus(t, 200, deletedID, metadata)

	waitForWebhook(submit("/hook"), jobs.WebhookDelivered, 1)
}
