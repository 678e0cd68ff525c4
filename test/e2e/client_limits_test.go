package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"glimpse/internal/testutil/servertest"
)

// startPartialUpload opens a connection and sends the headers and the first bytes of a POST /render.
func startPartialUpload(t *testing.T, server *servertest.Server, contentLength int, bodyPrefix string) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "POST /render HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s",
		contentLength, bodyPrefix)
	return conn
}

func readResponse(t *testing.T, conn net.Conn) servertest.Response {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // The server may reset the connection after the response.
	return servertest.Response{Status: response.StatusCode, Header: response.Header, Body: body}
}

func TestLimits_Clients(t *testing.T) {
	server := startParallelServer(t,
		"--max-upload", "3000000", "--queue-bytes", "6000000", "--queue", "2", "--stills", "3", "--videos", "1",
		"--stall-timeout", "2s", "--freeze-timeout", "1m")
	t.Run("UploadSize", func(t *testing.T) { testUploadSizeLimit(t, server) })
	t.Run("SlowUploads", func(t *testing.T) { testSlowUploads(t, server) })
	t.Run("QueueBytes", func(t *testing.T) { testQueueBytesLimit(t, server) })
	t.Run("QueueLength", func(t *testing.T) { testQueueLengthLimit(t, server) })
}

func testUploadSizeLimit(t *testing.T, server *servertest.Server) {
	readResponse(t, startPartialUpload(t, server, 1<<40, "{")).ExpectStatus(t, 413, "--max-upload")

	paddedRequest := strings.TrimSuffix(buildQuadRequest(1), "}") + strings.Repeat(" ", 1_000_000) + "}"
	expectColor(t, server.Post("/render", paddedRequest), 1)

	// MultiReader hides the length, so the body is sent with chunked encoding.
	chunkedBody := io.MultiReader(strings.NewReader(buildModelRequest(buildPaddedQuad(1, 2_300_000))))
	server.Do(t.Context(), http.MethodPost, "/render", chunkedBody).ExpectStatus(t, 413, "--max-upload")
	expectColor(t, server.Post("/render", buildModelRequest(buildPaddedQuad(2, 2_240_000))), 2)
}

func testSlowUploads(t *testing.T, server *servertest.Server) {
	stalledConn := startPartialUpload(t, server, 2_000_000, strings.Repeat(" ", 1_000_000))
	slowConn := startPartialUpload(t, server, 100_000, "{")
	go func() {
		for range time.Tick(100 * time.Millisecond) {
			if _, err := slowConn.Write([]byte(" ")); err != nil {
				return
			}
		}
	}()

	expectQuadRenders(t, server, 3)
	readResponse(t, stalledConn).ExpectStatus(t, 408, "--stall-timeout")
	readResponse(t, slowConn).ExpectStatus(t, 408, "--stall-timeout")
	waitForMetric(t, server, queueBytesMetric, 0)
}

func testQueueBytesLimit(t *testing.T, server *servertest.Server) {
	signalWorker(t, server, 0, syscall.SIGSTOP)
	var pendingRenders []func() servertest.Response
	for colorIndex := range 3 {
		request := buildModelRequest(buildPaddedQuad(colorIndex, 1_200_000))
		pendingRenders = append(pendingRenders, startRender(server, request))
		waitForRunningCount(t, server, len(pendingRenders))
	}

	response := readResponse(t, startPartialUpload(t, server, 2_900_000, "{")).ExpectStatus(t, 429, "--queue-bytes")
	if response.Header.Get("Retry-After") == "" {
		t.Error("Retry-After is missing")
	}

	signalWorker(t, server, 0, syscall.SIGCONT)
	for colorIndex, wait := range pendingRenders {
		expectColor(t, wait(), colorIndex)
	}
	waitForMetric(t, server, queueBytesMetric, 0)
}

func testQueueLengthLimit(t *testing.T, server *servertest.Server) {
	disconnect := startLongVideos(t, server, 3)
	waitForMetric(t, server, "glimpse_queue_depth", 2)
	server.Post("/render", longVideoRequest).ExpectStatus(t, 429, "--queue")
	expectQuadRenders(t, server, 4)

	disconnect()
	waitForMetric(t, server, "glimpse_queue_depth", 0)
	waitForRunningCount(t, server, 0)
}
