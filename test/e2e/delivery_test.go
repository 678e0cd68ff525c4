package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

type recordedRequest struct {
	header http.Header
	body   []byte
}

// newFailOnceHandler returns a handler that records its requests and responds to the first with 503.
func newFailOnceHandler() (http.HandlerFunc, <-chan recordedRequest) {
	requests := make(chan recordedRequest, 8)
	var requestCount atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A truncated body fails the test's checks.
		requests <- recordedRequest{header: r.Header, body: body}
		if requestCount.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}, requests
}

func buildUploadRequest(colorIndex int, uploadURL string, topLevelMembers ...string) string {
	request := buildRequest(formatDataSource(buildQuad(colorIndex)), topLevelMembers...)
	return strings.Replace(request, `"output": {`, fmt.Sprintf(`"output": {"upload_url": %q, `, uploadURL), 1)
}

func TestJobs_WebhookAndUploadDelivery(t *testing.T) {
	webhookHandler, webhooks := newFailOnceHandler()
	uploadHandler, uploads := newFailOnceHandler()
	mux := http.NewServeMux()
	mux.Handle("POST /hook", webhookHandler)
	mux.Handle("PUT /out", uploadHandler)
	mux.HandleFunc("PUT /denied", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	receiver := httptest.NewServer(mux)
	t.Cleanup(receiver.Close)
	server := startParallelServer(t, "--allow-hosts", receiver.Listener.Addr().String())

	deniedID := submitJob(t, server, buildUploadRequest(1, receiver.URL+"/denied?sig=secret"))
	detail := waitForJobStatus(t, server, deniedID, jobs.Failed).Error.Detail
	if !strings.Contains(detail, "403") || strings.Contains(detail, "secret") {
		t.Errorf("job error = %q, expected the status 403 and no URL query", detail)
	}

	webhookMember := fmt.Sprintf(`"webhook": "%s/hook?sig=secret"`, receiver.URL)
	response := server.Post("/jobs", buildUploadRequest(3, receiver.URL+"/out?sig=secret", webhookMember))
	accepted := servertest.Decode[jobs.Accepted](t, response.ExpectStatus(t, 202))
	servertest.WaitUntil(t, "both deliveries are retried", func() bool { return len(webhooks)+len(uploads) == 4 })
	for range 2 {
		upload := <-uploads
		expectColor(t, servertest.Response{Status: 200, Body: upload.body}, 3)
	}

	firstWebhook := <-webhooks
	retriedWebhook := <-webhooks
	expectValidSignature(t, retriedWebhook, firstWebhook.header.Get("webhook-id"), accepted.WebhookSecret)
	event := servertest.Decode[jobs.Event](t, servertest.Response{Body: retriedWebhook.body})
	if event.Type != "job.succeeded" || event.Data.ID != accepted.ID || !event.Data.Result.Uploaded {
		t.Errorf("event = %s, expected job.succeeded with an uploaded result", retriedWebhook.body)
	}
	if strings.Contains(server.Log(), "secret") {
		t.Error("the log contains a URL query")
	}
}

// expectValidSignature verifies a webhook as specified by Standard Webhooks.
func expectValidSignature(t *testing.T, webhook recordedRequest, messageID, secret string) {
	t.Helper()
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	if err != nil || len(key) != 32 {
		t.Fatalf("secret = %q, expected 32 bytes in base64", secret)
	}

	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", messageID, webhook.header.Get("webhook-timestamp"), webhook.body)
	expected := "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
	if actual := webhook.header.Get("webhook-signature"); actual != expected {
		t.Errorf("webhook-signature = %q, expected %q", actual, expected)
	}
}
