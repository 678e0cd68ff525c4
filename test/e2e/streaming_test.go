package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"glimpse/client"
	"glimpse/internal/testutil/servertest"
)

// buildViewsRequest returns a request for views of about 200 KB each. The last view is blank.
func buildViewsRequest(viewCount int) string {
	return fmt.Sprintf(`{"scene": {"sample": "shapes"},
		"views": [%s {"camera": {"position": [0, 0, 99], "target": [0, 0, 100]}}],
		"output": {"width": 256, "height": 256, "format": "exr", "stage": "position"}}`,
		strings.Repeat("{},", viewCount-1))
}

// startStreamedRender returns when the headers of a streamed response have arrived. The caller must close its body.
func startStreamedRender(t *testing.T, server *servertest.Server, request string) *http.Response {
	t.Helper()
	response, err := client.New(server.URL, "").Do(t.Context(), "POST", "/render", client.JSON([]byte(request)))
	if err != nil {
		t.Fatal(err)
	}
	if response.ContentLength != -1 {
		t.Fatalf("Content-Length = %d, expected a chunked body", response.ContentLength)
	}
	return response
}

func TestRender_StreamsLargeArchive(t *testing.T) {
	const viewCount = 30
	server := startParallelServer(t, "--max-unpacked", "12000000")
	request := buildViewsRequest(viewCount)
	expected := getJobResult(t, server, submitJob(t, server, request)).Body
	expectBody := func(t *testing.T, body io.Reader) {
		t.Helper()
		if actual, err := io.ReadAll(body); err != nil || !bytes.Equal(actual, expected) {
			t.Fatalf("body has %d bytes, %v, expected the job's %d bytes", len(actual), err, len(expected))
		}
	}

	t.Run("SlowReaderHoldsNoSlot", func(t *testing.T) {
		response := startStreamedRender(t, server, request)
		defer response.Body.Close()
		waitForRunningCount(t, server, 0)
		expectBody(t, response.Body)
		if timing := response.Trailer.Get("Server-Timing"); !strings.Contains(timing, "draw;dur=") {
			t.Errorf("trailer Server-Timing = %q, expected the draw stage", timing)
		}
		if warning := response.Trailer.Get("Glimpse-Warning"); !strings.Contains(warning, "the image is blank") {
			t.Errorf("trailer Glimpse-Warning = %q, expected the blank view", warning)
		}
	})
	t.Run("ContinuesAfterWorkerCrash", func(t *testing.T) {
		response := startStreamedRender(t, server, request)
		defer response.Body.Close()
		signalWorker(t, server, 0, syscall.SIGKILL)
		expectBody(t, response.Body)
	})
	t.Run("HTTP10IsNotStreamed", func(t *testing.T) {
		conn, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "POST /render HTTP/1.0\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s",
			len(request), request)
		if actual := readResponse(t, conn).Header.Get("Content-Length"); actual != fmt.Sprint(len(expected)) {
			t.Errorf("Content-Length = %q, expected %d", actual, len(expected))
		}
	})
	t.Run("SmallArchiveIsNotStreamed", func(t *testing.T) {
		header := server.Post("/render", buildViewsRequest(2)).ExpectStatus(t, 200).Header
		for _, name := range []string{"Content-Length", "Server-Timing", "Glimpse-Warning"} {
			if header.Get(name) == "" {
				t.Errorf("the header %s is missing", name)
			}
		}
	})
	t.Run("LateErrorAbortsResponse", func(t *testing.T) { testLateErrorAbortsResponse(t, server) })
	t.Run("DisconnectCancelsRender", func(t *testing.T) {
		startStreamedRender(t, server, request).Body.Close()
		waitForRunningCount(t, server, 0)
		waitForMetric(t, server, queueBytesMetric, 0)
	})
}

func testLateErrorAbortsResponse(t *testing.T, server *servertest.Server) {
	response := startStreamedRender(t, server, buildViewsRequest(500))
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil {
		t.Fatalf("read %d bytes without an error, expected an aborted response", len(body))
	}
	if _, err := zip.NewReader(bytes.NewReader(body), int64(len(body))); err == nil {
		t.Error("the truncated body is a valid archive")
	}
	servertest.WaitUntil(t, "the log has the error", func() bool {
		return strings.Contains(server.Log(), "status=413") && strings.Contains(server.Log(), "--max-unpacked")
	})
}
