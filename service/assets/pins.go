package assets

import (
	"context"
	"errors"
	"strings"
	"time"

	"glimpse/service/store"
)

func pinKey(key store.Key, owner string) string { return key.Token() + "." + owner }

// Pin keeps an asset's blobs readable until owner calls Unpin, even if the asset is deleted.
//
// Pin writes the pin and then reads the record, while Delete removes the record and then reads the pins.
// In any interleaving, at least one of them observes the other's write.
func (s *Store) Pin(ctx context.Context, key store.Key, owner string) (Asset, error) {
	asset, err := s.Get(ctx, key)
	if err != nil {
		return Asset{}, err
	}
	key.TenantID = asset.TenantID
	if err := s.pins.CreateIfAbsent(ctx, pinKey(key, owner), struct{}{}); err != nil {
		return Asset{}, err
	}

	record, err := s.records.Get(ctx, key.String())
	if err == nil {
		return record.Value, nil
	}
	_ = s.Unpin(ctx, key.ID, owner, asset) // on failure, DeleteOrphans removes the pin
	if errors.Is(err, store.ErrNotFound) {
		return Asset{}, newNotFoundError(key.ID)
	}
	return Asset{}, err
}

// Unpin removes owner's pin. It is idempotent.
func (s *Store) Unpin(ctx context.Context, id, owner string, asset Asset) error {
	key := store.Key{TenantID: asset.TenantID, ID: id}
	if err := s.pins.Delete(ctx, pinKey(key, owner)); err != nil {
		return err
	}
	return s.discardIfUnused(ctx, key, asset)
}

func (s *Store) discardIfUnused(ctx context.Context, key store.Key, asset Asset) error {
	inUse, err := s.isBlobInUse(ctx, key, asset.File.Name)
	if err != nil {
		return err
	}
	if !inUse {
		s.blobs.Discard(ctx, asset.File, asset.Description)
	}
	return nil
}

// isBlobInUse reports whether the record for key refers to blobName, or key has a pin.
func (s *Store) isBlobInUse(ctx context.Context, key store.Key, blobName string) (bool, error) {
	record, err := s.records.Get(ctx, key.String())
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return true, err
	}
	if blobName == record.Value.File.Name || blobName == record.Value.Description.Name {
		return true, nil
	}

	_, err = s.pins.Get(ctx, pinKey(key, ">"))
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return true, err
}

// OwnerExistsFunc reports whether the owner of a pin still exists.
type OwnerExistsFunc func(owner string) (bool, error)

// DeleteOrphans deletes what crashes left at least minAge ago: pins whose owner does not exist, and blobs with
// neither a record nor a pin.
func (s *Store) DeleteOrphans(ctx context.Context, minAge time.Duration, ownerExists OwnerExistsFunc) error {
	if err := s.deleteOrphanedPins(ctx, minAge, ownerExists); err != nil {
		return err
	}
	return s.blobs.DeleteOrphans(ctx, blobKind, minAge, func(key store.Key, blobName string) (bool, error) {
		return s.isBlobInUse(ctx, key, blobName)
	})
}

func (s *Store) deleteOrphanedPins(ctx context.Context, minAge time.Duration, ownerExists OwnerExistsFunc) error {
	for pin, err := range s.pins.Scan(ctx, 0) {
		if err != nil {
			return err
		}
		if time.Since(pin.WrittenAt) < minAge {
			break
		}

		_, owner, _ := strings.Cut(pin.Key, ".")
		exists, err := ownerExists(owner)
		if err != nil {
			return err
		}
		if exists {
			continue
		}
		if err := s.pins.DeleteRecord(ctx, pin); err != nil {
			return err
		}
	}
	return nil
}
