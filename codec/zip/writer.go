// Package zip writes reproducible zip archives of files that are already compressed.
package zip

import (
	"archive/zip"
	"hash/crc32"
	"io"
	"strings"
)

// MediaType is the Content-Type of a zip archive.
const MediaType = "application/zip"

const (
	dosEpochDate = 1<<5 | 1 // 1 January 1980; the date 0 is invalid
	flagUTF8Name = 1 << 11
	zipVersion20 = 20
)

// Writer writes an archive whose entries are stored without compression.
type Writer struct {
	archive *zip.Writer
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer) *Writer { return &Writer{archive: zip.NewWriter(w)} }

// Add stores content, which must be at offset 0, under name and returns its size. It reads content twice, because
// streaming readers require the size and CRC of a stored entry to precede its data.
func (w *Writer) Add(name string, content io.ReadSeeker) (size int64, err error) {
	checksum := crc32.NewIEEE()
	size, err = io.Copy(checksum, content)
	if err != nil {
		return 0, err
	}
	if _, err := content.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}

	header := &zip.FileHeader{
		Name:               strings.ToValidUTF8(name, "_"),
		Flags:              flagUTF8Name,
		Method:             zip.Store,
		CreatorVersion:     zipVersion20,
		ReaderVersion:      zipVersion20,
		ModifiedDate:       dosEpochDate, //nolint:staticcheck // CreateRaw ignores Modified, its replacement.
		CRC32:              checksum.Sum32(),
		CompressedSize64:   uint64(size),
		UncompressedSize64: uint64(size),
	}
	header.SetMode(0o644)
	entry, err := w.archive.CreateRaw(header)
	if err != nil {
		return 0, err
	}
	return io.Copy(entry, content)
}

// Close writes the central directory. It does not close the underlying writer.
func (w *Writer) Close() error { return w.archive.Close() }
