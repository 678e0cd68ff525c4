package api

import (
	"context"
	"encoding/json/v2"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"glimpse/internal/limits"
	"glimpse/request"
	"glimpse/service"
	"glimpse/service/assets"
	"glimpse/service/jobs"
	"glimpse/service/metrics"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
	"glimpse/worker/protocol"
)

const (
	fakeContent   = "file content"
	fakeID        = "1234"
	fakeMaxUpload = 1000
)

type fakeReport struct{}

var testBuild = Build{Version: "test", ResponseTypes: request.ResponseTypes{Report: reflect.TypeFor[fakeReport]()}}

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// serviceCall records one call to a fakeService.
type serviceCall struct {
	method   string
	caller   tenant.Tenant
	argument any // the ID, idempotency key, zip entry, timeout or list options
}

type receivedPart struct{ field, fileName, content string }

// fakeService records its calls and returns fixed results.
type fakeService struct {
	err      error // returned by every operation
	warnings []string
	workers  []pool.Status
	tenants  tenant.Registry

	calls        []serviceCall
	parts        []receivedPart
	releaseCount int
}

func (f *fakeService) recordCall(method string, caller tenant.Tenant, argument any) error {
	f.calls = append(f.calls, serviceCall{method: method, caller: caller, argument: argument})
	return f.err
}

func (f *fakeService) readPart(part service.Part) error {
	content, err := io.ReadAll(part.Content)
	f.parts = append(f.parts, receivedPart{field: part.Field, fileName: part.FileName, content: string(content)})
	return err
}

func (f *fakeService) readSubmission(submission service.Submission) error {
	for part, err := range submission.Parts {
		if err != nil {
			return err
		}
		if err := f.readPart(part); err != nil {
			return err
		}
	}
	return nil
}

func (f *fakeService) newFile() service.File {
	return service.File{
		ContentType: "image/png",
		Size:        int64(len(fakeContent)),
		Content:     strings.NewReader(fakeContent),
		Warnings:    f.warnings,
	}
}

func (f *fakeService) Render(
	_ context.Context, caller tenant.Tenant, submission service.Submission, timeout time.Duration,
) (*service.Rendering, error) {
	if err := f.recordCall("Render", caller, timeout); err != nil {
		return nil, err
	}
	return &service.Rendering{
		File:    f.newFile(),
		Stages:  []protocol.Timing{{Name: "draw", Duration: 1500 * time.Microsecond}},
		Release: func() { f.releaseCount++ },
	}, f.readSubmission(submission)
}

func (f *fakeService) PutAsset(
	_ context.Context, caller tenant.Tenant, upload service.AssetUpload, _ time.Duration,
) (service.DescribedFile, error) {
	if err := f.recordCall("PutAsset", caller, upload.ZipEntry); err != nil {
		return service.DescribedFile{}, err
	}
	file := service.DescribedFile{ID: fakeID, Description: []byte("{}")}
	return file, f.readPart(service.Part{Content: upload.Content})
}

func (f *fakeService) OpenAssetDescription(_ context.Context, p tenant.Tenant, id string) (service.File, error) {
	return f.newFile(), f.recordCall("OpenAssetDescription", p, id)
}

func (f *fakeService) DeleteAsset(_ context.Context, p tenant.Tenant, id string) error {
	return f.recordCall("DeleteAsset", p, id)
}

func (f *fakeService) SubmitJob(
	_ context.Context, p tenant.Tenant, _ service.Submission, idempotencyKey string,
) (jobs.Accepted, error) {
	return jobs.Accepted{Job: jobs.Job{ID: fakeID}}, f.recordCall("SubmitJob", p, idempotencyKey)
}

func (f *fakeService) GetJob(_ context.Context, p tenant.Tenant, id string) (jobs.Job, error) {
	return jobs.Job{ID: id}, f.recordCall("GetJob", p, id)
}

func (f *fakeService) ListJobs(_ context.Context, p tenant.Tenant, options jobs.ListOptions) (jobs.Page, error) {
	return jobs.Page{}, f.recordCall("ListJobs", p, options)
}

func (f *fakeService) CancelOrDeleteJob(_ context.Context, p tenant.Tenant, id string) (*jobs.Job, error) {
	return &jobs.Job{ID: id}, f.recordCall("CancelOrDeleteJob", p, id)
}

func (f *fakeService) InspectFile(
	_ context.Context, p tenant.Tenant, upload service.AssetUpload, _ time.Duration,
) (service.DescribedFile, error) {
	return service.DescribedFile{Description: []byte("{}")}, f.recordCall("InspectFile", p, upload.ZipEntry)
}

func (f *fakeService) ListAssets(
	_ context.Context, p tenant.Tenant, options store.PageOptions,
) (assets.AssetPage, error) {
	return assets.AssetPage{}, f.recordCall("ListAssets", p, options)
}

func (f *fakeService) CheckAsset(_ context.Context, p tenant.Tenant, id string) error {
	return f.recordCall("CheckAsset", p, id)
}

func (f *fakeService) GetTenants() tenant.Registry { return f.tenants }

func (f *fakeService) OpenJobResult(_ context.Context, p tenant.Tenant, id string) (service.File, error) {
	return f.newFile(), f.recordCall("OpenJobResult", p, id)
}

func (*fakeService) GetLimits() limits.Limits {
	return limits.Limits{MaxUpload: fakeMaxUpload}
}

func (f *fakeService) ListWorkers() []pool.Status { return f.workers }

// newRequest returns a request to localhost. headers alternates between names and values.
func newRequest(method, path, body string, headers ...string) *http.Request {
	request := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

func serveRequest(config Config, fake *fakeService, request *http.Request) *httptest.ResponseRecorder {
	fake.tenants, _ = tenant.NewRegistry(config.APIKeys, "") // only a file can be invalid
	response := httptest.NewRecorder()
	handler, err := NewHandler(config, fake, metrics.New("test"), testBuild)
	if err != nil {
		panic(err)
	}
	handler.ServeHTTP(response, request)
	return response
}

func expectStatus(t *testing.T, response *httptest.ResponseRecorder, expected int) {
	t.Helper()
	if response.Code != expected {
		t.Fatalf("status = %d, expected %d: %s", response.Code, expected, response.Body)
	}
}

func expectHeader(t *testing.T, response *httptest.ResponseRecorder, name, expected string) {
	t.Helper()
	if actual := response.Header().Get(name); actual != expected {
		t.Errorf("%s = %q, expected %q", name, actual, expected)
	}
}

func decodeResponse[T any](t *testing.T, response *httptest.ResponseRecorder) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(response.Body.Bytes(), &value); err != nil {
		t.Fatalf("decoding %q: %v", response.Body, err)
	}
	return value
}

// expectProblem checks that response is a problem document whose detail contains fragment.
func expectProblem(t *testing.T, response *httptest.ResponseRecorder, status int, fragment string) {
	t.Helper()
	expectStatus(t, response, status)
	expectHeader(t, response, "Content-Type", problemMediaType)
	problem := decodeResponse[Problem](t, response)
	expectHeader(t, response, requestIDHeader, problem.RequestID)
	if problem.Status != status || !strings.Contains(problem.Detail, fragment) {
		t.Errorf("problem = %+v, expected status %d and a detail that contains %q", problem, status, fragment)
	}
}
