package service

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/service/jobs"
	"glimpse/service/metrics"
	"glimpse/service/store"
	"glimpse/worker/pool"
	"glimpse/worker/protocol"
)

const (
	testTimeout     = time.Minute
	testBudgetBytes = 1 << 20
	// invalidScene is the content that fakePool rejects, with a message that is larger than a NATS message.
	invalidScene = "invalid"
)

// fakePool returns the content of the scene's main file as the output, both to render it and to describe it.
type fakePool struct{}

func (fakePool) Workers() []pool.Status { return []pool.Status{{Ready: true}} }

func (fakePool) Do(ctx context.Context, work pool.Work) (*pool.Result, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	files, err := work.Inputs[request.SceneFieldPath].Open(ctx)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(files.Buffer.Reader(files.Entries[0]))
	if err != nil {
		return nil, err
	}
	if string(content) == invalidScene {
		return nil, apperr.Invalid("invalid scene %s: remedy", strings.Repeat("é", 1<<20))
	}

	file, err := memfile.Create()
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(content); err != nil {
		return nil, err
	}
	result := pool.NewResult(protocol.Outcome{}, file)
	result.Size = int64(len(content))
	return result, nil
}

// newTestService returns a service with a fakePool and an embedded store. It checks that the test leaves nothing
// reserved in the budget.
func newTestService(t *testing.T) *Service {
	storage := store.New(store.Config{DataDir: t.TempDir(), StorageBytes: 1 << 30})
	t.Cleanup(storage.Close)
	budget := &memfile.Budget{Limit: testBudgetBytes}
	t.Cleanup(func() {
		if budget.Used() != 0 {
			t.Errorf("%d bytes are still reserved", budget.Used())
		}
	})

	testLimits := limits.Default()
	testLimits.MaxUpload = testBudgetBytes
	testLimits.MaxFrames = 2
	config := Config{
		Limits: testLimits,
		Jobs:   jobs.Config{JobTimeout: testTimeout, JobLease: testTimeout, JobsPerWorker: 1, ResultTTL: time.Hour},
	}
	deps := Dependencies{Pool: fakePool{}, Storage: storage, Budget: budget, Metrics: metrics.New("test")}
	service, err := New(config, deps)
	requireNoError(t, err)
	return service
}

func newPart(field, content string) Part {
	return Part{Field: field, FileName: field, Content: strings.NewReader(content)}
}

func newSubmission(parts ...Part) Submission {
	iterateParts := func(yield func(Part, error) bool) {
		for _, part := range parts {
			if !yield(part, nil) {
				return
			}
		}
	}
	return Submission{Size: -1, Parts: iterateParts}
}

func newAssetUpload(content string) AssetUpload {
	return AssetUpload{Size: int64(len(content)), Content: strings.NewReader(content)}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, kind apperr.Kind, fragment string) {
	t.Helper()
	if apperr.KindOf(err) != kind || !strings.Contains(err.Error(), fragment) {
		t.Errorf("error = %v, expected kind %v and a message that contains %q", err, kind, fragment)
	}
}

func expectContent(t *testing.T, file File, expected string) {
	t.Helper()
	actual, err := io.ReadAll(file.Content)
	requireNoError(t, err)
	if string(actual) != expected || file.Size != int64(len(expected)) {
		t.Errorf("content = %.100q with size %d, expected %.100q", actual, file.Size, expected)
	}
}
