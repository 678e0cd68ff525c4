// Package jobs queues renders in the store and runs them on any node that has a free slot.
//
// A job is accepted by a single write. Every later change is a compare-and-swap, and none follows a final
// status, so a job ends exactly once however many times it is started.
package jobs

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"glimpse/service/assets"
	"glimpse/service/dispatch"
	"glimpse/service/metrics"
	"glimpse/service/source"
	"glimpse/service/source/fetch"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

const (
	blobKind          = "job"
	connectRetryDelay = time.Second
)

// Config holds the server flags for jobs.
type Config struct {
	JobTimeout    time.Duration `default:"30m" help:"Timeout for one attempt at a job."`
	JobLease      time.Duration `default:"10s" help:"Time after which the jobs of a crashed node are given to another node."`
	JobsPerWorker int           `default:"4" help:"Maximum number of concurrent jobs per worker. With 0, this node runs no jobs."`
	ResultTTL     time.Duration `name:"result-ttl" default:"72h" help:"Retention time of a job and its result after the job ends."`
	WebhookSecret string        `help:"Key that signs webhooks: whsec_ followed by base64. Default: a new key for each job, returned in its 202 response."`
}

// Dependencies are the components that a Manager uses.
type Dependencies struct {
	Storage    *store.Store
	Assets     *assets.Store
	Resolver   *source.Resolver
	Dispatcher *dispatch.Dispatcher
	Fetcher    *fetch.Client
	Metrics    *metrics.Metrics
	Tenants    tenant.Registry
}

// Manager submits, queries and runs the jobs in a store, which several nodes can share.
type Manager struct {
	config Config
	deps   Dependencies

	specs    *store.Table[jobSpec]
	states   *store.Table[jobState]
	webhooks *store.Table[webhookDelivery]
	blobs    *store.Blobs

	jobQueue     *store.Queue[jobSpec]
	webhookQueue *store.Queue[webhookDelivery]
}

// NewManager returns a manager. It runs no jobs until Serve is called.
func NewManager(config Config, deps Dependencies) (*Manager, error) {
	if config.WebhookSecret != "" {
		if _, err := decodeSigningKey(config.WebhookSecret); err != nil {
			return nil, err
		}
	}

	specs := store.NewBoundedTable[jobSpec](deps.Storage, "jobs")
	webhooks := store.NewTable[webhookDelivery](deps.Storage, "notices")
	return &Manager{
		config:       config,
		deps:         deps,
		specs:        specs,
		states:       store.NewTable[jobState](deps.Storage, "states"),
		webhooks:     webhooks,
		blobs:        deps.Storage.Blobs(),
		jobQueue:     store.NewQueue(specs, "*", deps.Tenants.List(), config.JobLease),
		webhookQueue: store.NewQueue(webhooks, "*.*", deps.Tenants.List(), config.JobLease),
	}, nil
}

// Serve runs jobs, delivers webhooks and deletes expired jobs until ctx is cancelled. It then requeues the jobs
// that are running.
func (m *Manager) Serve(ctx context.Context) {
	if !m.waitForStorage(ctx) {
		return
	}

	if err := m.deps.Storage.OpenStreams(ctx); err != nil && ctx.Err() == nil {
		slog.Warn("could not open every stream: each is opened again on first use", "error", err)
	}

	slotCount := len(m.deps.Dispatcher.ListWorkers()) * m.config.JobsPerWorker
	jobConcurrency := store.Concurrency{
		SlotCount: slotCount,
		GetTenantSlotCount: func(owner tenant.Tenant) int {
			return min(owner.LimitSlots(slotCount), cmp.Or(owner.MaxRunningJobs, slotCount))
		},
	}
	webhookConcurrency := store.Concurrency{
		SlotCount:          maxConcurrentWebhooks * len(m.deps.Tenants.List()),
		GetTenantSlotCount: func(tenant.Tenant) int { return maxConcurrentWebhooks },
	}

	var loops sync.WaitGroup
	loops.Go(func() { m.jobQueue.Serve(ctx, jobConcurrency, m.handleJob) })
	loops.Go(func() { m.webhookQueue.Serve(ctx, webhookConcurrency, m.handleWebhook) })
	loops.Go(func() { m.runCleanup(ctx) })
	loops.Wait()
}

// waitForStorage blocks until the store is connected, which for an unused store is at the first request that
// needs it. It returns false if ctx is cancelled first.
func (m *Manager) waitForStorage(ctx context.Context) bool {
	// During a restart, the previous server can hold the lock on the data directory while it drains.
	err := m.deps.Storage.ConnectIfInUse()
	if err != nil {
		slog.Error("jobs and assets are temporarily unavailable", "error", err)
	}
	for err != nil && sleep(ctx, connectRetryDelay) {
		err = m.deps.Storage.ConnectIfInUse()
	}

	select {
	case <-m.deps.Storage.Connected():
		return true
	case <-ctx.Done():
		return false
	}
}

// GetStorageStats returns the store's statistics. It does not start an embedded store that was never used.
func (m *Manager) GetStorageStats(ctx context.Context) (metrics.StorageStats, error) {
	select {
	case <-m.deps.Storage.Connected():
	default:
		return metrics.StorageStats{}, m.deps.Storage.ConnectIfInUse()
	}

	queueStats, err := m.jobQueue.GetStats(ctx)
	if err != nil {
		return metrics.StorageStats{}, err
	}
	blobBytes, err := m.blobs.GetTotalSize(ctx)
	stats := metrics.StorageStats{JobQueues: queueStats, BlobBytes: blobBytes, BlobBytesByTenant: map[string]int64{}}
	if err != nil {
		return stats, err
	}

	// A very large store can take longer to measure than a scrape allows, which does not make it unavailable.
	if sizeByID, err := m.blobs.GetSizeByTenant(ctx); err == nil {
		for _, owner := range m.deps.Tenants.List() {
			stats.BlobBytesByTenant[owner.Name] = sizeByID[owner.ID]
		}
	}
	return stats, nil
}
