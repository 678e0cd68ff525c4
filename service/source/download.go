package source

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/model/format"
	"glimpse/model/vfs"
	"glimpse/worker/pool"
)

const maxConcurrentDownloads = 8

// resolveURL downloads a model and the files that it refers to. It downloads them for every request, because
// the content at a URL can change.
func (r *Resolver) resolveURL(
	ctx context.Context, rawURL string, buffer *memfile.Buffer, report *DownloadReport,
) (pool.Input, error) {
	d := &downloader{resolver: r, report: report, buffer: buffer}
	model, modelURL, err := d.downloadFile(ctx, rawURL, "")
	if err != nil {
		return pool.Input{}, err
	}
	uris, err := findReferences(buffer, path.Base(modelURL.Path), model.Entry)
	if err != nil {
		return pool.Input{}, err
	}
	model.Name = getRedactedFileName(modelURL.Path, uris)

	references, err := d.downloadReferences(ctx, modelURL, model.Name, uris)
	if err != nil {
		return pool.Input{}, err
	}
	textures, err := d.downloadLibraryTextures(ctx, references)
	if err != nil {
		return pool.Input{}, err
	}
	files := []File{model}
	for _, reference := range slices.Concat(references, textures) {
		files = append(files, reference.File)
	}
	return NewBufferedInput(computeCacheKey(files), buffer, getEntries(files)...), nil
}

// getRedactedFileName names a downloaded model without the directories of urlPath, which can contain a token
// and would appear in errors. It substitutes one placeholder directory for each ".." that uris need.
func getRedactedFileName(urlPath string, uris []string) string {
	parentCount := 0
	for _, uri := range uris {
		parentCount = max(parentCount, strings.Count(uri, ".."))
	}
	depth := min(parentCount, strings.Count(vfs.CleanPath(urlPath), "/"))
	return strings.Repeat("_/", depth) + path.Base("/"+urlPath)
}

// downloader downloads the files of one model into one buffer.
type downloader struct {
	resolver    *Resolver
	report      *DownloadReport
	bufferMutex sync.Mutex
	buffer      *memfile.Buffer
}

// downloadFile returns the file and its URL after redirects.
func (d *downloader) downloadFile(ctx context.Context, rawURL, name string) (File, *url.URL, error) {
	download, err := d.resolver.config.Fetcher.Get(ctx, rawURL)
	if err != nil {
		return File{}, nil, err
	}
	defer download.Close()

	d.bufferMutex.Lock()
	defer d.bufferMutex.Unlock()
	file, err := d.resolver.readWithinLimit(d.buffer, download, download.Size, func(content io.Reader) (File, error) {
		return d.resolver.addFile(d.buffer, name, content)
	})
	if err != nil && ctx.Err() != nil {
		return File{}, nil, context.Cause(ctx)
	}
	return file, download.URL, err
}

// downloadedFile is a file with its URL after redirects.
type downloadedFile struct {
	File
	url *url.URL
}

// downloadLibraryTextures downloads the files that the material libraries among references refer to.
func (d *downloader) downloadLibraryTextures(
	ctx context.Context, references []downloadedFile,
) ([]downloadedFile, error) {
	var textures []downloadedFile
	fileCount := len(references)
	for _, library := range references {
		if !format.IsMaterialLibrary(library.Name) {
			continue
		}
		uris, err := findReferences(d.buffer, library.Name, library.Entry)
		if err != nil {
			return nil, err
		}
		if fileCount += len(uris); fileCount > maxFileCount {
			return nil, errTooManyFiles
		}
		downloaded, err := d.downloadReferences(ctx, library.url, library.Name, uris)
		if err != nil {
			return nil, err
		}
		textures = append(textures, downloaded...)
	}
	return textures, nil
}

// downloadReferences omits the files that cannot be downloaded. The loader reports those that the model requires.
func (d *downloader) downloadReferences(
	ctx context.Context, modelURL *url.URL, modelName string, uris []string,
) ([]downloadedFile, error) {
	downloaded := make([]*downloadedFile, len(uris))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrentDownloads)
	for i, uri := range uris {
		group.Go(func() (err error) {
			downloaded[i], err = d.downloadReference(ctx, modelURL, modelName, uri)
			return apperr.WithFieldPath(fmt.Sprintf("%.200q", uri), err)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	var files []downloadedFile
	for _, file := range downloaded {
		if file != nil {
			files = append(files, *file)
		}
	}
	return files, nil
}

// downloadReference downloads the file that uri denotes or, if there is none, the first substitute that exists. It
// returns nil if the file is unavailable, which is an error only if the loader needs the file.
func (d *downloader) downloadReference(
	ctx context.Context, modelURL *url.URL, modelName, uri string,
) (*downloadedFile, error) {
	exactURL := resolveReference(modelURL, uri)
	var firstErr error
	for _, fileURL := range listCandidateURLs(modelURL, exactURL, uri) {
		file, finalURL, err := d.downloadFile(ctx, fileURL, vfs.GetDownloadPath(modelName, uri))
		kind := apperr.KindOf(err)
		switch {
		case err == nil && fileURL != exactURL:
			d.report.addWarning("%.200q is not a URI of a file on the model's host: "+
				"used the file with that name near the model", uri)
			return &downloadedFile{File: file, url: finalURL}, nil
		case err == nil:
			return &downloadedFile{File: file, url: finalURL}, nil
		case kind == apperr.UpstreamFailure || kind == apperr.Forbidden: // the file may exist, so use no substitute
			d.report.addFailure(modelName, uri, err)
			return nil, nil
		case kind == apperr.InvalidInput: // S3 responds with 403 for a missing key
			firstErr = cmp.Or(firstErr, err)
		case kind != apperr.NotFound:
			return nil, err
		}
	}
	if firstErr != nil {
		d.report.addFailure(modelName, uri, firstErr)
	}
	return nil, nil
}

// resolveReference resolves uri as RFC 3986 section 5.2 specifies. It returns "" if uri is invalid or leaves the
// model's origin.
func resolveReference(modelURL *url.URL, uri string) string {
	resolved, err := modelURL.Parse(strings.ReplaceAll(uri, `\`, "/"))
	if err != nil || resolved.Scheme != modelURL.Scheme || !strings.EqualFold(resolved.Host, modelURL.Host) {
		return ""
	}
	return resolved.String()
}

// listCandidateURLs returns exactURL, unless it is empty, and then the URL of each path that uri could denote in a
// file system.
func listCandidateURLs(modelURL *url.URL, exactURL, uri string) []string {
	var candidates []string
	if exactURL != "" {
		candidates = append(candidates, exactURL)
	}
	for _, name := range vfs.ListCandidatePaths(modelURL.Path, uri) {
		fileURL := url.URL{Scheme: modelURL.Scheme, User: modelURL.User, Host: modelURL.Host, Path: "/" + name}
		if fileURL.String() != exactURL {
			candidates = append(candidates, fileURL.String())
		}
	}
	return candidates
}
