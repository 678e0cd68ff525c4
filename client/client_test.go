package client_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"glimpse/client"
)

func newTestClient(t *testing.T, handler http.HandlerFunc) *client.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return client.New(server.Listener.Addr().String()+"/", "test-key")
}

type cannedResponse struct {
	status int
	body   string
}

// replayResponses returns a handler that sends responses in order, and then repeats the last.
func replayResponses(responses ...cannedResponse) http.HandlerFunc {
	var requestCount atomic.Int64
	return func(w http.ResponseWriter, _ *http.Request) {
		response := responses[min(int(requestCount.Add(1)), len(responses))-1]
		w.WriteHeader(response.status)
		fmt.Fprint(w, response.body)
	}
}

func TestClient_ResendsMultipartBodyAfter429(t *testing.T) {
	var requestCount atomic.Int64
	c := newTestClient(t, func(w http.ResponseWriter, r *http.Request) {
		parts := []string{r.URL.Path, r.Header.Get("Authorization"), r.FormValue("request")}
		for _, field := range []string{"scene", "file"} {
			file, header, err := r.FormFile(field)
			if err != nil {
				t.Errorf("part %q: %v", field, err)
				return
			}
			content, _ := io.ReadAll(file)
			parts = append(parts, header.Filename+"="+string(content))
		}
		expected := []string{"/jobs", "Bearer test-key", "{}", "a.gltf=model", "a.bin=vertices"}
		if !slices.Equal(parts, expected) {
			t.Errorf("request = %q, expected %q", parts, expected)
		}

		if requestCount.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, `{"id": "job-1"}`)
	})
	c.RetryTimeout = time.Minute

	scene := client.File{Name: "a.gltf", Data: []byte("model")}
	buffer := client.File{Name: "a.bin", Data: []byte("vertices")}
	id, err := c.Submit(t.Context(), client.Multipart([]byte("{}"), scene, buffer))
	if id != "job-1" || err != nil || requestCount.Load() != 2 {
		t.Errorf("Submit = %q, %v after %d requests, expected job-1 after 2", id, err, requestCount.Load())
	}
}

func TestClient_ErrorResponses(t *testing.T) {
	tests := map[string]struct {
		response       cannedResponse
		expectedDetail string
	}{
		"problem document": {cannedResponse{status: 422, body: `{"detail": "bad width"}`}, "bad width"},
		"proxy page":       {cannedResponse{status: 502, body: "<html>"}, "the server responded with 502 Bad Gateway"},
		"retries disabled": {cannedResponse{status: 429, body: `{"detail": "queue full"}`}, "queue full"},
	}
	for name, test := range tests {
		c := newTestClient(t, replayResponses(test.response, cannedResponse{status: 200, body: "{}"}))
		_, err := c.GetReadiness(t.Context())
		actual, ok := errors.AsType[*client.Error](err)
		if !ok || actual.Status != test.response.status || actual.Detail != test.expectedDetail {
			t.Errorf("%s: error = %#v, expected detail %q", name, err, test.expectedDetail)
		}
	}
}

func TestWaitForJob_ReportsProgressAcrossOutage(t *testing.T) {
	c := newTestClient(t, replayResponses(
		cannedResponse{status: 200, body: `{"status": "queued"}`},
		cannedResponse{status: 200, body: `{"status": "running", "progress": {"done": 1, "total": 4}}`},
		cannedResponse{status: 503},
		cannedResponse{status: 200, body: `{"status": "running", "progress": {"done": 3, "total": 4}}`},
		cannedResponse{status: 200, body: `{"status": "succeeded"}`},
	))
	c.RetryTimeout = time.Minute

	var fractions []float64
	err := c.WaitForJob(t.Context(), "a", func(fraction float64) { fractions = append(fractions, fraction) })
	if err != nil || !slices.Equal(fractions, []float64{0.25, 0.75}) {
		t.Errorf("error = %v, progress = %v, expected nil and [0.25 0.75]", err, fractions)
	}
}

func TestWaitForJob_Errors(t *testing.T) {
	responses := map[string]cannedResponse{
		"bad mesh":                        {status: 200, body: `{"status": "failed", "error": {"detail": "bad mesh"}}`},
		"job a was cancelled":             {status: 200, body: `{"status": "cancelled"}`},
		"no such job":                     {status: 404, body: `{"detail": "no such job"}`},
		"the server is unavailable: down": {status: 503, body: `{"detail": "down"}`},
	}
	for expected, response := range responses {
		err := newTestClient(t, replayResponses(response)).WaitForJob(t.Context(), "a", nil)
		if err == nil || err.Error() != expected {
			t.Errorf("error = %v, expected %q", err, expected)
		}
	}
}
