package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"glimpse/service/store"
)

const (
	// minOrphanAge is much longer than the time between writing a blob and writing the record that refers to it.
	minOrphanAge = time.Hour

	minCleanupInterval = 500 * time.Millisecond
	maxCleanupInterval = time.Minute
)

// runCleanup periodically deletes expired jobs, expired assets and orphaned data until ctx is cancelled. Every
// node runs it, so each step is idempotent.
func (m *Manager) runCleanup(ctx context.Context) {
	interval := min(max(m.config.ResultTTL/4, minCleanupInterval), maxCleanupInterval)
	var lastOrphanScan time.Time
	for sleep(ctx, interval) {
		err := cmp.Or(m.deleteExpiredJobs(ctx), m.deps.Assets.DeleteExpired(ctx))
		if err == nil && time.Since(lastOrphanScan) > minOrphanAge {
			err = cmp.Or(m.deleteOrphans(ctx, minOrphanAge), m.reportUnknownTenants(ctx))
			if err == nil {
				lastOrphanScan = time.Now()
			}
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("storage cleanup failed", "error", err)
		}
	}
}

func (m *Manager) deleteExpiredJobs(ctx context.Context) error {
	for state, err := range m.states.Scan(ctx, 0) {
		if err != nil {
			return err
		}
		if time.Since(state.WrittenAt) < m.config.ResultTTL {
			break // the remaining states were written later
		}
		if !state.Value.Ended() {
			continue
		}
		if err := m.deleteJob(ctx, state); err != nil {
			return err
		}
	}
	return nil
}

// deleteOrphans deletes the blobs and asset pins that are at least minAge old and to which no job refers.
func (m *Manager) deleteOrphans(ctx context.Context, minAge time.Duration) error {
	for _, kind := range []string{blobKind, store.ReservationKind} {
		err := m.blobs.DeleteOrphans(ctx, kind, minAge, func(key store.Key, blobName string) (bool, error) {
			return m.isBlobInUse(ctx, key, blobName)
		})
		if err != nil {
			return err
		}
	}

	return m.deps.Assets.DeleteOrphans(ctx, minAge, func(instanceKey string) (bool, error) {
		_, exists, err := m.findSpecByInstanceKey(ctx, instanceKey)
		return exists, err
	})
}

// isBlobInUse reports whether the job has not ended, or blobName is its result.
func (m *Manager) isBlobInUse(ctx context.Context, key store.Key, blobName string) (bool, error) {
	spec, err := m.specs.Get(ctx, key.String())
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return true, err
	}

	state, err := m.getState(ctx, spec)
	return !state.Ended() || blobName == state.ResultBlob.Name, err
}

// reportUnknownTenants logs the tenants that have data and no key. Their data is kept, because a key can be absent by
// mistake, or on some nodes only.
func (m *Manager) reportUnknownTenants(ctx context.Context) error {
	sizeByID, err := m.blobs.GetSizeByTenant(ctx)
	for _, known := range m.deps.Tenants.List() {
		delete(sizeByID, known.ID)
	}
	for id, size := range sizeByID {
		slog.Warn("a tenant that has no key holds data: use its id in --tenants-file to reach it",
			"id", id, "bytes", size)
	}
	return err
}
