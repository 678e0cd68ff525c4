package assets

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"glimpse/service/store"
	"glimpse/service/tenant"
)

// Upload is a file to store.
type Upload struct {
	ID          string
	File        *io.SectionReader
	Description []byte
	// Expires is zero for a permanent asset.
	Expires time.Time
}

// Put stores upload as an asset of owner. If owner already has it, Put only extends its lifetime.
func (s *Store) Put(ctx context.Context, owner tenant.Tenant, upload Upload) error {
	key := store.Key{TenantID: owner.ID, ID: upload.ID}.String()
	if !upload.Expires.IsZero() {
		if err := s.scheduleExpiry(ctx, key, upload.Expires); err != nil {
			return err
		}
	}

	for {
		record, err := s.records.Get(ctx, key)
		if err == nil {
			err = s.extendLifetime(ctx, record, upload.Expires)
		} else if errors.Is(err, store.ErrNotFound) {
			err = s.createAsset(ctx, owner, key, upload)
		}
		if !errors.Is(err, store.ErrConflict) { // otherwise a concurrent upload or deletion came first
			return err
		}
	}
}

func (s *Store) extendLifetime(ctx context.Context, record store.Record[Asset], expires time.Time) error {
	current := record.Value.Expires
	if current.IsZero() || (!expires.IsZero() && expires.Before(current)) {
		return nil
	}
	record.Value.Expires = expires
	return s.records.Replace(ctx, record)
}

func (s *Store) createAsset(ctx context.Context, owner tenant.Tenant, key string, upload Upload) error {
	asset := Asset{TenantID: owner.ID, Created: time.Now().UTC(), Expires: upload.Expires}
	blobOwner := store.BlobOwner{Tenant: owner, Kind: blobKind, ID: upload.ID}
	var err error
	asset.File, err = s.blobs.Put(ctx, blobOwner, store.Input, io.NewSectionReader(upload.File, 0, upload.File.Size()),
		upload.File.Size())
	if err != nil {
		return err
	}
	asset.Description, err = s.blobs.Put(ctx, blobOwner, store.Input, bytes.NewReader(upload.Description),
		int64(len(upload.Description)))
	if err != nil {
		s.blobs.Discard(ctx, asset.File)
		return err
	}

	err = s.records.Create(ctx, key, asset)
	if errors.Is(err, store.ErrConflict) {
		s.blobs.Discard(ctx, asset.File, asset.Description)
	}
	return err
}
