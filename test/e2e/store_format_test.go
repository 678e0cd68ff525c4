package e2e

import (
	"archive/zip"
	"os"
	"testing"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

// extractVersion1Store returns a copy of the --data-dir of a server with store format 1 after kill -9. Never
// regenerate the fixture: add another for a new format.
func extractVersion1Store(t *testing.T) string {
	fixture, err := zip.OpenReader("testdata/store-v1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer fixture.Close()
	dataDirectory := t.TempDir()
	if err := os.CopyFS(dataDirectory, fixture); err != nil {
		t.Fatal(err)
	}
	return dataDirectory
}

func TestStore_OpensVersion1(t *testing.T) {
	server := startParallelServer(t, "--data-dir", extractVersion1Store(t),
		"--result-ttl", "876000h", "--job-lease", "1s")

	storedJobs := servertest.Decode[jobs.Page](t, server.Get("/jobs").ExpectStatus(t, 200)).Jobs
	if len(storedJobs) != 6 {
		t.Fatalf("job count = %d, expected 6", len(storedJobs))
	}
	waitForJobStatus(t, server, storedJobs[0].ID, jobs.Failed)
	waitForJobStatus(t, server, storedJobs[1].ID, jobs.Cancelled)
	// The others were succeeded, running, queued with an upload, and queued with a deleted asset.
	for colorIndex, job := range storedJobs[2:] {
		expectColor(t, getJobResult(t, server, job.ID), colorIndex)
	}

	id := submitJob(t, server, buildRequest(shapesSource), "Idempotency-Key", "cancelled")
	if id != storedJobs[1].ID {
		t.Errorf("job ID for a stored Idempotency-Key = %s, expected %s", id, storedJobs[1].ID)
	}

	const assetID = "d62b7f918d6aba80ba603df21bd91a3a90da3fe7eaaa61576dc2fb74a24462ee"
	server.Get("/assets/"+assetID).ExpectStatus(t, 200, "square")
	expectColor(t, server.Post("/render", buildAssetRequest(assetID)), 9)
}
