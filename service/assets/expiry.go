package assets

import (
	"context"
	"errors"
	"time"

	"glimpse/service/store"
)

// scheduleExpiry makes DeleteExpired examine the asset with the given key at or after expires.
func (s *Store) scheduleExpiry(ctx context.Context, key string, expires time.Time) error {
	_, err := s.expiries.Update(ctx, key, func(scheduled *time.Time) bool {
		isLater := expires.After(*scheduled)
		*scheduled = expires
		return isLater
	})
	return err
}

// DeleteExpired deletes the temporary assets that have expired. Its time does not depend on the permanent ones.
func (s *Store) DeleteExpired(ctx context.Context) error {
	for expiry, err := range s.expiries.Scan(ctx, 0) {
		if err != nil {
			return err
		}
		if time.Now().Before(expiry.Value) {
			continue
		}
		if err := s.deleteIfExpired(ctx, expiry.Key); err != nil {
			return err
		}
		if err := s.expiries.DeleteRecord(ctx, expiry); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) deleteIfExpired(ctx context.Context, key string) error {
	record, err := s.records.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil || !record.Value.isExpired() {
		return err
	}
	return s.deleteRecord(ctx, record)
}
