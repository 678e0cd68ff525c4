// Package tenant maps API keys to tenants. A tenant owns assets, jobs, results and cached scenes, and has a share of
// the server's queue, slots and storage.
package tenant

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

const (
	// DefaultName is the name of the tenant whose ID is empty.
	DefaultName = "default"
	keyIDBytes  = 12
)

// Tenant is the authenticated caller of an operation.
type Tenant struct {
	// ID is part of the store key of each of the tenant's records. It is empty for the default tenant, which is the
	// caller of a server without keys, and owns the records of store format 1. Every tenant can use its records.
	ID string
	// Name appears in logs and metrics. Unlike an ID, it is never derived from a key, because metrics are public.
	Name string
	// SharesServer reports whether the server has keys for more than one tenant.
	SharesServer bool
	Quotas
}

// Quotas are a tenant's optional limits. Zero selects the tenant's default share.
type Quotas struct {
	// StorageBytes bounds the total size of assets, job inputs and results.
	StorageBytes int64 `json:"storage_bytes"`
	// MaxQueueLength bounds the requests that wait for a worker on one node.
	MaxQueueLength int `json:"queue"`
	// MaxRunningJobs bounds the jobs that run on one node.
	MaxRunningJobs int `json:"running_jobs"`
}

// LimitSlots returns how many of slotCount slots the tenant may use at once. One is left for the other tenants.
func (t Tenant) LimitSlots(slotCount int) int {
	if t.SharesServer && slotCount > 1 {
		return slotCount - 1
	}
	return slotCount
}

// keyHash is the SHA-256 of an API key. Keys are looked up by hash, so the lookup time reveals nothing about them.
type keyHash = [sha256.Size]byte

// Registry is an immutable set of tenants. The zero value has no keys.
type Registry struct {
	tenants    []Tenant
	indexByKey map[keyHash]int
}

// NewRegistry returns the tenants in the file at path, unless path is empty, and one tenant for each of apiKeys that
// the file does not list.
func NewRegistry(apiKeys []string, path string) (Registry, error) {
	registry := Registry{indexByKey: map[keyHash]int{}}
	if path != "" {
		if err := registry.addFile(path); err != nil {
			return Registry{}, fmt.Errorf("--tenants-file: %w", err)
		}
	}

	for index, key := range apiKeys {
		if _, isListed := registry.Find(key); isListed {
			continue
		}
		keyTenant := Tenant{ID: deriveID(key), Name: fmt.Sprint("key-", index+1)}
		if err := registry.add(keyTenant, []string{key}); err != nil {
			return Registry{}, fmt.Errorf("--api-keys: key %d: %w", index+1, err)
		}
	}

	for index := range registry.tenants {
		registry.tenants[index].SharesServer = len(registry.tenants) > 1
	}
	return registry, nil
}

// deriveID returns the ID of the tenant of a key in --api-keys. It is stored, so it must not change between releases.
func deriveID(key string) string {
	sum := sha256.Sum256([]byte("glimpse tenant " + key))
	return "key-" + hex.EncodeToString(sum[:keyIDBytes])
}

func (r *Registry) add(t Tenant, keys []string) error {
	if slices.ContainsFunc(r.tenants, func(other Tenant) bool { return other.ID == t.ID || other.Name == t.Name }) {
		return fmt.Errorf("another tenant has the name %q or the id %q", t.Name, t.ID)
	}
	for index, key := range keys {
		if owner, exists := r.Find(key); exists {
			return fmt.Errorf("keys[%d] is already a key of the tenant %q", index, owner.Name)
		}
	}

	for _, key := range keys {
		r.indexByKey[sha256.Sum256([]byte(key))] = len(r.tenants)
	}
	r.tenants = append(r.tenants, t)
	return nil
}

// HasKeys reports whether callers must authenticate.
func (r Registry) HasKeys() bool { return len(r.indexByKey) > 0 }

// Find returns the tenant that has key.
func (r Registry) Find(key string) (Tenant, bool) {
	index, exists := r.indexByKey[sha256.Sum256([]byte(key))]
	if !exists {
		return Tenant{}, false
	}
	return r.tenants[index], true
}

// GetDefault returns the tenant whose ID is empty.
func (r Registry) GetDefault() Tenant {
	return Tenant{Name: DefaultName, SharesServer: len(r.tenants) > 1}
}

// List returns every tenant, starting with the default tenant.
func (r Registry) List() []Tenant { return append([]Tenant{r.GetDefault()}, r.tenants...) }
