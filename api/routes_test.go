package api

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/jobs"
	"glimpse/service/store"
	"glimpse/worker/pool"
)

func TestRoutes_CallService(t *testing.T) {
	firstPage := store.PageOptions{Limit: 100}
	for _, test := range []struct {
		request  string
		method   string
		argument any
		status   int
		location string
	}{
		{request: "POST /render", method: "Render", argument: time.Minute, status: 200},
		{request: "POST /assets?entry=a", method: "PutAsset", argument: "a", status: 200, location: "/assets/1234"},
		{request: "POST /inspect?entry=a", method: "InspectFile", argument: "a", status: 200},
		{request: "GET /assets", method: "ListAssets", argument: firstPage, status: 200},
		{request: "GET /assets/a", method: "OpenAssetDescription", argument: "a", status: 200},
		{request: "DELETE /assets/a", method: "DeleteAsset", argument: "a", status: 204},
		{request: "POST /jobs", method: "SubmitJob", argument: "key", status: 202, location: "/jobs/1234"},
		{request: "GET /jobs", method: "ListJobs", argument: jobs.ListOptions{PageOptions: firstPage}, status: 200},
		{
			request:  "GET /jobs?after=7&limit=2&status=failed",
			method:   "ListJobs",
			argument: jobs.ListOptions{PageOptions: store.PageOptions{After: 7, Limit: 2}, Status: jobs.Failed},
			status:   200,
		},
		{request: "GET /jobs/a", method: "GetJob", argument: "a", status: 200},
		{request: "GET /jobs/a/result", method: "OpenJobResult", argument: "a", status: 200},
		{request: "DELETE /jobs/a", method: "CancelOrDeleteJob", argument: "a", status: 200},
	} {
		t.Run(test.request, func(t *testing.T) {
			method, path, _ := strings.Cut(test.request, " ")
			config := Config{RenderTimeout: time.Minute}
			fake := &fakeService{}
			response := serveRequest(config, fake, newRequest(method, path, "", idempotencyKeyHeader, "key"))
			expectStatus(t, response, test.status)
			expectHeader(t, response, "Location", test.location)
			expected := []serviceCall{{method: test.method, caller: fake.tenants.GetDefault(), argument: test.argument}}
			if !slices.Equal(fake.calls, expected) {
				t.Errorf("calls = %+v, expected %+v", fake.calls, expected)
			}

			failing := &fakeService{err: apperr.New(apperr.NotFound, "missing")}
			expectProblem(t, serveRequest(config, failing, newRequest(method, path, "")), 404, "missing")
		})
	}
}

func TestRoutes_RejectUnknownPathAndMethod(t *testing.T) {
	expectProblem(t, serveRequest(Config{}, &fakeService{}, newRequest("GET", "/unknown", "")), 404, "/openapi.yaml")
	expectProblem(t, serveRequest(Config{}, &fakeService{}, newRequest("GET", "/render", "")), 405, "POST")
}

func TestRender_WritesFileAndReleasesIt(t *testing.T) {
	fake := &fakeService{warnings: []string{"É\r\nX: y😀"}}
	response := serveRequest(Config{}, fake, newRequest("POST", "/render", "{}"))

	expectHeader(t, response, "Content-Type", "image/png")
	expectHeader(t, response, "Content-Length", strconv.Itoa(len(fakeContent)))
	expectHeader(t, response, warningHeader, `\u00c9\u000d\u000aX: y\ud83d\ude00`)
	if timing := response.Header().Get(serverTimingHeader); !strings.HasPrefix(timing, "draw;dur=1.5, total;dur=") {
		t.Errorf("Server-Timing = %q, expected draw and total", timing)
	}
	if response.Body.String() != fakeContent || fake.releaseCount != 1 {
		t.Errorf("body = %q after %d releases, expected %q after 1", response.Body, fake.releaseCount, fakeContent)
	}
}

func TestGetJobResult_HeadOmitsBody(t *testing.T) {
	response := serveRequest(Config{}, &fakeService{}, newRequest("HEAD", "/jobs/a/result", ""))
	expectHeader(t, response, "Content-Length", strconv.Itoa(len(fakeContent)))
	if response.Body.Len() != 0 {
		t.Errorf("body = %q, expected none", response.Body)
	}
}

func TestSetWarningHeaders_TruncatesAndCountsRest(t *testing.T) {
	header := http.Header{}
	setWarningHeaders(header, slices.Repeat([]string{strings.Repeat("a", 1000)}, 10))

	expected := append(slices.Repeat([]string{strings.Repeat("a", 300)}, 7), "and 3 more: see the report")
	if actual := header.Values(warningHeader); !slices.Equal(actual, expected) {
		t.Errorf("headers = %q, expected %q", actual, expected)
	}
}

func TestListJobs_RejectsInvalidParameters(t *testing.T) {
	for _, query := range []string{"after=-1", "limit=0", "limit=1001", "limit=a", "status=unknown"} {
		parameter, _, _ := strings.Cut(query, "=")
		response := serveRequest(Config{}, &fakeService{}, newRequest("GET", "/jobs?"+query, ""))
		expectProblem(t, response, 422, parameter+":")
	}
}

func TestGetReadiness_RequiresOneReadyWorker(t *testing.T) {
	fake := &fakeService{workers: []pool.Status{{Renderer: "starting", Software: true}}}
	expectStatus(t, serveRequest(Config{}, fake, newRequest("GET", "/readyz", "")), 503)

	fake.workers = append(fake.workers, pool.Status{Ready: true, Renderer: "first"}, pool.Status{Ready: true})
	response := serveRequest(Config{}, fake, newRequest("GET", "/readyz", ""))
	expectStatus(t, response, 200)
	actual := decodeResponse[Readiness](t, response)
	if !actual.Ready || !actual.Software || actual.Renderer != "first" {
		t.Errorf("readiness = %+v, expected ready, software and the first ready renderer", actual)
	}
}

func TestInstrumentRequest_EchoesOnlyValidRequestID(t *testing.T) {
	for id, isValid := range map[string]bool{"trace-1.a:b": true, "a b": false, strings.Repeat("a", 65): false} {
		response := serveRequest(Config{}, &fakeService{}, newRequest("GET", "/healthz", "", requestIDHeader, id))
		actual := response.Header().Get(requestIDHeader)
		if actual == "" || (actual == id) != isValid {
			t.Errorf("request ID %q became %q", id, actual)
		}
	}
}
