package client_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"glimpse/client"
)

// flakyJobServer aborts the first request to each route, after part of the response for the result.
type flakyJobServer struct {
	mutex           sync.Mutex
	routes          []string
	idempotencyKeys []string
}

func (s *flakyJobServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	route := r.Method + " " + r.URL.Path
	isFirst := !slices.Contains(s.routes, route)
	s.routes = append(s.routes, route)
	w.Header().Set("Connection", "close") // net/http itself would retry on a reused connection.

	switch route {
	case "POST /jobs":
		s.idempotencyKeys = append(s.idempotencyKeys, r.Header.Get("Idempotency-Key"))
		fmt.Fprint(w, `{"id": "a"}`)
	case "GET /jobs/a":
		fmt.Fprint(w, `{"status": "succeeded"}`)
	case "GET /jobs/a/result":
		w.Header().Set("Glimpse-Warning", `caf\u00e9 \ud83d\ude00`)
		fmt.Fprint(w, "first half, ")
		_ = http.NewResponseController(w).Flush()
		fmt.Fprint(w, "second half")
	}
	if isFirst {
		panic(http.ErrAbortHandler)
	}
}

func TestRenderAsJob_RetriesEveryStepAndDeletesJob(t *testing.T) {
	server := &flakyJobServer{}
	c := newTestClient(t, server.ServeHTTP)
	c.RetryTimeout = time.Minute

	var actual string
	err := c.RenderAsJob(t.Context(), client.JSON([]byte("{}")), nil, func(result client.Result) error {
		content, err := io.ReadAll(result.Content)
		actual = fmt.Sprintf("%s %s", content, result.ListWarnings())
		return err
	})
	if expected := "first half, second half [café 😀]"; err != nil || actual != expected {
		t.Errorf("result = %q, %v, expected %q", actual, err, expected)
	}

	server.mutex.Lock()
	defer server.mutex.Unlock()
	expectedRoutes := []string{"POST /jobs", "GET /jobs/a", "GET /jobs/a/result", "DELETE /jobs/a"}
	if len(server.routes) != 2*len(expectedRoutes) || !slices.Equal(slices.Compact(server.routes), expectedRoutes) {
		t.Errorf("routes = %q, expected each of %q twice", server.routes, expectedRoutes)
	}
	if keys := server.idempotencyKeys; len(keys) != 2 || keys[0] == "" || keys[0] != keys[1] {
		t.Errorf("idempotency keys = %q, expected one key twice", keys)
	}
}

func TestJobMethods_DoNotRetryOtherErrors(t *testing.T) {
	success := cannedResponse{status: 200, body: `{"id": "a"}`}
	c := newTestClient(t, replayResponses(cannedResponse{status: http.StatusInsufficientStorage}, success))
	c.RetryTimeout = time.Minute
	if _, err := c.Submit(t.Context(), client.JSON([]byte("{}"))); client.StatusOf(err) != 507 {
		t.Errorf("Submit: error = %v, expected status 507", err)
	}

	callCount := 0
	err := c.ReadJobResult(t.Context(), "a", func(client.Result) error {
		callCount++
		return io.ErrShortWrite
	})
	if !errors.Is(err, io.ErrShortWrite) || callCount != 1 {
		t.Errorf("ReadJobResult: error = %v after %d calls, expected the consumer's error after 1", err, callCount)
	}
}
