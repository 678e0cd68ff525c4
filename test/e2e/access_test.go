package e2e

import (
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// testOriginAndHost checks the protection against cross-origin requests and DNS rebinding of a server without API keys.
func testOriginAndHost(t *testing.T, server *servertest.Server) {
	render := func(headers ...string) servertest.Response {
		return server.Post("/render", buildQuadRequest(1), headers...)
	}
	render("Origin", "https://other.example").ExpectStatus(t, 403, "another origin")
	render("Sec-Fetch-Site", "same-site").ExpectStatus(t, 403, "another origin")
	render("Host", "other.example", "Origin", "http://other.example").ExpectStatus(t, 403, "--host-names")
	server.Get("/jobs", "Host", "other.example").ExpectStatus(t, 403, "--host-names")

	render("Origin", server.URL).ExpectStatus(t, 200)
	render("Host", "LocalHost:8080").ExpectStatus(t, 200)
	server.Get("/healthz", "Host", "other.example").ExpectStatus(t, 200)
}

func TestServer_APIKeysAndRenderTimeout(t *testing.T) {
	server := startParallelServer(t, "--api-keys", "first, second", "--render-timeout", "300ms", "--log-level", "debug")
	protectedRoutes := []string{
		"POST /render", "POST /assets", "GET /assets/a", "DELETE /assets/a",
		"POST /jobs", "GET /jobs", "GET /jobs/a", "GET /jobs/a/result", "DELETE /jobs/a",
	}
	for _, route := range protectedRoutes {
		method, path, _ := strings.Cut(route, " ")
		server.Do(t.Context(), method, path, nil).ExpectStatus(t, 401, "Bearer")
		server.Do(t.Context(), method, path, nil, "Authorization", "Bearer firs").ExpectStatus(t, 401)
	}
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "/openapi.yaml"} {
		server.Get(path).ExpectStatus(t, 200)
	}

	// With a valid key, any Host and Origin are accepted.
	server.Key = "second"
	response := server.Post("/render", longVideoRequest, "Host", "any.example", "Origin", "https://other.example").
		ExpectStatus(t, 413, "--render-timeout")
	waitForRunningCount(t, server, 0)
	if response.Header.Get("Retry-After") != "" {
		t.Error("the response has Retry-After, but a retry would time out too")
	}
	if strings.Contains(server.Log(), server.Key) {
		t.Error("the log contains the API key")
	}
}
