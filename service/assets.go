package service

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"time"

	"glimpse/internal/jsonutil"
	"glimpse/internal/memfile"
	"glimpse/service/assets"
	"glimpse/service/source"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// AssetUpload is a file to describe or store, not yet read.
type AssetUpload struct {
	// Size is the declared size in bytes, or -1 if it is unknown.
	Size    int64
	Content io.Reader
	// ZipEntry selects the model to describe in a zip that contains several.
	ZipEntry string
	// TTL is how long PutAsset keeps the file. 0 keeps it until it is deleted.
	TTL time.Duration
}

// DescribedFile is the result of PutAsset and InspectFile.
type DescribedFile struct {
	ID          string // the SHA-256 of the file, in hex
	Description []byte // JSON
}

// PutAsset loads a file on a worker, and stores it with its description if it is valid. timeout starts when the
// file has been read.
func (s *Service) PutAsset(
	ctx context.Context, caller tenant.Tenant, upload AssetUpload, timeout time.Duration,
) (DescribedFile, error) {
	buffer := s.resolver.ForTenant(caller).Budget().NewBuffer()
	defer buffer.Close()
	file, err := s.describeUpload(ctx, caller, upload, buffer, timeout)
	if err != nil {
		return DescribedFile{}, err
	}

	asset := assets.Upload{ID: file.ID, File: buffer.Reader(buffer.WholeEntry()), Description: file.Description}
	if upload.TTL > 0 {
		asset.Expires = time.Now().Add(upload.TTL).UTC()
	}
	return file, s.assets.Put(ctx, caller, asset)
}

// InspectFile is PutAsset, except that it stores nothing.
func (s *Service) InspectFile(
	ctx context.Context, caller tenant.Tenant, upload AssetUpload, timeout time.Duration,
) (DescribedFile, error) {
	buffer := s.resolver.ForTenant(caller).Budget().NewBuffer()
	defer buffer.Close()
	return s.describeUpload(ctx, caller, upload, buffer, timeout)
}

// describeUpload reads upload into buffer, which must be empty, and loads it on a worker.
func (s *Service) describeUpload(
	ctx context.Context, caller tenant.Tenant, upload AssetUpload, buffer *memfile.Buffer, timeout time.Duration,
) (DescribedFile, error) {
	if err := s.resolver.ForTenant(caller).Budget().CheckCapacity(upload.Size); err != nil {
		return DescribedFile{}, err
	}
	hasher := sha256.New()
	entry, err := buffer.Add(source.AssetEntryName, io.TeeReader(upload.Content, hasher))
	if err != nil {
		return DescribedFile{}, err
	}
	id := hex.EncodeToString(hasher.Sum(nil))

	ctx, cancel := withRenderTimeout(ctx, timeout)
	defer cancel()
	result, err := s.dispatcher.Describe(ctx, caller, source.NewBufferedInput(id, buffer, entry), upload.ZipEntry)
	if err != nil {
		return DescribedFile{}, err
	}
	defer result.Close()
	description, err := buildDescription(result, FileIdentity{ID: id, Bytes: entry.Size, Entry: upload.ZipEntry})
	return DescribedFile{ID: id, Description: description}, err
}

// FileIdentity holds the members that the service adds to a worker's description of a file.
type FileIdentity struct {
	ID    string `json:"id" doc:"The SHA-256 of the file, in hex."`
	Bytes int64  `json:"bytes" doc:"The size of the file."`
	Entry string `json:"entry,omitempty" doc:"The model that is described, if the entry parameter chose it in a zip."`
}

func buildDescription(result *pool.Result, identity FileIdentity) ([]byte, error) {
	members := map[string]jsontext.Value{}
	if err := json.UnmarshalRead(result.Body(), &members); err != nil {
		return nil, err
	}
	return jsonutil.Marshal(struct {
		FileIdentity
		Members map[string]jsontext.Value `json:",embed"`
	}{FileIdentity: identity, Members: members})
}

// OpenAssetDescription returns the JSON description of an asset. Its content is readable until ctx is cancelled.
func (s *Service) OpenAssetDescription(ctx context.Context, caller tenant.Tenant, id string) (File, error) {
	asset, err := s.assets.Get(ctx, store.Key{TenantID: caller.ID, ID: id})
	if err != nil {
		return File{}, err
	}
	return File{
		ContentType: "application/json",
		Size:        asset.Description.Size,
		Content:     s.assets.Open(ctx, asset.Description),
	}, nil
}

// DeleteAsset deletes an asset. Jobs that are already queued can still read it.
func (s *Service) DeleteAsset(ctx context.Context, caller tenant.Tenant, id string) error {
	return s.assets.Delete(ctx, store.Key{TenantID: caller.ID, ID: id})
}

// CheckAsset returns an error unless the caller can render the asset.
func (s *Service) CheckAsset(ctx context.Context, caller tenant.Tenant, id string) error {
	_, err := s.assets.GetCached(ctx, store.Key{TenantID: caller.ID, ID: id})
	return err
}

// ListAssets returns a page of assets, oldest first.
func (s *Service) ListAssets(
	ctx context.Context, caller tenant.Tenant, options store.PageOptions,
) (assets.AssetPage, error) {
	return s.assets.List(ctx, caller.ID, options)
}
