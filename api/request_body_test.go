package api

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const closingBoundary = "--b--\r\n"

func formatPart(field, fileName, content string) string {
	return fmt.Sprintf("--b\r\nContent-Disposition: form-data; name=%q; filename=%q\r\n\r\n%s\r\n",
		field, fileName, content)
}

func newMultipartRequest(path, body string) *http.Request {
	return newRequest("POST", path, body, "Content-Type", "multipart/form-data; boundary=b")
}

func expectParts(t *testing.T, request *http.Request, expected ...receivedPart) {
	t.Helper()
	fake := &fakeService{}
	expectStatus(t, serveRequest(Config{}, fake, request), 200)
	if !slices.Equal(fake.parts, expected) {
		t.Errorf("parts = %q, expected %q", fake.parts, expected)
	}
}

func TestOpenSubmission_ReadsFormContentTypeAsJSON(t *testing.T) {
	request := newRequest("POST", "/render", "{}", "Content-Type", "application/x-www-form-urlencoded")
	expectParts(t, request, receivedPart{field: "request", content: "{}"})
}

func TestOpenSubmission_KeepsDirectoriesOfFileNames(t *testing.T) {
	body := formatPart("scene", "", "1") +
		formatPart("file", `textures\a.png`, "2") +
		formatPart("textures/b.png", "b.png", "3") +
		closingBoundary
	expectParts(t, newMultipartRequest("/render", body),
		receivedPart{field: "scene", fileName: "scene", content: "1"},
		receivedPart{field: "file", fileName: "textures/a.png", content: "2"},
		receivedPart{field: "textures/b.png", fileName: "textures/b.png", content: "3"})
}

func TestRequestBody_RejectsInvalidInput(t *testing.T) {
	oversizedBody := formatPart("scene", "a", strings.Repeat(" ", fakeMaxUpload)) + closingBoundary
	chunked := newMultipartRequest("/render", oversizedBody)
	chunked.ContentLength = -1

	newFailingRequest := func(err error) *http.Request {
		request := newRequest("POST", "/assets", "a")
		request.Body = io.NopCloser(iotest.ErrReader(err))
		return request
	}

	for _, test := range []struct {
		request  *http.Request
		status   int
		fragment string
	}{
		{request: chunked, status: 413, fragment: "--max-upload"},
		{request: newFailingRequest(os.ErrDeadlineExceeded), status: 408, fragment: "--stall-timeout"},
		{request: newFailingRequest(io.ErrUnexpectedEOF), status: 400, fragment: "truncated"},
		{request: newRequest("POST", "/render", "", "Content-Encoding", "gzip"), status: 415, fragment: "gzip"},
		{request: newMultipartRequest("/assets", closingBoundary), status: 400, fragment: "--data-binary"},
		{request: newMultipartRequest("/render", ""), status: 400, fragment: "multipart"},
		{request: newMultipartRequest("/render", formatPart("scene", "a", "1")), status: 400, fragment: "multipart"},
		{request: newMultipartRequest("/render", formatPart("width", "", "1")), status: 422, fragment: "not a file"},
	} {
		expectProblem(t, serveRequest(Config{}, &fakeService{}, test.request), test.status, test.fragment)
	}
}

func TestOpenBody_RejectsOversizedContentLengthBeforeCallingService(t *testing.T) {
	for _, path := range []string{"/render", "/assets", "/jobs"} {
		fake := &fakeService{}
		response := serveRequest(Config{}, fake, newRequest("POST", path, strings.Repeat(" ", fakeMaxUpload+1)))
		expectProblem(t, response, 413, "--max-upload")
		if len(fake.calls) > 0 {
			t.Errorf("%s called the service", path)
		}
	}
}
