// Package source resolves the sources that a request names to inputs for a worker.
package source

import (
	"context"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/internal/cache"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/service/assets"
	"glimpse/service/source/fetch"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// Config configures a Resolver.
type Config struct {
	// MaxUpload is the maximum total size in bytes of a model and the files that it refers to.
	MaxUpload int64
	// SceneRoot is the directory that path sources are relative to. If it is empty, they are rejected.
	SceneRoot string
	// HashContent derives cache keys from content. Without a scene cache, hashing is wasted work.
	HashContent bool

	Budget  *memfile.Budget
	Fetcher *fetch.Client
	Assets  *assets.Store
}

// Resolver resolves the sources of one tenant. It is safe for concurrent use.
type Resolver struct {
	config    Config
	tenantID  string
	pathCache *cache.LRU[string, *manifest]
	resolvers *sync.Map // tenant ID to *Resolver
}

// NewResolver returns the resolver of the default tenant.
func NewResolver(config Config) *Resolver {
	pathCache := cache.NewLRU[string, *manifest](maxPathCacheFiles)
	r := &Resolver{config: config, pathCache: pathCache, resolvers: &sync.Map{}}
	r.resolvers.Store("", r)
	return r
}

// ForTenant returns owner's resolver. It must be called on the result of NewResolver.
func (r *Resolver) ForTenant(owner tenant.Tenant) *Resolver {
	resolver, exists := r.resolvers.Load(owner.ID)
	if !exists {
		created := *r
		created.tenantID = owner.ID
		if budget := r.config.Budget; owner.SharesServer {
			created.config.Budget = budget.NewShare(budget.Limit - budget.Limit/4) // the rest is for other tenants
		}
		resolver, _ = r.resolvers.LoadOrStore(owner.ID, &created)
	}
	return resolver.(*Resolver)
}

// Budget returns the tenant's share of Config.Budget.
func (r *Resolver) Budget() *memfile.Budget { return r.config.Budget }

// ScopeInput makes input's cache key specific to the tenant. With shared entries, the speed of a render would reveal
// whether another tenant has the same file.
func (r *Resolver) ScopeInput(input pool.Input) pool.Input {
	input.Key = store.Key{TenantID: r.tenantID, ID: input.Key}.Token()
	return input
}

// Attachments is the data that accompanies a request.
type Attachments struct {
	Upload *Upload
	// PinnedAssets holds a job's assets by ID. They stay readable after they are deleted.
	PinnedAssets map[string]assets.Asset
}

// InputSet is the resolved inputs of one request.
type InputSet struct {
	Inputs    map[string]pool.Input // by field path
	Downloads DownloadReport
	buffers   []*memfile.Buffer
}

// Close frees the data that was read for the inputs.
func (s *InputSet) Close() {
	for _, buffer := range s.buffers {
		buffer.Close()
	}
}

// ResolveInputs resolves sources, reading only what it needs to compute their cache keys. The caller must close
// the result.
func (r *Resolver) ResolveInputs(
	ctx context.Context, sources []request.SourceRef, attachments Attachments,
) (*InputSet, error) {
	type location struct{ asset, url, path, file string }
	inputsByLocation := map[location]pool.Input{} // a model that is added many times is read once

	set := &InputSet{Inputs: make(map[string]pool.Input, len(sources))}
	for _, source := range sources {
		key := location{asset: source.Asset, url: source.URL, path: source.Path, file: source.File}
		if input, ok := inputsByLocation[key]; ok && source.Data == nil {
			set.Inputs[source.FieldPath] = input
			continue
		}

		buffer := r.config.Budget.NewBuffer()
		set.buffers = append(set.buffers, buffer)
		input, err := r.resolveSource(ctx, source, attachments, buffer, &set.Downloads)
		if err != nil {
			set.Close()
			return nil, err
		}
		input = r.ScopeInput(input)
		inputsByLocation[key] = input
		set.Inputs[source.FieldPath] = input
	}
	return set, nil
}

// Validate returns the error that ResolveInputs would, except that it checks only the syntax and address of URLs.
func (r *Resolver) Validate(ctx context.Context, sources []request.SourceRef, attachments Attachments) error {
	var localSources []request.SourceRef
	for _, source := range sources {
		if source.URL == "" {
			localSources = append(localSources, source)
			continue
		}
		if err := r.config.Fetcher.CheckURL(ctx, source.URL); err != nil {
			return apperr.WithFieldPath(source.FieldPath+".url", err)
		}
	}

	set, err := r.ResolveInputs(ctx, localSources, attachments)
	if err != nil {
		return err
	}
	set.Close()
	return nil
}

func (r *Resolver) resolveSource(
	ctx context.Context, source request.SourceRef, attachments Attachments, buffer *memfile.Buffer,
	report *DownloadReport,
) (pool.Input, error) {
	switch {
	case source.Asset != "":
		input, err := r.resolveAsset(ctx, source.Asset, attachments.PinnedAssets, buffer)
		return input, apperr.WithFieldPath(source.FieldPath+".asset", err)
	case source.URL != "":
		input, err := r.resolveURL(ctx, source.URL, buffer, report)
		return input, apperr.WithFieldPath(source.FieldPath+".url", err)
	case source.Path != "":
		input, err := r.resolvePath(source.Path, buffer)
		return input, apperr.WithFieldPath(source.FieldPath+".path", err)
	case source.File != "":
		input, err := attachments.Upload.resolveFile(source.File)
		return input, apperr.WithFieldPath(source.FieldPath+".file", err)
	default:
		return attachments.Upload.resolveData(source.FieldPath), nil
	}
}

func (r *Resolver) resolveAsset(
	ctx context.Context, id string, pinnedAssets map[string]assets.Asset, buffer *memfile.Buffer,
) (pool.Input, error) {
	asset, isPinned := pinnedAssets[id]
	if !isPinned {
		var err error
		asset, err = r.config.Assets.GetCached(ctx, store.Key{TenantID: r.tenantID, ID: id})
		if err != nil {
			return pool.Input{}, err
		}
	}

	return newLazyInput(id, buffer, func(ctx context.Context) ([]memfile.Entry, error) {
		entry, err := buffer.Add(AssetEntryName, r.config.Assets.Open(ctx, asset.File))
		return []memfile.Entry{entry}, err
	}), nil
}
