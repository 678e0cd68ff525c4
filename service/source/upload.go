package source

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/worker/pool"
)

// UploadIndex locates the files in an upload's content. Its JSON form is stored in job records.
type UploadIndex struct {
	Files []File          `json:"files,omitempty"` // multipart files
	Data  map[string]File `json:"data,omitempty"`  // decoded data sources, by field path
}

// Upload is the files in a request's body.
type Upload struct {
	index    UploadIndex
	resolver *Resolver
	buffer   *memfile.Buffer
	content  pool.Input // opening it ensures that buffer is filled
}

// NewUpload returns an empty upload, which the caller must close.
func (r *Resolver) NewUpload() *Upload {
	buffer := r.config.Budget.NewBuffer()
	return &Upload{resolver: r, buffer: buffer, content: NewBufferedInput("", buffer)}
}

// RestoreUpload rebuilds an upload from its stored Index and Content. It calls openContent only if a worker
// requests one of the files. The caller must close the upload.
func (r *Resolver) RestoreUpload(index UploadIndex, openContent func(context.Context) io.Reader) *Upload {
	buffer := r.config.Budget.NewBuffer()
	content := newLazyInput("", buffer, func(ctx context.Context) ([]memfile.Entry, error) {
		entry, err := buffer.Add("", openContent(ctx))
		return []memfile.Entry{entry}, err
	})
	return &Upload{index: index, resolver: r, buffer: buffer, content: content}
}

// Index returns the locations of the files in Content.
func (u *Upload) Index() UploadIndex { return u.index }

// Content returns a reader of the concatenated files.
func (u *Upload) Content() *io.SectionReader { return u.buffer.Reader(u.buffer.WholeEntry()) }

// Close frees the files. It is idempotent.
func (u *Upload) Close() { u.buffer.Close() }

// AddFile reads one file of a multipart body.
func (u *Upload) AddFile(field, name string, content io.Reader) error {
	if len(u.index.Files) == maxFileCount {
		return errTooManyFiles
	}

	file, err := u.resolver.addFile(u.buffer, name, content)
	if err != nil {
		return err
	}
	file.Field = field
	u.index.Files = append(u.index.Files, file)
	return nil
}

// AddData decodes the base64 text of the data source at fieldPath. It can overwrite encoded.
func (u *Upload) AddData(fieldPath string, encoded []byte) error {
	file, err := u.resolver.addFile(u.buffer, "data", newBase64Reader(encoded))
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return apperr.Invalid(`%s.data: expected standard base64 with padding, and no "data:" prefix`, fieldPath)
	}
	if err != nil {
		return err
	}

	if u.index.Data == nil {
		u.index.Data = map[string]File{}
	}
	u.index.Data[fieldPath] = file
	return nil
}

func (u *Upload) resolveData(fieldPath string) pool.Input {
	return u.newInput([]File{u.index.Data[fieldPath]})
}

// resolveFile looks up a file by field name and then by file name. The input also contains the upload's other
// files, which the model can refer to.
func (u *Upload) resolveFile(name string) (pool.Input, error) {
	files := u.index.Files
	index := slices.IndexFunc(files, func(file File) bool { return file.Field == name })
	if index < 0 {
		fileName := strings.ReplaceAll(name, `\`, "/")
		index = slices.IndexFunc(files, func(file File) bool { return file.Name == fileName })
	}
	if index < 0 {
		return pool.Input{}, newMissingFileError(name, files)
	}
	return u.newInput(slices.Concat(files[index:index+1], files[:index], files[index+1:])), nil
}

func newMissingFileError(name string, files []File) error {
	if len(files) == 0 {
		return apperr.Invalid("%.100q was not uploaded: send the request as multipart, with that file", name)
	}

	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	return apperr.Invalid("%.100q is not in the upload, which has %s", name, apperr.QuoteNames(names))
}

func (u *Upload) newInput(files []File) pool.Input {
	open := func(ctx context.Context) (pool.Files, error) {
		content, err := u.content.Open(ctx)
		return pool.Files{Buffer: content.Buffer, Entries: getEntries(files)}, err
	}
	return pool.Input{Key: computeCacheKey(files), Open: open}
}
