package pool

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"glimpse/worker/protocol"
)

// Result is the output of successful work. The caller must close it.
type Result struct {
	protocol.Outcome
	QueueTime time.Duration // time spent waiting for a slot
	FetchTime time.Duration // time spent opening inputs that the worker had not cached

	file *os.File
}

// NewResult returns a Result that takes ownership of file, whose first outcome.Size bytes are the output.
func NewResult(outcome protocol.Outcome, file *os.File) *Result {
	return &Result{Outcome: outcome, file: file}
}

// Body returns a reader positioned at the start of the output. It is valid until Close or the next call to Body.
func (r *Result) Body() io.Reader {
	_, _ = r.file.Seek(0, io.SeekStart) // This cannot fail on an open regular file.
	return io.LimitReader(r.file, r.Size)
}

// ReadAt implements io.ReaderAt. It does not affect Body.
func (r *Result) ReadAt(p []byte, offset int64) (int, error) { return r.file.ReadAt(p, offset) }

// HasSameFile reports whether r and other are states of one output file.
func (r *Result) HasSameFile(other *Result) bool {
	info, err := r.file.Stat()
	otherInfo, otherErr := other.file.Stat()
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// FreeRange frees the storage of the whole blocks between start, which must be 0 or an earlier return value, and end.
// They then read as zeros. It returns the end of the last of those blocks.
func (r *Result) FreeRange(start, end int64) int64 {
	const blockBytes = 1 << 20
	end -= end % blockBytes
	if end > start {
		// A file system that cannot punch holes frees the blocks when the file is closed.
		_ = unix.Fallocate(int(r.file.Fd()), unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, start, end-start)
	}
	return end
}

// Close releases the output file.
func (r *Result) Close() { r.file.Close() }
