package source

import (
	"io"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/internal/memfile"
)

// maxFileCount bounds the files in one upload, and the files that one model refers to.
const maxFileCount = 10_000

var errTooManyFiles = apperr.New(apperr.LimitExceeded,
	"more than %d files: pack them into a .glb or a .zip", maxFileCount)

// readWithinLimit calls add to append content to buffer. It fails as soon as buffer is known to exceed
// --max-upload. size is the size of content, or -1 if it is unknown.
func (r *Resolver) readWithinLimit(
	buffer *memfile.Buffer, content io.Reader, size int64, add func(io.Reader) (File, error),
) (File, error) {
	usedBytes := buffer.WholeEntry().Size
	if err := r.checkTotalSize(usedBytes + size); err != nil {
		return File{}, err
	}
	if err := r.config.Budget.CheckCapacity(size); err != nil {
		return File{}, err
	}

	// Reading one byte past the limit distinguishes oversized content from content that fits exactly.
	file, err := add(io.LimitReader(content, r.config.MaxUpload-usedBytes+1))
	if err != nil {
		return File{}, err
	}
	return file, r.checkTotalSize(buffer.WholeEntry().Size)
}

func (r *Resolver) checkTotalSize(size int64) error {
	return limits.Check("max-upload", "bytes in the model and its files", size, r.config.MaxUpload)
}
