package e2e

import (
	"testing"

	"glimpse/internal/testutil/servertest"
)

// BenchmarkJobs measures the throughput of small jobs, from the first submission until the last has succeeded.
func BenchmarkJobs(b *testing.B) {
	const clientCount = 8
	server := servertest.Start(b)
	request := `{"scene": {` + formatDataSource(buildQuad(1)) + `},
		"output": {"width": 16, "height": 16, "stage": "albedo"}}`
	server.Post("/render", request).ExpectStatus(b, 200) // loads the model
	server.Get("/jobs").ExpectStatus(b, 200)             // opens the store

	b.ResetTimer()
	runConcurrently(b.N, clientCount, func(int) servertest.Response { return server.Post("/jobs", request) })()
	servertest.WaitUntil(b, "every job has succeeded", func() bool {
		return server.Metric(`glimpse_jobs_total{status="succeeded"`) == float64(b.N)
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "jobs/s")
}
