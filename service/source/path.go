package source

import (
	"context"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/worker/pool"
)

const (
	// maxPathCacheFiles bounds the total number of files in the cached manifests.
	maxPathCacheFiles = 20_000

	// Upper bounds on the resolution of file timestamps, with and without a sub-second part.
	fineTimestampResolution   = 20 * time.Millisecond
	coarseTimestampResolution = 2 * time.Second
)

var errFileChanged = apperr.New(apperr.Conflict, "a file changed while it was being read: try again")

// resolvePath resolves a model under the scene root. Files are identified by inode, size and timestamps, so a
// cached model costs one stat per file and no read. They are copied for the worker rather than mapped, because
// truncating a mapped file would crash it.
func (r *Resolver) resolvePath(requestedPath string, buffer *memfile.Buffer) (pool.Input, error) {
	name, err := r.toRootRelativePath(requestedPath)
	if err != nil {
		return pool.Input{}, err
	}

	if cached, ok := r.pathCache.Get(name); ok && cached.isCurrent(r.config.SceneRoot) {
		return newLazyInput(cached.cacheKey, buffer, func(context.Context) ([]memfile.Entry, error) {
			return r.rereadModel(name, cached, buffer)
		}), nil
	}

	current, entries, err := r.readModel(name, nil, buffer)
	if err != nil {
		return pool.Input{}, err
	}
	r.pathCache.Put(name, current, len(current.versions))
	return NewBufferedInput(current.cacheKey, buffer, entries...), nil
}

// rereadModel copies the files of cached into buffer, and fails if they no longer match it.
func (r *Resolver) rereadModel(name string, cached *manifest, buffer *memfile.Buffer) ([]memfile.Entry, error) {
	current, entries, err := r.readModel(name, cached, buffer)
	if err != nil {
		return nil, err
	}
	if current.cacheKey != cached.cacheKey {
		return nil, errFileChanged
	}
	return entries, nil
}

func (r *Resolver) toRootRelativePath(requestedPath string) (string, error) {
	if r.config.SceneRoot == "" {
		return "", apperr.New(apperr.Forbidden, "path sources are disabled: upload the file, or set --scene-root")
	}

	name := filepath.Clean(strings.ReplaceAll(requestedPath, `\`, "/"))
	if filepath.IsAbs(name) {
		name, _ = filepath.Rel(r.config.SceneRoot, name) // cannot fail for two absolute paths
	}
	if !filepath.IsLocal(name) {
		return "", apperr.New(apperr.Forbidden, "%.200q is outside --scene-root", requestedPath)
	}
	return name, nil
}

// manifest lists the files of a model under the scene root, as they were when it was read.
type manifest struct {
	cacheKey   string
	references []string // paths of the files that the model refers to
	// versions is keyed by path. It covers the model, its references, and each directory that was searched for
	// an inexact match.
	versions map[string]string
}

// isCurrent reports whether no file has changed. It does not need os.Root: a file with an unchanged version is
// the same file that was opened inside the root.
func (m *manifest) isCurrent(root string) bool {
	for name, version := range m.versions {
		info, err := os.Stat(root + "/" + name)
		if err != nil || getFileVersion(info) != version {
			return false
		}
	}
	return true
}

// getFileVersion returns a string that changes whenever the file does.
func getFileVersion(info fs.FileInfo) string {
	stat := info.Sys().(*syscall.Stat_t)
	resolution := fineTimestampResolution
	if stat.Ctim.Nsec == 0 {
		resolution = coarseTimestampResolution
	}

	// A file that changed within the current clock tick can change again and keep its timestamps.
	if time.Since(time.Unix(stat.Ctim.Unix())).Abs() < resolution {
		return rand.Text()
	}
	return fmt.Sprint(stat.Dev, stat.Ino, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano())
}
