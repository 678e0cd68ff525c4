package servertest

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

// Response is a complete HTTP response. After a transport error, Status is 0 and Body is the error message.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}, Timeout: waitTimeout}

// Do sends a request. It may be called from any goroutine. headers alternates names and values.
func (s *Server) Do(ctx context.Context, method, path string, body io.Reader, headers ...string) Response {
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, body)
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	if s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")

	response, err := httpClient.Do(request)
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	complete := Response{Status: response.StatusCode, Header: response.Header, Body: content}
	if s.OnResponse != nil {
		s.OnResponse(request, complete)
	}
	return complete
}

// Get sends a GET.
func (s *Server) Get(path string, headers ...string) Response {
	return s.Do(s.tb.Context(), http.MethodGet, path, nil, headers...)
}

// Post sends a POST.
func (s *Server) Post(path, body string, headers ...string) Response {
	return s.Do(s.tb.Context(), http.MethodPost, path, strings.NewReader(body), headers...)
}

// Delete sends a DELETE.
func (s *Server) Delete(path string) Response {
	return s.Do(s.tb.Context(), http.MethodDelete, path, nil)
}

// Part is one part of a multipart body. It is a file if Name is set.
type Part struct {
	Field, Name string
	Data        []byte
}

// Upload sends a multipart POST.
func (s *Server) Upload(path string, parts ...Part) Response {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, part := range parts {
		var partWriter io.Writer // Writes to a bytes.Buffer cannot fail.
		if part.Name == "" {
			partWriter, _ = form.CreateFormField(part.Field)
		} else {
			partWriter, _ = form.CreateFormFile(part.Field, part.Name)
		}
		_, _ = partWriter.Write(part.Data)
	}
	form.Close()
	return s.Do(s.tb.Context(), http.MethodPost, path, &body, "Content-Type", form.FormDataContentType())
}

// Metric returns the sum of the series in /metrics whose name and labels start with prefix.
func (s *Server) Metric(prefix string) (sum float64) {
	s.tb.Helper()
	for line := range strings.Lines(string(s.Get("/metrics").ExpectStatus(s.tb, http.StatusOK).Body)) {
		if strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			sum += value
		}
	}
	return sum
}

// ExpectStatus stops the test unless the response has the status and its body contains every substring.
func (r Response) ExpectStatus(tb testing.TB, status int, substrings ...string) Response {
	tb.Helper()
	if r.Status != status {
		tb.Fatalf("status = %d, expected %d: %.500q", r.Status, status, r.Body)
	}
	for _, substring := range substrings {
		if !bytes.Contains(r.Body, []byte(substring)) {
			tb.Fatalf("body does not contain %q: %.500s", substring, r.Body)
		}
	}
	return r
}

// Decode parses the response body as JSON. Names match case-insensitively, so T needs no tags.
func Decode[T any](tb testing.TB, r Response) (value T) {
	tb.Helper()
	if err := json.Unmarshal(r.Body, &value, json.MatchCaseInsensitiveNames(true)); err != nil {
		tb.Fatalf("%v: %.500q", err, r.Body)
	}
	return value
}
