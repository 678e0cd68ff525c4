package tenant

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func loadRegistry(t *testing.T, entries string, apiKeys ...string) (Registry, error) {
	path := filepath.Join(t.TempDir(), "tenants.json")
	if err := os.WriteFile(path, []byte(`{"tenants": [`+entries+`]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	return NewRegistry(apiKeys, path)
}

func TestNewRegistry_CombinesFileAndKeys(t *testing.T) {
	registry, err := loadRegistry(t, `{"name": "shop", "keys": ["old", "new"], "queue": 3}`, "old", "other", "other")
	if err != nil {
		t.Fatal(err)
	}

	shop := Tenant{ID: "shop", Name: "shop", SharesServer: true, Quotas: Quotas{MaxQueueLength: 3}}
	for key, expected := range map[string]Tenant{
		"old": shop,
		"new": shop,
		// The ID is stored, so it must not change between releases.
		"other": {ID: "key-e647b554a742039550b85a3a", Name: "key-2", SharesServer: true},
		"":      {},
	} {
		if actual, _ := registry.Find(key); actual != expected {
			t.Errorf("tenant of key %q = %+v, expected %+v", key, actual, expected)
		}
	}
}

func TestNewRegistry_RejectsInvalidFile(t *testing.T) {
	const valid = `{"name": "a", "keys": ["secret"]}, `
	for entries, fragment := range map[string]string{
		``:                                  "at least one tenant",
		`{"name": "a.b", "keys": ["k"]}`:    "lower-case",
		`{"name": "default", "keys": [""]}`: "reserved",
		`{"name": "a"}`:                     "at least one key",
		`{"name": "a", "keys": [""]}`:       "keys[0] is empty",
		`{"name": "a", "quota": 1}`:         "quota",

		`{"name": "a", "keys": ["k"], "queue": -1}`:       "negative",
		valid + `{"name": "b", "id": "a", "keys": ["k"]}`: "tenants[1]: another tenant",
		valid + `{"name": "b", "keys": ["secret"]}`:       "already a key",
	} {
		_, err := loadRegistry(t, entries)
		if err == nil || !strings.Contains(err.Error(), fragment) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: error = %v, expected %q and no key", entries, err, fragment)
		}
	}
}
