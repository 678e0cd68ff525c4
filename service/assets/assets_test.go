package assets

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

const testContent = "model"

var (
	testTenant = tenant.Tenant{ID: "tenant"}
	testKey    = store.Key{TenantID: testTenant.ID, ID: strings.Repeat("a", 64)}
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newStoreWithAsset returns a store that contains testContent under testKey.
func newStoreWithAsset(t *testing.T) (*Store, *store.Store) {
	storage := store.New(store.Config{DataDir: t.TempDir(), StorageBytes: 1 << 20})
	t.Cleanup(storage.Close)
	assets := New(storage)
	putTestAsset(t, assets, time.Time{})
	return assets, storage
}

func putTestAsset(t *testing.T, assets *Store, expires time.Time) {
	file := io.NewSectionReader(strings.NewReader(testContent), 0, int64(len(testContent)))
	upload := Upload{ID: testKey.ID, File: file, Description: []byte("{}"), Expires: expires}
	requireNoError(t, assets.Put(t.Context(), testTenant, upload))
}

func getTotalSize(t *testing.T, assets *Store) int64 {
	size, err := assets.blobs.GetTotalSize(t.Context())
	requireNoError(t, err)
	return size
}

func expectNotFound(t *testing.T, err error) {
	t.Helper()
	if apperr.KindOf(err) != apperr.NotFound {
		t.Errorf("error = %v, expected NotFound", err)
	}
}

func TestPut_StoresDuplicateOnce(t *testing.T) {
	assets, _ := newStoreWithAsset(t)
	expected := getTotalSize(t, assets)

	putTestAsset(t, assets, time.Time{})
	if actual := getTotalSize(t, assets); actual != expected {
		t.Errorf("total size = %d, expected %d", actual, expected)
	}
}

func TestGet_RejectsUnknownIDsAndPatterns(t *testing.T) {
	assets, _ := newStoreWithAsset(t)
	for _, id := range []string{strings.Repeat("b", 64), "", "*", ">"} {
		_, err := assets.Get(t.Context(), store.Key{TenantID: testTenant.ID, ID: id})
		expectNotFound(t, err)
	}
}

func TestDelete_KeepsBlobsUntilLastUnpin(t *testing.T) {
	assets, _ := newStoreWithAsset(t)
	ctx := t.Context()
	asset, err := assets.Pin(ctx, testKey, "first")
	requireNoError(t, err)
	_, err = assets.Pin(ctx, testKey, "second")
	requireNoError(t, err)

	requireNoError(t, assets.Delete(ctx, testKey))
	_, err = assets.Pin(ctx, testKey, "third")
	expectNotFound(t, err)

	requireNoError(t, assets.Unpin(ctx, testKey.ID, "first", asset))
	actual, err := io.ReadAll(assets.Open(ctx, asset.File))
	if err != nil || string(actual) != testContent {
		t.Errorf("pinned content = %q, %v, expected %q", actual, err, testContent)
	}

	requireNoError(t, assets.Unpin(ctx, testKey.ID, "second", asset))
	if size := getTotalSize(t, assets); size != 0 {
		t.Errorf("total size after the last Unpin = %d, expected 0", size)
	}
}

func TestGetCached_ObservesLocalDeleteImmediately(t *testing.T) {
	assets, _ := newStoreWithAsset(t)
	_, err := assets.GetCached(t.Context(), testKey)
	requireNoError(t, err)

	requireNoError(t, assets.Delete(t.Context(), testKey))
	_, err = assets.GetCached(t.Context(), testKey)
	expectNotFound(t, err)
}

// cacheExpiredEntry adds an entry for testKey that is older than cacheTTL.
func cacheExpiredEntry(t *testing.T, assets *Store) Asset {
	asset, err := assets.Get(t.Context(), testKey)
	requireNoError(t, err)
	assets.cache.Put(testKey, cacheEntry{asset: asset, cachedAt: time.Now().Add(-2 * cacheTTL)}, 1)
	return asset
}

func TestGetCached_ObservesRemoteDeleteAfterTTL(t *testing.T) {
	assets, storage := newStoreWithAsset(t)
	cacheExpiredEntry(t, assets)

	otherNode := New(storage)
	requireNoError(t, otherNode.Delete(t.Context(), testKey))
	_, err := assets.GetCached(t.Context(), testKey)
	expectNotFound(t, err)
}

func TestGetCached_UsesExpiredEntryIfStorageTimesOut(t *testing.T) {
	assets, _ := newStoreWithAsset(t)
	expected := cacheExpiredEntry(t, assets)
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, err := assets.Get(ctx, testKey); err == nil {
		t.Fatal("Get succeeded after the deadline")
	}

	actual, err := assets.GetCached(ctx, testKey)
	if err != nil || actual != expected {
		t.Errorf("GetCached = %v, %v, expected %v", actual, err, expected)
	}
}

func TestDeleteExpired_KeepsLongestLifetime(t *testing.T) {
	past, future := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	assets, _ := newStoreWithAsset(t)
	for _, test := range []struct {
		expiries []time.Time // of successive uploads
		isKept   bool
	}{
		{expiries: []time.Time{past}},
		{expiries: []time.Time{past, future}, isKept: true},
		{expiries: []time.Time{future, past}, isKept: true},
		{expiries: []time.Time{past, {}}, isKept: true},
		{expiries: []time.Time{{}, past}, isKept: true},
	} {
		_ = assets.Delete(t.Context(), testKey) // the previous case may have deleted it
		for _, expires := range test.expiries {
			putTestAsset(t, assets, expires)
		}
		requireNoError(t, assets.DeleteExpired(t.Context()))

		_, err := assets.Get(t.Context(), testKey)
		if size := getTotalSize(t, assets); (err == nil) != test.isKept || (size > 0) != test.isKept {
			t.Errorf("%+v: error = %v with %d bytes stored", test, err, size)
		}
	}
}
