package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/assets"
	"glimpse/service/jobs"
)

// withKey returns a handle for sending requests to server with key.
func withKey(server *servertest.Server, key string) *servertest.Server {
	handle := *server
	handle.Key = key
	return &handle
}

func listAssets(t *testing.T, server *servertest.Server, query string) assets.AssetPage {
	t.Helper()
	return servertest.Decode[assets.AssetPage](t, server.Get("/assets"+query).ExpectStatus(t, 200))
}

func listJobs(t *testing.T, server *servertest.Server) []jobs.Job {
	t.Helper()
	return servertest.Decode[jobs.Page](t, server.Get("/jobs").ExpectStatus(t, 200)).Jobs
}

// slowJobFormat takes a width and a height. The job takes longer than any test runs, although its result is small.
const slowJobFormat = `{"scene": {"sample": "shapes"}, "path_tracing": {"samples": 4096},
	"output": {"width": %d, "height": %d}}`

func getTenantFlags(t *testing.T) []string {
	directory := t.TempDir()
	writeFile(t, directory, "tenants.json", `{"tenants": [
		{"name": "shop", "keys": ["shop-old", "shop-new"]},
		{"name": "trial", "keys": ["trial"], "storage_bytes": 100000}]}`)
	return []string{
		"--tenants-file", filepath.Join(directory, "tenants.json"), "--api-keys", "single",
		"--storage-bytes", "2000000",
	}
}

func TestTenants(t *testing.T) {
	server := startParallelServer(t, append(getTenantFlags(t), "--jobs-per-worker", "2", "--queue-bytes", "4000000")...)
	shop, single := withKey(server, "shop-old"), withKey(server, "single")

	t.Run("Assets", func(t *testing.T) { testAssetIsolation(t, shop, withKey(server, "shop-new"), single) })
	t.Run("Jobs", func(t *testing.T) { testJobIsolation(t, shop, single) })
	t.Run("JobSlots", func(t *testing.T) { testJobSlotSharing(t, shop, single) })
	t.Run("Storage", func(t *testing.T) { testStorageSharing(t, shop, single, withKey(server, "trial")) })
	shop.Post("/inspect", buildPaddedQuad(1, 3_100_000)).ExpectStatus(t, 413, "--queue-bytes")
	server.Get("/metrics").ExpectStatus(t, 200, `glimpse_tenant_requests_total{code="507",tenant="shop"}`)
}

func testAssetIsolation(t *testing.T, owner, teammate, other *servertest.Server) {
	id := putAsset(t, owner, buildQuad(1))
	expectColor(t, teammate.Post("/render", buildAssetRequest(id)), 1)
	other.Get("/assets/"+id).ExpectStatus(t, 404)
	other.Delete("/assets/"+id).ExpectStatus(t, 404)
	other.Post("/render", buildAssetRequest(id)).ExpectStatus(t, 404)
	other.Post("/jobs", buildAssetRequest(id)).ExpectStatus(t, 404)
	if page := listAssets(t, other, ""); len(page.Assets) != 0 {
		t.Errorf("another tenant's list = %+v, expected no assets", page)
	}

	expectQuadRenders(t, owner, 7)
	expectedMisses := owner.Metric(cacheMissesMetric) + 1
	expectQuadRenders(t, teammate, 7)
	expectQuadRenders(t, other, 7)
	if actual := owner.Metric(cacheMissesMetric); actual != expectedMisses {
		t.Errorf("cache misses after another tenant sent the same file = %v, expected %v", actual, expectedMisses)
	}

	putAsset(t, other, buildQuad(1))
	other.Delete("/assets/"+id).ExpectStatus(t, 204)
	expectColor(t, getJobResult(t, owner, submitJob(t, owner, buildAssetRequest(id))), 1)
}

func testJobIsolation(t *testing.T, owner, other *servertest.Server) {
	id := submitJob(t, owner, buildQuadRequest(2), "Idempotency-Key", "k")
	otherID := submitJob(t, other, buildQuadRequest(3), "Idempotency-Key", "k")
	expectColor(t, getJobResult(t, owner, id), 2)
	expectColor(t, getJobResult(t, other, otherID), 3)

	other.Get("/jobs/"+id).ExpectStatus(t, 404)
	other.Get("/jobs/"+id+"/result").ExpectStatus(t, 404)
	other.Delete("/jobs/"+id).ExpectStatus(t, 404)
	if listed := listJobs(t, other); len(listed) != 1 || listed[0].ID != otherID {
		t.Errorf("jobs = %+v, expected only %s", listed, otherID)
	}
}

func testJobSlotSharing(t *testing.T, busy, other *servertest.Server) {
	var slowIDs []string
	for range 3 {
		slowIDs = append(slowIDs, submitJob(t, busy, fmt.Sprintf(slowJobFormat, 256, 256)))
	}
	waitForJobStatus(t, busy, slowIDs[0], jobs.Running)

	expectQuadJobSucceeds(t, other, 4)
	if actual := busy.Metric(`glimpse_tenant_jobs{tenant="shop"}`); actual != 3 {
		t.Errorf("unfinished jobs of the busy tenant = %v, expected 3", actual)
	}
	for _, id := range slices.Backward(slowIDs) {
		busy.Delete("/jobs/"+id).ExpectStatus(t, 200, jobs.Cancelled)
	}
}

func testStorageSharing(t *testing.T, filler, other, limited *servertest.Server) {
	const assetSize = 300_000
	for colorIndex := range 3 {
		putAsset(t, filler, buildPaddedQuad(colorIndex, assetSize))
	}
	filler.Post("/assets", buildPaddedQuad(3, assetSize)).ExpectStatus(t, 507, "--storage-bytes")
	putAsset(t, other, buildPaddedQuad(3, assetSize))
	expectQuadJobSucceeds(t, other, 5)

	putAsset(t, limited, buildPaddedQuad(1, 50_000))
	limited.Post("/assets", buildPaddedQuad(2, 50_000)).ExpectStatus(t, 507, "--tenants-file")
	storedBytes := other.Metric(fmt.Sprintf("glimpse_tenant_storage_bytes{tenant=%q}", "trial"))
	if storedBytes < 50_000 || storedBytes > 55_000 {
		t.Errorf("stored bytes of the limited tenant = %v, expected one asset", storedBytes)
	}
}

func TestTenants_UseVersion1Store(t *testing.T) {
	server := startParallelServer(t, "--data-dir", extractVersion1Store(t), "--api-keys", "first,second",
		"--result-ttl", "876000h", "--job-lease", "1s")
	first, second := withKey(server, "first"), withKey(server, "second")
	newID := submitJob(t, first, buildQuadRequest(8))
	expectColor(t, getJobResult(t, first, newID), 8)

	storedJobs := listJobs(t, second)
	if len(storedJobs) != 6 || len(listJobs(t, first)) != 7 {
		t.Fatalf("job counts = %d and %d, expected 7 and 6", len(listJobs(t, first)), len(storedJobs))
	}
	for _, caller := range []*servertest.Server{first, second} {
		// These were succeeded, running, queued with an upload, and queued with a deleted asset.
		for colorIndex, job := range storedJobs[2:] {
			expectColor(t, getJobResult(t, caller, job.ID), colorIndex)
		}
		id := submitJob(t, caller, buildRequest(shapesSource), "Idempotency-Key", "cancelled")
		if id != storedJobs[1].ID {
			t.Errorf("job ID for a stored Idempotency-Key = %s, expected %s", id, storedJobs[1].ID)
		}

		assetID := listAssets(t, caller, "").Assets[0].ID
		expectColor(t, caller.Post("/render", buildAssetRequest(assetID)), 9)
		expectColor(t, getJobResult(t, caller, submitJob(t, caller, buildAssetRequest(assetID))), 9)
	}

	second.Delete("/jobs/"+storedJobs[2].ID).ExpectStatus(t, 204)
	second.Delete("/assets/"+listAssets(t, second, "").Assets[0].ID).ExpectStatus(t, 204)
	if attempts := waitForJobStatus(t, first, newID, jobs.Succeeded).Attempts; attempts != 1 {
		t.Errorf("attempts of a new job = %d, expected 1", attempts)
	}
}
