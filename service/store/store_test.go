package store

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"glimpse/service/tenant"

	"github.com/nats-io/nats.go"
)

func newTestStore(t *testing.T, directory string, quotaBytes int64) *Store {
	store := New(Config{DataDir: directory, StorageBytes: quotaBytes})
	t.Cleanup(store.Close)
	return store
}

func expectErrorContains(t *testing.T, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("error = %v, expected it to contain %q", err, expected)
	}
}

func increment(count *int) bool {
	*count++
	return true
}

func TestTable_ConcurrentUpdatesAreNotLost(t *testing.T) {
	const writerCount = 20
	table := NewTable[int](newTestStore(t, t.TempDir(), 1<<20), "counts")

	var writers sync.WaitGroup
	for range writerCount {
		writers.Go(func() {
			if _, err := table.Update(t.Context(), "a", increment); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()

	record, err := table.Get(t.Context(), "a")
	if err != nil || record.Value != writerCount {
		t.Errorf("Get = %d, %v, expected %d", record.Value, err, writerCount)
	}
}

func TestTable_RejectsNewerFormat(t *testing.T) {
	table := NewTable[int](newTestStore(t, t.TempDir(), 1<<20), "counts")
	message := &nats.Msg{
		Subject: table.stream.subject("a"),
		Header:  nats.Header{formatHeader: {"99"}},
		Data:    []byte("1"),
	}
	if err := table.stream.publish(t.Context(), message); err != nil {
		t.Fatal(err)
	}

	_, err := table.Update(t.Context(), "a", increment)
	expectErrorContains(t, err, "upgrade")
}

func TestStore_LocksDataDirectory(t *testing.T) {
	directory := t.TempDir()
	if err := NewTable[int](newTestStore(t, directory, 1<<20), "counts").Create(t.Context(), "a", 1); err != nil {
		t.Fatal(err)
	}

	expectErrorContains(t, newTestStore(t, directory, 1<<20).ConnectIfInUse(), "another server")
}

func TestBlobs_LoweringQuotaKeepsData(t *testing.T) {
	directory := t.TempDir()
	expected := bytes.Repeat([]byte("0123456"), chunkSize/2)
	original := New(Config{DataDir: directory, StorageBytes: 1 << 30})
	blob, err := putBlob(t, original, tenant.Tenant{}, Input, expected)
	original.Close()
	if err != nil {
		t.Fatal(err)
	}

	reopened := newTestStore(t, directory, 1000)
	_, err = putBlob(t, reopened, tenant.Tenant{}, Input, []byte("more"))
	expectErrorContains(t, err, "--storage-bytes")

	actual, err := io.ReadAll(reopened.Blobs().Open(t.Context(), blob))
	if err != nil || !bytes.Equal(actual, expected) {
		t.Errorf("read %d bytes with error %v, expected the original %d bytes", len(actual), err, len(expected))
	}
}

func TestBlobs_OpenSeeksAcrossChunks(t *testing.T) {
	store := newTestStore(t, t.TempDir(), 1<<30)
	content := bytes.Repeat([]byte("0123456"), chunkSize/2)
	blob, err := putBlob(t, store, tenant.Tenant{}, Input, content)
	if err != nil {
		t.Fatal(err)
	}

	reader := store.Blobs().Open(t.Context(), blob)
	for _, offset := range []int64{2*chunkSize - 3, 5, blob.Size - 10, chunkSize} {
		actual := make([]byte, 10)
		_, seekErr := reader.Seek(offset, io.SeekStart)
		_, readErr := io.ReadFull(reader, actual)
		if err := errors.Join(seekErr, readErr); err != nil || !bytes.Equal(actual, content[offset:offset+10]) {
			t.Errorf("offset %d: read %q with error %v, expected %q", offset, actual, err, content[offset:offset+10])
		}
	}
}

func TestTable_ScanVisibleMergesDefaultTenantInOrder(t *testing.T) {
	table := NewTable[int](newTestStore(t, t.TempDir(), 1<<20), "counts")
	for index, key := range []string{"a.1", "2", "b.3", "4", "a.5", "a.6", "b.7"} {
		if err := table.Create(t.Context(), key, index+1); err != nil {
			t.Fatal(err)
		}
	}

	for tenantID, expected := range map[string][]int{"a": {1, 2, 4, 5, 6}, "b": {2, 3, 4, 7}, "": {2, 4}} {
		var actual []int
		for record, err := range table.ScanVisible(t.Context(), tenantID, 0) {
			if err != nil {
				t.Fatal(err)
			}
			actual = append(actual, record.Value)
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("tenant %q: values = %v, expected %v", tenantID, actual, expected)
		}
	}
}
