package metrics

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"glimpse/internal/memfile"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// scrapeTimeout keeps an unresponsive worker or store from failing the whole scrape.
const scrapeTimeout = time.Second

// WatchPool adds the metrics of the render queue and the workers.
func (m *Metrics) WatchPool(workerPool *pool.Pool, budget *memfile.Budget) {
	m.registry.MustRegister(collectorFunc(func(ctx context.Context, out sampleWriter) {
		length, oldestAge := workerPool.QueueLength()
		out.writeGauge("glimpse_queue_depth", "Renders waiting for a worker.", float64(length))
		out.writeGauge("glimpse_queue_oldest_age_seconds", "Age of the oldest waiting render.", oldestAge.Seconds())
		out.writeGauge("glimpse_queue_bytes", "Size of the inputs and unsent responses that requests hold.",
			float64(budget.Used()))

		for index, worker := range workerPool.Workers() {
			collectWorker(ctx, out, workerPool, index, worker)
		}
	}))
}

// WatchTenants adds each tenant's part of the render queue.
func (m *Metrics) WatchTenants(workerPool *pool.Pool, tenants []tenant.Tenant) {
	// A series must start at 0 for rate() to include its first event, and alerts read these.
	for _, owner := range tenants {
		for _, status := range []int{http.StatusTooManyRequests, http.StatusInsufficientStorage} {
			m.tenantRequests.WithLabelValues(owner.Name, strconv.Itoa(status))
		}
	}

	m.registry.MustRegister(collectorFunc(func(_ context.Context, out sampleWriter) {
		countByName := workerPool.CountQueuedByOwner()
		for _, owner := range tenants {
			out.withLabel("tenant", owner.Name).writeGauge("glimpse_tenant_queue_depth",
				"The tenant's renders that wait for a worker.", float64(countByName[owner.Name]))
		}
	}))
}

func collectWorker(ctx context.Context, out sampleWriter, workerPool *pool.Pool, index int, worker pool.Status) {
	out = out.withLabel("worker", strconv.Itoa(index))
	out.writeGauge("glimpse_worker_up", "Whether the worker is ready.", boolToFloat(worker.Ready))
	out.writeGauge("glimpse_worker_running", "Renders in flight.", float64(worker.Running))
	out.writeCounter("glimpse_worker_restarts_total", "Restarts of the worker process.", float64(worker.Restarts))
	if worker.Renderer != "" {
		info := out.withLabel("renderer", worker.Renderer).withLabel("software", strconv.FormatBool(worker.Software))
		info.writeGauge("glimpse_renderer_info", "Always 1.", 1)
	}

	stats := workerPool.CollectStats(ctx, index)
	if stats == nil {
		return
	}
	out.writeCounter("glimpse_scene_cache_hits_total", "Inputs found in the worker's cache.", float64(stats.CacheHits))
	out.writeCounter("glimpse_scene_cache_misses_total", "Inputs that the worker loaded.", float64(stats.CacheMisses))
	out.writeGauge("glimpse_scene_cache_bytes", "Size of the worker's cache.", float64(stats.CacheBytes))
	out.writeGauge("glimpse_gpu_memory_bytes", "Size of the worker's buffers and textures.", float64(stats.GPUBytes))
	out.writeGauge("glimpse_gl_objects", "Live OpenGL objects.", float64(stats.GLObjects))
	out.writeGauge("glimpse_worker_memory_limit_bytes", "The worker's memory budget.",
		float64(stats.Memory.CapacityBytes))
	out.writeGauge("glimpse_worker_memory_reserved_bytes", "The part of the budget that running requests hold.",
		float64(stats.Memory.ReservedBytes))
	out.writeGauge("glimpse_worker_memory_waiting", "Requests that wait for the budget.",
		float64(stats.Memory.WaitingCount))
}

// StorageStats describes the store, which all nodes share.
type StorageStats struct {
	JobQueues         map[string]store.QueueStats // by tenant name
	BlobBytes         int64
	BlobBytesByTenant map[string]int64 // by tenant name
}

// WatchStorage adds the metrics of jobs and storage.
func (m *Metrics) WatchStorage(getStats func(context.Context) (StorageStats, error), quotaBytes int64) {
	m.registry.MustRegister(collectorFunc(func(ctx context.Context, out sampleWriter) {
		stats, err := getStats(ctx)
		out.writeGauge("glimpse_storage_up", "Whether the store is available.", boolToFloat(err == nil))
		out.writeGauge("glimpse_storage_limit_bytes", "The value of --storage-bytes.", float64(quotaBytes))
		if err != nil {
			return
		}

		out.writeGauge("glimpse_storage_bytes", "Size of the assets, job inputs and results of all nodes.",
			float64(stats.BlobBytes))
		for name, size := range stats.BlobBytesByTenant {
			out.withLabel("tenant", name).writeGauge("glimpse_tenant_storage_bytes",
				"Size of the tenant's assets, job inputs and results.", float64(size))
		}
		collectJobQueues(out, stats.JobQueues)
	}))
}

func collectJobQueues(out sampleWriter, queuesByTenant map[string]store.QueueStats) {
	var total store.QueueStats
	for name, queue := range queuesByTenant {
		total.UnclaimedCount += queue.UnclaimedCount
		total.ClaimedCount += queue.ClaimedCount
		total.OldestUnclaimedAge = max(total.OldestUnclaimedAge, queue.OldestUnclaimedAge)
		out.withLabel("tenant", name).writeGauge("glimpse_tenant_jobs",
			"The tenant's jobs that have not ended.", float64(queue.UnclaimedCount+queue.ClaimedCount))
	}
	out.writeGauge("glimpse_jobs_queued", "Jobs that no node has claimed.", float64(total.UnclaimedCount))
	out.writeGauge("glimpse_jobs_running", "Jobs that a node has claimed and not ended.", float64(total.ClaimedCount))
	out.writeGauge("glimpse_jobs_oldest_age_seconds", "Age of the oldest queued job.",
		total.OldestUnclaimedAge.Seconds())
}

// collectorFunc is an unchecked prometheus.Collector: it describes no metrics, because the set varies by scrape.
type collectorFunc func(context.Context, sampleWriter)

func (collectorFunc) Describe(chan<- *prometheus.Desc) {}

func (collect collectorFunc) Collect(samples chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	collect(ctx, sampleWriter{samples: samples})
}

// sampleWriter writes samples that share a set of labels.
type sampleWriter struct {
	samples chan<- prometheus.Metric
	labels  prometheus.Labels
}

func (w sampleWriter) withLabel(name, value string) sampleWriter {
	labels := prometheus.Labels{name: value}
	maps.Copy(labels, w.labels)
	return sampleWriter{samples: w.samples, labels: labels}
}

func (w sampleWriter) writeGauge(name, help string, value float64) {
	w.write(name, help, prometheus.GaugeValue, value)
}

func (w sampleWriter) writeCounter(name, help string, value float64) {
	w.write(name, help, prometheus.CounterValue, value)
}

func (w sampleWriter) write(name, help string, valueType prometheus.ValueType, value float64) {
	w.samples <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, w.labels), valueType, value)
}

func boolToFloat(value bool) float64 {
	if value {
		return 1
	}
	return 0
}
