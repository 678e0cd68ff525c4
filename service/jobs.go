package service

import (
	"context"

	"glimpse/service/jobs"
	"glimpse/service/metrics"
	"glimpse/service/tenant"
)

// SubmitJob reads a submission and queues it. If a job with the same non-empty idempotencyKey exists, it returns
// that job instead.
func (s *Service) SubmitJob(
	ctx context.Context, caller tenant.Tenant, submission Submission, idempotencyKey string,
) (jobs.Accepted, error) {
	resolver := s.resolver.ForTenant(caller)
	upload := resolver.NewUpload()
	defer upload.Close()
	parsed, err := s.readSubmission(submission, upload, resolver.Budget())
	if err != nil {
		return jobs.Accepted{}, err
	}
	return s.jobs.Submit(ctx, caller, parsed, upload, idempotencyKey)
}

// GetJob returns the job with the given ID.
func (s *Service) GetJob(ctx context.Context, caller tenant.Tenant, id string) (jobs.Job, error) {
	return s.jobs.Get(ctx, caller.ID, id)
}

// ListJobs returns a page of jobs, oldest first.
func (s *Service) ListJobs(ctx context.Context, caller tenant.Tenant, options jobs.ListOptions) (jobs.Page, error) {
	return s.jobs.List(ctx, caller.ID, options)
}

// CancelOrDeleteJob cancels a job that has not ended and returns it. It deletes a job that has ended and returns nil.
func (s *Service) CancelOrDeleteJob(ctx context.Context, caller tenant.Tenant, id string) (*jobs.Job, error) {
	return s.jobs.CancelOrDelete(ctx, caller.ID, id)
}

// OpenJobResult returns a job's output file. Its content is readable until ctx is cancelled.
func (s *Service) OpenJobResult(ctx context.Context, caller tenant.Tenant, id string) (File, error) {
	result, err := s.jobs.OpenResult(ctx, caller.ID, id)
	if err != nil {
		return File{}, err
	}
	return File{
		ContentType: result.ContentType,
		Size:        result.Bytes,
		Content:     result.Content,
		Version:     result.Version,
		Warnings:    result.Warnings,
	}, nil
}

// ServeJobs runs queued jobs until ctx is cancelled, and then requeues those that are running.
func (s *Service) ServeJobs(ctx context.Context) { s.jobs.Serve(ctx) }

// GetStorageStats returns the statistics of the job queue and of stored data.
func (s *Service) GetStorageStats(ctx context.Context) (metrics.StorageStats, error) {
	return s.jobs.GetStorageStats(ctx)
}
