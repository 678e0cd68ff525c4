package assets

import (
	"cmp"
	"context"
	"time"

	"glimpse/service/store"
)

// AssetSummary is an asset as the list shows it.
type AssetSummary struct {
	ID      string    `json:"id" doc:"The SHA-256 of the file, in hex."`
	Bytes   int64     `json:"bytes"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero" doc:"Absent if the asset is permanent."`
}

// AssetPage is one page of the list of assets, oldest first.
type AssetPage struct {
	Assets []AssetSummary `json:"assets"`
	Next   uint64         `json:"next,omitzero,string" doc:"The after parameter of the next page. Absent on the last page."`
}

// List returns a page of the assets that a tenant can use.
func (s *Store) List(ctx context.Context, tenantID string, options store.PageOptions) (AssetPage, error) {
	page := AssetPage{Assets: []AssetSummary{}}
	for record, err := range s.records.ScanVisible(ctx, tenantID, options.After) {
		if err != nil {
			return AssetPage{}, err
		}
		if len(page.Assets) == options.Limit {
			page.Next = record.Revision - 1
			break
		}
		if record.Value.isExpired() {
			continue
		}
		page.Assets = append(page.Assets, AssetSummary{
			ID:      store.ParseKey(record.Key).ID,
			Bytes:   record.Value.File.Size,
			Created: cmp.Or(record.Value.Created, record.WrittenAt.UTC()),
			Expires: record.Value.Expires,
		})
	}
	return page, nil
}
