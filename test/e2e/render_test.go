package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"glimpse/api"
	"glimpse/internal/testutil/servertest"
)

// The subtests share one server, and Metrics checks what the preceding subtests recorded.
func TestRender_Requests(t *testing.T) {
	server := startParallelServer(t, "--devices", "software")
	t.Run("StartupExample", func(t *testing.T) { testStartupExample(t, server) })
	t.Run("SoftwareRendererIsReported", func(t *testing.T) { testSoftwareRendererIsReported(t, server) })
	t.Run("DataSource", func(t *testing.T) { testDataSource(t, server) })
	t.Run("SceneCache", func(t *testing.T) { testSceneCache(t, server) })
	t.Run("Multipart", func(t *testing.T) { testMultipartUploads(t, server) })
	t.Run("MultipartErrors", func(t *testing.T) { testMultipartErrors(t, server) })
	t.Run("ProblemDocuments", func(t *testing.T) { testProblemDocuments(t, server) })
	t.Run("StillDuringVideo", func(t *testing.T) { testStillDuringVideo(t, server) })
	t.Run("OriginAndHost", func(t *testing.T) { testOriginAndHost(t, server) })
	t.Run("Metrics", func(t *testing.T) { testMetrics(t, server) })
}

// testStartupExample runs the curl command that the server prints when it is ready.
func testStartupExample(t *testing.T, server *servertest.Server) {
	example := regexp.MustCompile(`curl .*`).FindString(server.Log())
	cmd := exec.Command("sh", "-c", example+" -fsS --noproxy '*' && pngcheck shapes.png")
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("1024x1024")) {
		t.Errorf("%s: %v: %s", example, err, output)
	}
}

func testSoftwareRendererIsReported(t *testing.T, server *servertest.Server) {
	readiness := servertest.Decode[api.Readiness](t, server.Get("/readyz").ExpectStatus(t, 200))
	if !readiness.Software || !strings.Contains(readiness.Renderer, "llvmpipe") {
		t.Errorf("readiness = %+v, expected the software renderer llvmpipe", readiness)
	}
	if !strings.Contains(server.Log(), "rendering in software") {
		t.Error("the log has no warning about software rendering")
	}
	server.Get("/metrics").ExpectStatus(t, 200, `software="true"`)
	if bytes.Contains(readProcFile(t, server.PID(), "maps"), []byte("libEGL_mesa")) {
		t.Error("the server process has loaded a driver")
	}
}

func testDataSource(t *testing.T, server *servertest.Server) {
	// curl sends this content type by default, and some editors write a byte order mark.
	response := server.Post("/render", "\ufeff"+buildQuadRequest(1),
		"Content-Type", "application/x-www-form-urlencoded", "X-Request-Id", "client-1")
	expectColor(t, response, 1)
	timingPattern := regexp.MustCompile(`^queue;dur=[\d.]+, fetch;.*draw;.*total;dur=[\d.]+$`)
	if actual := response.Header.Get("Server-Timing"); !timingPattern.MatchString(actual) {
		t.Errorf("Server-Timing = %q, expected a match of %v", actual, timingPattern)
	}
	servertest.WaitUntil(t, "the request is logged", func() bool {
		return strings.Contains(server.Log(), "id=client-1 method=POST route=/render status=200")
	})

	expectColor(t, server.Post("/render", buildModelRequest(buildPaddedQuad(2, 3<<20))), 2)
	server.Post("/render", buildRequest(`"data": "data:model/gltf+json;base64,e30="`)).
		ExpectStatus(t, 422, "scene.data", "base64")
}

func testSceneCache(t *testing.T, server *servertest.Server) {
	expectQuadRenders(t, server, 3)
	expected := server.Metric(cacheMissesMetric)
	expectQuadRenders(t, server, 3)
	if actual := server.Metric(cacheMissesMetric); actual != expected {
		t.Errorf("cache misses after a repeated request = %v, expected %v", actual, expected)
	}
}

func testProblemDocuments(t *testing.T, server *servertest.Server) {
	response := server.Post("/render", `{"scene": {"sample": "shapes"}, "unknown": 1}`).ExpectStatus(t, 422)
	if actual := response.Header.Get("Content-Type"); actual != "application/problem+json" {
		t.Errorf("Content-Type = %q, expected application/problem+json", actual)
	}
	problem := servertest.Decode[api.Problem](t, response)
	requestID := response.Header.Get("X-Request-Id")
	if problem.Status != 422 || !strings.HasPrefix(problem.Detail, "unknown:") || problem.RequestID != requestID {
		t.Errorf("problem = %+v, expected status 422, the field name and request ID %s", problem, requestID)
	}

	server.Post("/render", strings.Repeat("[", 8<<20)).ExpectStatus(t, 400, "nested")
	server.Post("/render", buildRequest(`"path": "a.glb"`)).ExpectStatus(t, 403, "--scene-root")
	server.Post("/render", buildRequest(shapesSource, fmt.Sprintf(`"webhook": %q`, server.URL))).
		ExpectStatus(t, 422, "POST /jobs")
	server.Post("/render", `{"scene": {"sample": "shapes"}, "output": {"width": 8193}}`).
		ExpectStatus(t, 413, "--max-output-side")
	server.Post("/render", buildRequest(shapesSource, `"views": [`+repeatWithIndex(3601, "{}")+`]`)).
		ExpectStatus(t, 413, "--max-frames")
	server.Get("/render").ExpectStatus(t, 405, "POST")
	server.Get("/unknown").ExpectStatus(t, 404)
}

func testStillDuringVideo(t *testing.T, server *servertest.Server) {
	disconnect := startLongVideos(t, server, 1)
	waitForRunningCount(t, server, 1)
	expectQuadRenders(t, server, 10)
	waitForRunningCount(t, server, 1)

	disconnect()
	waitForRunningCount(t, server, 0)
	waitForMetric(t, server, `glimpse_requests_total{code="499"`, 1)
}

func testMetrics(t *testing.T, server *servertest.Server) {
	response := server.Get("/metrics").ExpectStatus(t, 200,
		`glimpse_frame_duration_seconds_count{effect="none"}`,
		`glimpse_gpu_pass_duration_seconds_count`,
		`glimpse_stage_duration_seconds_bucket{stage="draw",le="0.0001"}`,
		`glimpse_gl_objects`,
		`route="other"`)
	promtool := exec.Command("promtool", "check", "metrics")
	promtool.Stdin = bytes.NewReader(response.Body)
	if output, err := promtool.CombinedOutput(); err != nil {
		t.Errorf("promtool: %v: %s", err, output)
	}

	waitForMetric(t, server, queueBytesMetric, 0)
	expectNoWorkerRestarts(t, server)
	server.Get("/openapi.yaml").ExpectStatus(t, 200, "openapi: 3.1.0")
	if _, err := os.Stat(server.DataDir); err == nil {
		t.Error("--data-dir exists, expected POST /render not to open the store")
	}
}
