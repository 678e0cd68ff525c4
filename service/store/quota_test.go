package store

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/service/tenant"
)

const (
	testCapacity = 1_600_000
	testBlobSize = 99_000 // leaves room for the overhead of messages in each sixteenth of testCapacity
)

var (
	firstTenant  = tenant.Tenant{ID: "first", SharesServer: true}
	secondTenant = tenant.Tenant{ID: "second", SharesServer: true}
)

func putBlob(t *testing.T, store *Store, owner tenant.Tenant, purpose Purpose, content []byte) (Blob, error) {
	blobOwner := BlobOwner{Tenant: owner, Kind: "test", ID: "a"}
	return store.Blobs().Put(t.Context(), blobOwner, purpose, bytes.NewReader(content), int64(len(content)))
}

// expectSpace stores blobs until storage is full, and checks their number.
func expectSpace(t *testing.T, store *Store, owner tenant.Tenant, purpose Purpose, expectedCount int) {
	t.Helper()
	for count := 0; ; count++ {
		if _, err := putBlob(t, store, owner, purpose, make([]byte, testBlobSize)); err != nil {
			if apperr.KindOf(err) != apperr.StorageFull || count != expectedCount {
				t.Fatalf("error after %d blobs = %v, expected StorageFull after %d", count, err, expectedCount)
			}
			return
		}
	}
}

func TestBlobs_ReserveSpaceForResults(t *testing.T) {
	store := newTestStore(t, t.TempDir(), testCapacity)
	expectSpace(t, store, tenant.Tenant{}, Input, 12)
	expectSpace(t, store, tenant.Tenant{}, Result, 4)
	expectErrorContains(t, store.Blobs().CheckInputSpace(t.Context(), tenant.Tenant{}), "GET /assets")
}

func TestBlobs_LeaveSpaceForOtherTenants(t *testing.T) {
	store := newTestStore(t, t.TempDir(), testCapacity)
	expectSpace(t, store, firstTenant, Input, 8)
	expectSpace(t, store, firstTenant, Result, 4)
	expectSpace(t, store, secondTenant, Input, 2)
	expectSpace(t, store, secondTenant, Result, 1)
}

func TestBlobs_TenantQuotaReplacesShare(t *testing.T) {
	store := newTestStore(t, t.TempDir(), testCapacity)
	expectSpace(t, store, secondTenant, Input, 8)
	limited := firstTenant
	limited.StorageBytes = testCapacity / 4
	expectSpace(t, store, limited, Input, 3)
	expectSpace(t, store, limited, Result, 1)
}

func TestCreateWithinShare_LeavesSpaceForOtherTenants(t *testing.T) {
	table := NewBoundedTable[string](newTestStore(t, t.TempDir(), testCapacity), "records")
	value := strings.Repeat("a", 10_000)
	var err error
	for index := 0; err == nil; index++ {
		err = table.CreateWithinShare(t.Context(), firstTenant, "first."+strconv.Itoa(index), value)
	}
	expectErrorContains(t, err, "storage is full")

	if err := table.CreateWithinShare(t.Context(), secondTenant, "second.0", value); err != nil {
		t.Error(err)
	}
}

func TestTable_OversizedRecordIsPermanentError(t *testing.T) {
	table := NewTable[string](newTestStore(t, t.TempDir(), testCapacity), "records")
	if err := table.Create(t.Context(), "a", strings.Repeat("a", 2<<20)); apperr.KindOf(err) != apperr.LimitExceeded {
		t.Errorf("error = %v, expected LimitExceeded", err)
	}
}

func TestReserve_KeepsSpaceFromEveryOtherWrite(t *testing.T) {
	store := newTestStore(t, t.TempDir(), testCapacity)
	blobs, owner := store.Blobs(), BlobOwner{Tenant: firstTenant, Kind: "test", ID: "a"}
	reservation, err := blobs.Reserve(t.Context(), owner, 4*testBlobSize)
	if err != nil {
		t.Fatal(err)
	}
	expectSpace(t, store, firstTenant, Input, 4)
	_, err = blobs.Reserve(t.Context(), owner, testBlobSize)
	expectErrorContains(t, err, "reserved for its jobs' results")
	expectSpace(t, store, tenant.Tenant{}, Result, 8)

	putResult := func(size int64) error {
		_, err := blobs.PutResult(t.Context(), owner, reservation, bytes.NewReader(make([]byte, size)), size)
		return err
	}
	if err := putResult(5 * testBlobSize); apperr.KindOf(err) != apperr.StorageFull {
		t.Errorf("error for a result beyond the reservation = %v, expected StorageFull", err)
	}
	if err := putResult(reservation.Size); err != nil {
		t.Error(err)
	}
}

func TestReserve_EndsWithDiscard(t *testing.T) {
	store := newTestStore(t, t.TempDir(), testCapacity)
	reservation, err := store.Blobs().Reserve(t.Context(), BlobOwner{ID: "a"}, 100*testCapacity)
	if err != nil {
		t.Fatal(err)
	}
	expectSpace(t, store, tenant.Tenant{}, Input, 6)
	store.Blobs().Discard(t.Context(), reservation)
	expectSpace(t, store, tenant.Tenant{}, Input, 6)
}
