package service

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/jobs"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

func submitJob(t *testing.T, service *Service, submission Submission) string {
	t.Helper()
	accepted, err := service.SubmitJob(t.Context(), tenant.Tenant{}, submission, "")
	requireNoError(t, err)
	return accepted.ID
}

func startServingJobs(t *testing.T, service *Service) {
	var server sync.WaitGroup
	server.Go(func() { service.ServeJobs(t.Context()) })
	t.Cleanup(server.Wait)
}

func waitUntilEnded(t *testing.T, service *Service, id string) jobs.Job {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	defer cancel()
	for {
		job, err := service.GetJob(ctx, tenant.Tenant{}, id)
		requireNoError(t, err)
		if job.Ended() {
			return job
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestServeJobs_RendersStoredInputs(t *testing.T) {
	const assetContent = `{}`
	service := newTestService(t)
	asset, err := service.PutAsset(t.Context(), tenant.Tenant{}, newAssetUpload(assetContent), testTimeout)
	requireNoError(t, err)

	// A long file name makes the payload too large to store inline.
	longNamePart := Part{Field: SceneField, FileName: strings.Repeat("a", 300<<10), Content: strings.NewReader("large")}
	jobIDsByContent := map[string]string{
		"upload":     submitJob(t, service, newSubmission(newPart("other", "other"), newPart(SceneField, "upload"))),
		"large":      submitJob(t, service, newSubmission(longNamePart)),
		assetContent: submitJob(t, service, newAssetSubmission(asset.ID)),
	}
	requireNoError(t, service.DeleteAsset(t.Context(), tenant.Tenant{}, asset.ID))

	startServingJobs(t, service)
	for expected, id := range jobIDsByContent {
		waitUntilEnded(t, service, id)
		file, err := service.OpenJobResult(t.Context(), tenant.Tenant{}, id)
		requireNoError(t, err)
		expectContent(t, file, expected)
	}
}

func TestServeJobs_RecordsHTTPStatusOfFailure(t *testing.T) {
	service := newTestService(t)
	id := submitJob(t, service, newSubmission(newPart(SceneField, invalidScene)))
	startServingJobs(t, service)

	job := waitUntilEnded(t, service, id)
	if job.Status != jobs.Failed || job.Attempts != 1 || job.Error.Status != http.StatusUnprocessableEntity {
		t.Errorf("job = %+v, expected one failed attempt with status 422", job)
	}
	_, err := service.OpenJobResult(t.Context(), tenant.Tenant{}, id)
	expectError(t, err, apperr.Conflict, "invalid scene")
	expectError(t, err, apperr.Conflict, "é: remedy")
}

func TestSubmitJob_IdempotencyKeyRequiresSameRequest(t *testing.T) {
	service := newTestService(t)
	submit := func(scene string) (jobs.Accepted, error) {
		return service.SubmitJob(t.Context(), tenant.Tenant{}, newSubmission(newPart(SceneField, scene)), "key")
	}
	first, err := submit("a")
	requireNoError(t, err)

	repeated, err := submit("a")
	if err != nil || repeated.ID != first.ID {
		t.Errorf("repeated submission = %s, %v, expected %s", repeated.ID, err, first.ID)
	}
	_, err = submit("b")
	expectError(t, err, apperr.InvalidInput, "Idempotency-Key")
}

func TestListJobs_PaginatesAndFilters(t *testing.T) {
	service := newTestService(t)
	queuedID := submitJob(t, service, newSubmission(newPart(SceneField, "a")))
	cancelledID := submitJob(t, service, newSubmission(newPart(SceneField, "b")))
	_, err := service.CancelOrDeleteJob(t.Context(), tenant.Tenant{}, cancelledID)
	requireNoError(t, err)

	expectPage := func(options jobs.ListOptions, expectedID string, hasNext bool) jobs.Page {
		page, err := service.ListJobs(t.Context(), tenant.Tenant{}, options)
		requireNoError(t, err)
		if len(page.Jobs) != 1 || page.Jobs[0].ID != expectedID || (page.Next != 0) != hasNext {
			t.Errorf("%+v: page = %+v, expected only job %s", options, page, expectedID)
		}
		return page
	}
	firstPage := expectPage(jobs.ListOptions{PageOptions: store.PageOptions{Limit: 1}}, queuedID, true)
	expectPage(jobs.ListOptions{PageOptions: store.PageOptions{Limit: 1, After: firstPage.Next}}, cancelledID, false)
	expectPage(jobs.ListOptions{PageOptions: store.PageOptions{Limit: 10}, Status: jobs.Cancelled}, cancelledID, false)
}
