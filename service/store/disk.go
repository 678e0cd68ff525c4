package store

import (
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"glimpse/internal/apperr"
)

const (
	// reservedDiskBytes is disk space that new jobs and blobs cannot use, so that accepted jobs can still
	// record their final status.
	reservedDiskBytes = 32 << 20

	// JetStream writes to disk in order to delete, and other programs can use up reservedDiskBytes. The placeholder
	// file holds space for deletions in that case. It is the size of JetStream's largest block.
	placeholderFileName = "reserved-space"
	placeholderBytes    = 8 << 20
)

var errDiskFull = apperr.New(apperr.StorageFull, "the disk that holds --data-dir is full")

// checkDiskSpace rejects a write if only reservedDiskBytes remain. A write for which canUseReserve is true is
// rejected only once the server has failed.
func (e *embeddedServer) checkDiskSpace(canUseReserve bool) error {
	if canUseReserve && !e.isUnhealthy.Load() {
		return nil
	}
	if e.isDiskFull() {
		return errDiskFull
	}
	return nil
}

func (e *embeddedServer) isDiskFull() bool { return e.getFreeDiskBytes() < reservedDiskBytes }

func (e *embeddedServer) getFreeDiskBytes() int64 {
	var fileSystem unix.Statfs_t
	if unix.Statfs(e.directory, &fileSystem) != nil {
		return math.MaxInt64 // the write reports the error
	}
	return int64(fileSystem.Bavail) * fileSystem.Bsize
}

// createPlaceholder creates the placeholder file if it is absent and the disk has space. It ignores errors, because
// not every file system can allocate space in advance.
func (e *embeddedServer) createPlaceholder() {
	if e.getFreeDiskBytes() < reservedDiskBytes+placeholderBytes {
		return
	}
	file, err := os.OpenFile(filepath.Join(e.directory, placeholderFileName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	_ = unix.Fallocate(int(file.Fd()), 0, 0, placeholderBytes)
}

// freeSpaceForDeletion removes the placeholder file if a deletion could otherwise fail.
func (e *embeddedServer) freeSpaceForDeletion() {
	if e.getFreeDiskBytes() < placeholderBytes {
		_ = os.Remove(filepath.Join(e.directory, placeholderFileName)) // an earlier deletion may have removed it
	}
}
