package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

func testAssetLifecycle(t *testing.T, server *servertest.Server) {
	model := buildPaddedQuad(1, 1_300_000) // spans several storage chunks
	expectedID := fmt.Sprintf("%x", sha256.Sum256([]byte(model)))
	id := putAsset(t, server, model)
	storedBytes := server.Metric(storageBytesMetric)
	if secondID := putAsset(t, server, model); id != expectedID || secondID != expectedID {
		t.Errorf("asset IDs = %s and %s, expected %s", id, secondID, expectedID)
	}
	if actual := server.Metric(storageBytesMetric); actual != storedBytes {
		t.Errorf("stored bytes after a repeated upload = %v, expected %v", actual, storedBytes)
	}
	server.Get("/assets/"+id).ExpectStatus(t, 200, id, "square")
	expectColor(t, server.Post("/render", buildAssetRequest(id)), 1)

	server.Delete("/assets/"+id).ExpectStatus(t, 204)
	server.Post("/render", buildAssetRequest(id)).ExpectStatus(t, 404, "scene.asset")
	server.Post("/jobs", buildAssetRequest(id)).ExpectStatus(t, 404, "scene.asset")
	server.Delete("/assets/"+id).ExpectStatus(t, 404)
	server.Get("/assets/*").ExpectStatus(t, 404)
	server.Post("/assets", "not a model").ExpectStatus(t, 422)
	waitForMetric(t, server, storageBytesMetric, 0)
}

func TestStorage_QuotaAndExpiry(t *testing.T) {
	server := startParallelServer(t, "--result-ttl", "2s", "--storage-bytes", "1000000")
	server.Post("/assets", buildPaddedQuad(1, 1_000_000)).ExpectStatus(t, 413, "--storage-bytes")
	assetID := putAsset(t, server, buildPaddedQuad(1, 400_000))
	server.Post("/assets", buildPaddedQuad(2, 700_000)).ExpectStatus(t, 507, "--storage-bytes")
	server.Delete("/assets/"+assetID).ExpectStatus(t, 204)
	waitForMetric(t, server, storageBytesMetric, 0)

	const succeededMetric = `glimpse_jobs_total{status="succeeded"`
	jobID := submitJob(t, server, buildQuadRequest(2), "Idempotency-Key", "k")
	waitForMetric(t, server, succeededMetric, 1)
	servertest.WaitUntil(t, "the job has expired", func() bool { return server.Get("/jobs/"+jobID).Status == 404 })
	waitForMetric(t, server, storageBytesMetric, 0)

	// The key expires with its job, so it can be used for a different request.
	submitJob(t, server, buildQuadRequest(4), "Idempotency-Key", "k")
	waitForMetric(t, server, succeededMetric, 2)
}

// mountSmallDisk returns the mount point of an empty tmpfs of the given size in bytes.
func mountSmallDisk(t *testing.T, size int) string {
	directory := t.TempDir()
	if err := syscall.Mount("tmpfs", directory, "tmpfs", 0, fmt.Sprint("size=", size)); err != nil {
		corpus.Skipf(t, "mounting a tmpfs requires CAP_SYS_ADMIN: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(directory, syscall.MNT_DETACH) })
	return directory
}

func TestStorage_FullDisk(t *testing.T) {
	const diskSize = 48 << 20
	disk := mountSmallDisk(t, diskSize)
	server := startParallelServer(t,
		"--data-dir", filepath.Join(disk, "data"), "--job-lease", "1s", "--freeze-timeout", "1m")
	finishedID := submitJob(t, server, buildQuadRequest(1))
	waitForJobStatus(t, server, finishedID, jobs.Succeeded)
	server.Post("/assets", buildPaddedQuad(2, 20<<20)).ExpectStatus(t, 507, "disk")

	// Fill the disk while jobs are pending.
	signalWorker(t, server, 0, syscall.SIGSTOP)
	var pendingIDs []string
	for colorIndex := range 20 {
		pendingIDs = append(pendingIDs, submitJob(t, server, buildQuadRequest(colorIndex)))
	}
	keptIDs, cancelledIDs := pendingIDs[:10], pendingIDs[10:]
	fillerPath := filepath.Join(disk, "filler")
	if err := os.WriteFile(fillerPath, make([]byte, diskSize), 0o600); err == nil {
		t.Fatal("writing the filler file succeeded, expected ENOSPC")
	}
	signalWorker(t, server, 0, syscall.SIGCONT)

	if response := server.Post("/jobs", buildQuadRequest(3)); response.Status != 507 && response.Status != 503 {
		t.Errorf("status = %d, expected 507 or 503: %s", response.Status, response.Body)
	}
	waitForCancellations := runConcurrently(len(cancelledIDs), len(cancelledIDs), func(i int) servertest.Response {
		return server.Delete("/jobs/" + cancelledIDs[i])
	})
	servertest.WaitUntil(t, "a write has failed", func() bool {
		return strings.Contains(server.Log(), "no space left on device")
	})
	expectQuadRenders(t, server, 4)

	// Storage recovers once there is space.
	if err := os.Remove(fillerPath); err != nil {
		t.Fatal(err)
	}
	waitForCancellations()
	for colorIndex, id := range keptIDs {
		expectColor(t, getJobResult(t, server, id), colorIndex)
	}
	expectColor(t, getJobResult(t, server, finishedID), 1)
	expectQuadJobSucceeds(t, server, 5)
}
