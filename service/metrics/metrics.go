// Package metrics declares the server's Prometheus metrics. A client can choose a label value only from a fixed set.
package metrics

import (
	"cmp"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"glimpse/request"
	"glimpse/worker/pool"
)

// durationBuckets span 0.1 ms to the default --job-timeout.
var durationBuckets = []float64{
	0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5,
	1, 2.5, 5, 10, 30, 120, 600, 1800,
}

// maxEffectCombinations bounds the values of the label "effect" that name several effects. Clients could otherwise
// create a series for every subset of the custom effects.
const maxEffectCombinations = 32

// Metrics records events. WatchPool and WatchStorage add the values that are read at scrape time.
type Metrics struct {
	registry           *prometheus.Registry
	effectCombinations *boundedLabel

	requests       *prometheus.CounterVec
	tenantRequests *prometheus.CounterVec
	jobs           *prometheus.CounterVec
	webhooks       *prometheus.CounterVec

	requestDuration *prometheus.HistogramVec
	stageDuration   *prometheus.HistogramVec
	frameDuration   *prometheus.HistogramVec
	drawDuration    *prometheus.HistogramVec
	encodeDuration  *prometheus.HistogramVec
	passDuration    *prometheus.HistogramVec
}

// New returns the metrics of a server of the given version.
func New(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	factory := promauto.With(registry)
	factory.NewGauge(prometheus.GaugeOpts{
		Name:        "glimpse_build_info",
		Help:        "Always 1.",
		ConstLabels: prometheus.Labels{"version": version, "goversion": runtime.Version()},
	}).Set(1)
	newCounter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	newHistogram := func(name, help string, labels ...string) *prometheus.HistogramVec {
		options := prometheus.HistogramOpts{Name: name, Help: help, Buckets: durationBuckets}
		return factory.NewHistogramVec(options, labels)
	}

	m := &Metrics{
		registry:           registry,
		effectCombinations: newBoundedLabel(maxEffectCombinations),
		requests: newCounter("glimpse_requests_total",
			"Completed HTTP requests. Code 499 means that the client disconnected.", "route", "method", "code"),
		tenantRequests: newCounter("glimpse_tenant_requests_total",
			"Completed HTTP requests to the routes that are not public.", "tenant", "code"),
		jobs: newCounter("glimpse_jobs_total",
			"Jobs that this node queued or ended.", "status"),
		webhooks: newCounter("glimpse_webhooks_total",
			"Webhook delivery attempts.", "outcome"),
		requestDuration: newHistogram("glimpse_request_duration_seconds",
			"Time from an HTTP request's headers to the end of its response.", "route"),
		stageDuration: newHistogram("glimpse_stage_duration_seconds",
			"Time that a render spent in each stage.", "stage"),
		drawDuration: newHistogram("glimpse_draw_duration_seconds",
			"Time that a render spent drawing, by integrator.", "integrator"),
		encodeDuration: newHistogram("glimpse_encode_duration_seconds",
			"Time that a render spent encoding, by output format.", "format"),
		frameDuration: newHistogram("glimpse_frame_duration_seconds",
			"GPU time of each frame, by enabled effects.", "effect"),
		passDuration: newHistogram("glimpse_gpu_pass_duration_seconds",
			"Mean GPU time per frame of each pass of a render.", "pass"),
	}

	// A series must start at 0 for rate() to include its first event.
	for _, status := range []string{"queued", "succeeded", "failed", "cancelled"} {
		m.jobs.WithLabelValues(status)
	}
	for _, outcome := range []string{"delivered", "retried", "abandoned"} {
		m.webhooks.WithLabelValues(outcome)
	}
	return m
}

// Handler returns the handler that Prometheus scrapes.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// RecordResponse records a completed HTTP request under the route pattern that matched it.
func (m *Metrics) RecordResponse(route, method string, status int, duration time.Duration) {
	m.requests.WithLabelValues(route, method, strconv.Itoa(status)).Inc()
	m.requestDuration.WithLabelValues(route).Observe(duration.Seconds())
}

// RecordTenantResponse records a completed HTTP request of the named tenant.
func (m *Metrics) RecordTenantResponse(tenantName string, status int) {
	m.tenantRequests.WithLabelValues(tenantName, strconv.Itoa(status)).Inc()
}

// RecordRender records the stage, pass and frame durations of a render.
func (m *Metrics) RecordRender(r *request.Request, result *pool.Result) {
	for _, stage := range result.Stages {
		m.stageDuration.WithLabelValues(stage.Name).Observe(stage.Duration.Seconds())
		switch stage.Name {
		case "draw":
			m.drawDuration.WithLabelValues(getIntegratorLabel(r)).Observe(stage.Duration.Seconds())
		case "encode":
			m.encodeDuration.WithLabelValues(cmp.Or(r.Output.Format, request.PNG)).Observe(stage.Duration.Seconds())
		}
	}
	for _, pass := range result.Passes {
		m.passDuration.WithLabelValues(pass.Name).Observe(pass.Duration.Seconds())
	}

	effectLabel := cmp.Or(strings.Join(result.Effects, "+"), "none")
	if len(result.Effects) > 1 {
		effectLabel = m.effectCombinations.admit(effectLabel)
	}
	frameDuration := m.frameDuration.WithLabelValues(effectLabel)
	for _, duration := range result.Frames {
		frameDuration.Observe(duration.Seconds())
	}
}

func getIntegratorLabel(r *request.Request) string {
	if r.PathTracing != nil {
		return "path_tracer"
	}
	return "rasterizer"
}

// RecordJob counts a job that was queued or reached a final status.
func (m *Metrics) RecordJob(status string) { m.jobs.WithLabelValues(status).Inc() }

// RecordWebhook counts a delivery attempt whose outcome is "delivered", "retried" or "abandoned".
func (m *Metrics) RecordWebhook(outcome string) { m.webhooks.WithLabelValues(outcome).Inc() }
