// Package service implements the server's operations independently of their transport: renders, assets and jobs.
// It owns the memory that requests hold and hands GPU work to the worker pool.
package service

import (
	"context"
	"io"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/service/assets"
	"glimpse/service/dispatch"
	"glimpse/service/jobs"
	"glimpse/service/metrics"
	"glimpse/service/source"
	"glimpse/service/source/fetch"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// File is the content that an operation returns.
type File struct {
	ContentType string
	Size        int64 // -1 if the file is still being written
	Content     io.Reader
	// Version, if set, differs between any two files, and Content is an io.ReadSeeker.
	Version  string
	Warnings []string
}

// Config configures a Service.
type Config struct {
	Limits  limits.Limits
	Jobs    jobs.Config
	Tenants tenant.Registry
	// SceneRoot is the directory that path sources are relative to. If it is empty, they are rejected.
	SceneRoot string
	// FetchPolicy restricts the addresses that URLs in requests can reach.
	FetchPolicy fetch.Policy
	// HasSceneCache reports whether workers cache scenes, in which case inputs are hashed.
	HasSceneCache bool
	// CustomEffects lists the effects that the workers have in addition to the built-in ones.
	CustomEffects []request.CustomEffect
}

// Dependencies are the components that a Service uses and does not own.
type Dependencies struct {
	Pool    dispatch.Pool
	Storage *store.Store
	Budget  *memfile.Budget
	Metrics *metrics.Metrics
}

// Service is safe for concurrent use. An operation finds only the assets and jobs of its caller and of the default
// tenant.
type Service struct {
	parser     *request.Parser
	limits     limits.Limits
	tenants    tenant.Registry
	assets     *assets.Store
	resolver   *source.Resolver
	dispatcher *dispatch.Dispatcher
	jobs       *jobs.Manager
}

// New returns a service. It runs no jobs until ServeJobs is called.
func New(config Config, deps Dependencies) (*Service, error) {
	assetStore := assets.New(deps.Storage)
	fetcher := fetch.NewClient(config.FetchPolicy)
	resolver := source.NewResolver(source.Config{
		MaxUpload:   config.Limits.MaxUpload,
		SceneRoot:   config.SceneRoot,
		HashContent: config.HasSceneCache,
		Budget:      deps.Budget,
		Fetcher:     fetcher,
		Assets:      assetStore,
	})
	dispatcher := dispatch.New(deps.Pool, resolver, deps.Metrics)

	jobManager, err := jobs.NewManager(config.Jobs, jobs.Dependencies{
		Storage:    deps.Storage,
		Assets:     assetStore,
		Resolver:   resolver,
		Dispatcher: dispatcher,
		Fetcher:    fetcher,
		Metrics:    deps.Metrics,
		Tenants:    config.Tenants,
	})
	if err != nil {
		return nil, err
	}

	return &Service{
		parser:     request.NewParser(config.CustomEffects...),
		limits:     config.Limits,
		tenants:    config.Tenants,
		assets:     assetStore,
		resolver:   resolver,
		dispatcher: dispatcher,
		jobs:       jobManager,
	}, nil
}

// GetLimits returns the limits that apply to every request.
func (s *Service) GetLimits() limits.Limits { return s.limits }

// GetTenants returns the tenants and their keys.
func (s *Service) GetTenants() tenant.Registry { return s.tenants }

// ListWorkers returns the status of each worker.
func (s *Service) ListWorkers() []pool.Status { return s.dispatcher.ListWorkers() }

// withRenderTimeout fails a render with LimitExceeded, because a retry would take as long.
func withRenderTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, timeout, apperr.New(apperr.LimitExceeded,
		"the render took longer than %v (--render-timeout): reduce its size, or use POST /jobs", timeout))
}
