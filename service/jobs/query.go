package jobs

import (
	"context"
	"errors"
	"io"
	"regexp"

	"glimpse/internal/apperr"
	"glimpse/service/store"
)

// MaxPageSize is the maximum number of jobs that one call to List examines.
const MaxPageSize = 1000

var idPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)

// Get returns the job with the given ID.
func (m *Manager) Get(ctx context.Context, tenantID, id string) (Job, error) {
	state, err := m.getStateByID(ctx, tenantID, id)
	return state.Job, err
}

// StoredResult is a job's output file.
type StoredResult struct {
	Result
	Content io.ReadSeeker
	// Version differs between any two stored files.
	Version string
}

// OpenResult returns a job's output file.
func (m *Manager) OpenResult(ctx context.Context, tenantID, id string) (StoredResult, error) {
	state, err := m.getStateByID(ctx, tenantID, id)
	switch {
	case err != nil:
		return StoredResult{}, err
	case state.Result == nil && state.Status == Failed:
		return StoredResult{}, apperr.New(apperr.Conflict, "the job failed: %s", state.Error.Detail)
	case state.Result == nil:
		return StoredResult{}, apperr.New(apperr.Conflict, "the job is %s, so it has no result", state.Status)
	case state.Result.Uploaded:
		return StoredResult{}, apperr.New(apperr.NotFound, "the result was sent to output.upload_url and is not stored")
	}
	return StoredResult{
		Result:  *state.Result,
		Content: m.blobs.Open(ctx, state.ResultBlob),
		Version: hashToID(state.ResultBlob.Name),
	}, nil
}

// ListOptions selects a page of jobs.
type ListOptions struct {
	store.PageOptions
	Status string // empty matches every status
}

// List returns a page of a tenant's jobs, oldest first.
func (m *Manager) List(ctx context.Context, tenantID string, options ListOptions) (Page, error) {
	page := Page{Jobs: []Job{}}
	examinedCount := 0
	for spec, err := range m.specs.ScanVisible(ctx, tenantID, options.After) {
		if err != nil {
			return Page{}, err
		}
		if len(page.Jobs) == options.Limit || examinedCount == MaxPageSize {
			page.Next = spec.Revision - 1
			break
		}
		examinedCount++

		state, err := m.getState(ctx, spec)
		if err != nil {
			return Page{}, err
		}
		if options.Status == "" || state.Status == options.Status {
			page.Jobs = append(page.Jobs, state.Job)
		}
	}
	return page, nil
}

func (m *Manager) getStateByID(ctx context.Context, tenantID, id string) (jobState, error) {
	spec, err := m.getSpec(ctx, tenantID, id)
	if err != nil {
		return jobState{}, err
	}
	return m.getState(ctx, spec)
}

// getSpec looks up an ID that a client supplied.
func (m *Manager) getSpec(ctx context.Context, tenantID, id string) (specRecord, error) {
	if !idPattern.MatchString(id) {
		return specRecord{}, m.newNotFoundError(id)
	}

	spec, err := m.specs.GetVisible(ctx, store.Key{TenantID: tenantID, ID: id})
	if errors.Is(err, store.ErrNotFound) {
		return specRecord{}, m.newNotFoundError(id)
	}
	return spec, err
}

func (m *Manager) newNotFoundError(id string) error {
	return apperr.New(apperr.NotFound,
		"there is no job %.64q: jobs are kept until they are deleted, or for %v after they end (--result-ttl)",
		id, m.config.ResultTTL)
}
