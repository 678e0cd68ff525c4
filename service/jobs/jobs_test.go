package jobs

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/service/assets"
	"glimpse/service/metrics"
	"glimpse/service/source"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

const assetContent = "model"

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newTestManager returns a manager with an embedded store and no workers.
func newTestManager(t *testing.T) *Manager {
	storage := store.New(store.Config{DataDir: t.TempDir(), StorageBytes: 1 << 30})
	t.Cleanup(storage.Close)
	assetStore := assets.New(storage)

	manager, err := NewManager(Config{JobLease: time.Second}, Dependencies{
		Storage:  storage,
		Assets:   assetStore,
		Resolver: source.NewResolver(source.Config{Budget: &memfile.Budget{Limit: 1 << 20}, Assets: assetStore}),
		Metrics:  metrics.New("test"),
	})
	requireNoError(t, err)
	return manager
}

// submitJob queues a job that has one uploaded file, "a", and returns a claim on it.
func submitJob(t *testing.T, manager *Manager, sceneJSON string) store.Claim[jobSpec] {
	upload := manager.deps.Resolver.NewUpload()
	defer upload.Close()
	requireNoError(t, upload.AddFile("file", "a", strings.NewReader("input")))
	parsed, err := request.Parse([]byte(`{"scene": `+sceneJSON+`}`), "")
	requireNoError(t, err)

	accepted, err := manager.Submit(t.Context(), tenant.Tenant{}, parsed, upload, "")
	requireNoError(t, err)
	spec, err := manager.specs.Get(t.Context(), accepted.ID)
	requireNoError(t, err)
	return store.Claim[jobSpec]{Record: spec}
}

func startAttempt(t *testing.T, manager *Manager, claim store.Claim[jobSpec]) *attempt {
	a := manager.newAttempt(claim)
	_, err := a.recordStart(t.Context())
	requireNoError(t, err)
	return a
}

func expectStatus(t *testing.T, manager *Manager, claim store.Claim[jobSpec], expected string) {
	t.Helper()
	job, err := manager.Get(t.Context(), "", claim.Record.Key)
	requireNoError(t, err)
	if job.Status != expected {
		t.Errorf("status = %s, expected %s", job.Status, expected)
	}
}

// putAsset stores assetContent under an ID that repeats digit.
func putAsset(t *testing.T, manager *Manager, digit string) string {
	id := strings.Repeat(digit, 64)
	file := io.NewSectionReader(strings.NewReader(assetContent), 0, int64(len(assetContent)))
	upload := assets.Upload{ID: id, File: file, Description: []byte("{}")}
	requireNoError(t, manager.deps.Assets.Put(t.Context(), tenant.Tenant{}, upload))
	return id
}

func getBlobBytes(t *testing.T, manager *Manager) int64 {
	size, err := manager.blobs.GetTotalSize(t.Context())
	requireNoError(t, err)
	return size
}

func TestDeleteOrphans_DeletesOnlyOldUnreferencedData(t *testing.T) {
	manager := newTestManager(t)
	assetStore := manager.deps.Assets
	ctx := t.Context()

	putAsset(t, manager, "1")
	pinnedID := putAsset(t, manager, "2")
	claim := submitJob(t, manager, `{"asset": "`+pinnedID+`"}`)
	requireNoError(t, assetStore.Delete(ctx, store.Key{ID: pinnedID}))
	referencedBytes := getBlobBytes(t, manager)

	// Simulate a crash during submission, which leaves a pin and a blob but no job.
	missingJobID := strings.Repeat("0", 32)
	orphanID := putAsset(t, manager, "3")
	_, err := assetStore.Pin(ctx, store.Key{ID: orphanID}, missingJobID+".MISSING")
	requireNoError(t, err)
	blobOwner := store.BlobOwner{Kind: blobKind, ID: missingJobID}
	_, err = manager.blobs.Put(ctx, blobOwner, store.Input, strings.NewReader("orphan"), 6)
	requireNoError(t, err)
	_, err = manager.blobs.Reserve(ctx, blobOwner, 1<<20)
	requireNoError(t, err)
	requireNoError(t, assetStore.Delete(ctx, store.Key{ID: orphanID}))
	totalBytes := getBlobBytes(t, manager)

	requireNoError(t, manager.deleteOrphans(ctx, time.Hour))
	if actual := getBlobBytes(t, manager); actual != totalBytes {
		t.Errorf("with recent orphans: %d bytes remain, expected %d", actual, totalBytes)
	}
	requireNoError(t, manager.deleteOrphans(ctx, 0))
	if actual := getBlobBytes(t, manager); actual != referencedBytes {
		t.Errorf("with old orphans: %d bytes remain, expected %d", actual, referencedBytes)
	}

	actual, err := io.ReadAll(assetStore.Open(ctx, claim.Record.Value.PinnedAssets[pinnedID].File))
	if err != nil || string(actual) != assetContent {
		t.Errorf("pinned asset = %q, %v, expected %q", actual, err, assetContent)
	}
}

func TestHandleJob_FailsAfterMaxAttempts(t *testing.T) {
	manager := newTestManager(t)
	claim := submitJob(t, manager, `{"file": "a"}`)
	for range maxAttempts {
		startAttempt(t, manager, claim)
	}

	if delay := manager.handleJob(t.Context(), claim); delay != store.Done {
		t.Errorf("redelivery delay = %v, expected Done", delay)
	}
	expectStatus(t, manager, claim, Failed)
}

func TestRecordOutcome_IgnoresSupersededAttemptAndEndedJob(t *testing.T) {
	manager := newTestManager(t)
	claim := submitJob(t, manager, `{"file": "a"}`)
	superseded := startAttempt(t, manager, claim)
	latest := startAttempt(t, manager, claim)
	failure := outcome{err: apperr.Invalid("failure")}

	_, err := superseded.recordOutcome(t.Context(), failure)
	requireNoError(t, err)
	expectStatus(t, manager, claim, Running)

	_, err = manager.CancelOrDelete(t.Context(), "", claim.Record.Key)
	requireNoError(t, err)
	_, err = latest.recordOutcome(t.Context(), failure)
	requireNoError(t, err)
	expectStatus(t, manager, claim, Cancelled)
}

func TestRecordOutcome_RetriesOnlyTransientErrors(t *testing.T) {
	manager := newTestManager(t)
	upstreamErr := apperr.New(apperr.UpstreamFailure, "failure")
	for _, test := range []struct {
		name         string
		outcome      outcome
		attemptCount int
		expected     string
	}{
		{name: "transient", outcome: outcome{err: upstreamErr}, attemptCount: 1, expected: Queued},
		{name: "last attempt", outcome: outcome{err: upstreamErr}, attemptCount: maxAttempts, expected: Failed},
		{name: "timeout", outcome: outcome{err: upstreamErr, isTimeout: true}, attemptCount: 1, expected: Failed},
		{name: "invalid", outcome: outcome{err: apperr.Invalid("failure")}, attemptCount: 1, expected: Failed},
	} {
		t.Run(test.name, func(t *testing.T) {
			claim := submitJob(t, manager, `{"file": "a"}`)
			var latest *attempt
			for range test.attemptCount {
				latest = startAttempt(t, manager, claim)
			}

			_, err := latest.recordOutcome(t.Context(), test.outcome)
			requireNoError(t, err)
			expectStatus(t, manager, claim, test.expected)
		})
	}
}

func TestHandleJob_IgnoresJobDeletedAfterClaim(t *testing.T) {
	manager := newTestManager(t)
	claim := submitJob(t, manager, `{"file": "a"}`)
	for range 2 {
		_, err := manager.CancelOrDelete(t.Context(), "", claim.Record.Key)
		requireNoError(t, err)
	}

	if delay := manager.handleJob(t.Context(), claim); delay != store.Done {
		t.Errorf("redelivery delay = %v, expected Done", delay)
	}
	if _, err := manager.states.Get(t.Context(), ">"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("error from reading any state = %v, expected ErrNotFound", err)
	}
	if actual := getBlobBytes(t, manager); actual != 0 {
		t.Errorf("%d bytes remain, expected 0", actual)
	}
}

// The test vector is the one that the Standard Webhooks libraries use.
func TestSignWebhook_MatchesReferenceVector(t *testing.T) {
	key, err := decodeSigningKey("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")
	requireNoError(t, err)

	const expected = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
	actual := signWebhook(key, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, []byte(`{"test": 2432232314}`))
	if actual != expected {
		t.Errorf("signature = %s, expected %s", actual, expected)
	}
}

func TestRecordOutcome_RequeuesWhileStorageIsFull(t *testing.T) {
	manager := newTestManager(t)
	storageFull := outcome{err: apperr.New(apperr.StorageFull, "failure"), isTimeout: true}
	claim := submitJob(t, manager, `{"file": "a"}`)
	for range maxAttempts + 1 {
		_, err := startAttempt(t, manager, claim).recordOutcome(t.Context(), storageFull)
		requireNoError(t, err)
		expectStatus(t, manager, claim, Queued)
	}
}
