package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"glimpse/internal/testutil/servertest"
	"glimpse/service/jobs"
)

func TestStorage_Management(t *testing.T) {
	server := startParallelServer(t, "--storage-bytes", "1000000")
	t.Run("Inspect", func(t *testing.T) { testInspect(t, server) })
	t.Run("AssetListing", func(t *testing.T) { testAssetListing(t, server) })
	t.Run("ResultRangesAndDeletion", func(t *testing.T) { testResultRangesAndDeletion(t, server) })
}

func testInspect(t *testing.T, server *servertest.Server) {
	description := server.Post("/inspect", buildQuad(1)).ExpectStatus(t, 200, "square")
	if _, err := os.Stat(server.DataDir); err == nil {
		t.Error("POST /inspect started the store")
	}
	stored := server.Post("/assets", buildQuad(1)).ExpectStatus(t, 200, string(description.Body))
	server.Delete(stored.Header.Get("Location")).ExpectStatus(t, 204)
	server.Post("/inspect", "not a model").ExpectStatus(t, 422)

	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	files := fstest.MapFS{"a.gltf": {Data: []byte(buildQuad(1))}, "b.gltf": {Data: []byte(buildQuad(2))}}
	if err := errors.Join(writer.AddFS(files), writer.Close()); err != nil {
		t.Fatal(err)
	}
	location := server.Post("/assets?entry=a.gltf", archive.String()).Header.Get("Location")
	server.Post("/assets?entry=b.gltf", archive.String()).ExpectStatus(t, 200, `"entry":"b.gltf"`)
	server.Get(location).ExpectStatus(t, 200, `"entry":"a.gltf"`)
	server.Delete(location).ExpectStatus(t, 204)
}

func testAssetListing(t *testing.T, server *servertest.Server) {
	var expectedIDs, actualIDs []string
	for colorIndex := range 3 {
		expectedIDs = append(expectedIDs, putAsset(t, server, buildQuad(colorIndex)))
	}
	for page := listAssets(t, server, "?limit=2"); ; page = listAssets(t, server, fmt.Sprint("?after=", page.Next)) {
		for _, asset := range page.Assets {
			actualIDs = append(actualIDs, asset.ID)
			server.Delete("/assets/"+asset.ID).ExpectStatus(t, 204)
		}
		if page.Next == 0 {
			break
		}
	}
	if !slices.Equal(actualIDs, expectedIDs) {
		t.Errorf("listed IDs = %v, expected %v", actualIDs, expectedIDs)
	}
	waitForMetric(t, server, storageBytesMetric, 0)
}

func testResultRangesAndDeletion(t *testing.T, server *servertest.Server) {
	id := submitJob(t, server, buildQuadRequest(1), "Idempotency-Key", "z")
	if quotedID := submitJob(t, server, buildQuadRequest(1), "Idempotency-Key", `"z"`); quotedID != id {
		t.Errorf("job ID for a quoted Idempotency-Key = %s, expected %s", quotedID, id)
	}
	whole := getJobResult(t, server, id)
	path, etag := "/jobs/"+id+"/result", whole.Header.Get("ETag")

	part := server.Get(path, "Range", "bytes=10-", "If-Range", etag).ExpectStatus(t, 206)
	if !bytes.Equal(part.Body, whole.Body[10:]) || whole.Header.Get("Accept-Ranges") != "bytes" {
		t.Errorf("range has %d of %d bytes, with headers %v", len(part.Body), len(whole.Body), whole.Header)
	}
	server.Get(path, "If-None-Match", etag).ExpectStatus(t, 304)
	server.Get(path, "Range", "bytes=1000000-").ExpectStatus(t, 416, "request_id")
	server.Get(path, "If-Match", `"other"`).ExpectStatus(t, 412, "request_id")

	server.Delete("/jobs/"+id).ExpectStatus(t, 204)
	server.Get("/jobs/"+id).ExpectStatus(t, 404)
	waitForMetric(t, server, storageBytesMetric, 0)

	// The key now yields the same ID for another file, so a resumed download must start again.
	submitJob(t, server, buildQuadRequest(2), "Idempotency-Key", "z")
	waitForJobStatus(t, server, id, jobs.Succeeded)
	expectColor(t, server.Get(path, "Range", "bytes=10-", "If-Range", etag), 2)
}

func TestStorage_TemporaryAssetExpires(t *testing.T) {
	server := startParallelServer(t, "--result-ttl", "2s")
	location := server.Post("/assets?ttl=1", buildQuad(1)).ExpectStatus(t, 200).Header.Get("Location")
	waitForMetric(t, server, storageBytesMetric, 0)
	server.Get(location).ExpectStatus(t, 404)
	server.Post("/assets?ttl=0", buildQuad(1)).ExpectStatus(t, 422, "ttl")
}

func TestStorage_DeletesOnFullDisk(t *testing.T) {
	const diskSize = 48 << 20
	disk := mountSmallDisk(t, diskSize)
	server := startParallelServer(t, "--data-dir", filepath.Join(disk, "data"))
	id := putAsset(t, server, buildPaddedQuad(1, 1<<20))
	waitForMetric(t, server, "glimpse_storage_up", 1)
	if err := os.WriteFile(filepath.Join(disk, "filler"), make([]byte, diskSize), 0o600); err == nil {
		t.Fatal("writing the filler file succeeded, expected ENOSPC")
	}

	server.Delete("/assets/"+id).ExpectStatus(t, 204)
	server.Get("/assets/"+id).ExpectStatus(t, 404)
	waitForMetric(t, server, storageBytesMetric, 0)
}
