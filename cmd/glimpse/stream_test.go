package main

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"testing"
)

// startStreamingServer returns the URL of a server that streams a valid archive, and then calls finish.
func startStreamingServer(t *testing.T, finish func(http.Header)) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/render" {
			_, _ = w.Write([]byte(`{"renderer": "test", "version": "test"}`))
			return
		}
		archive := zip.NewWriter(w)
		_, _ = archive.Create("000.png")
		archive.Close()
		_ = http.NewResponseController(w).Flush()
		finish(w.Header())
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestRender_AbortedStreamWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	writeModel(t, "models/a")
	serverURL := startStreamingServer(t, func(http.Header) { panic(http.ErrAbortHandler) })
	for _, flags := range []string{"", " --unpack"} {
		command := "render models -o sets --set view_set.count=2 --server " + serverURL + flags
		runGlimpse(t, command, exitFailure, "the response is incomplete")
		expectFiles(t, "sets")
	}
}

func TestRender_ShowsWarningsInTrailers(t *testing.T) {
	t.Chdir(t.TempDir())
	writeModel(t, "models/a")
	serverURL := startStreamingServer(t, func(header http.Header) {
		header.Set(http.TrailerPrefix+"Glimpse-Warning", "late warning")
	})
	runGlimpse(t, "render models -o sets --set view_set.count=2 --server "+serverURL, exitSuccess, "late warning")
}
