package vfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/charmap"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

const (
	zipMagic                  = "PK"
	centralDirectorySignature = "PK\x01\x02"
	zipFlagEncrypted          = 1
	// minEntrySize is the size in bytes that even an empty entry counts towards --max-unpacked: one disk block.
	minEntrySize = 4096
)

func (f *FileSystem) addZipEntries(data []byte, lim limits.Limits) error {
	// zip.NewReader allocates a header for every entry, so bound their number first.
	// The total is a float64 because the declared sizes can overflow an int64.
	totalSize := float64(minEntrySize * bytes.Count(data, []byte(centralDirectorySignature)))
	if err := checkUnpackedSize(totalSize, lim); err != nil {
		return err
	}

	// An insecure path yields both an archive and an error. CleanPath makes such a path safe.
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil {
		return apperr.Invalid("the zip is damaged or cut short: %v", err)
	}

	for _, entry := range archive.File {
		totalSize += max(0, float64(entry.UncompressedSize64)-minEntrySize)
		name := CleanPath(decodeEntryName(entry.Name))
		// macOS stores the attributes of each file in an AppleDouble entry with the prefix "._".
		if entry.FileInfo().IsDir() || strings.Contains("/"+name, "/._") {
			continue
		}
		f.readers[name] = sync.OnceValues(func() ([]byte, error) { return readZipEntry(entry, name) })
	}
	return checkUnpackedSize(totalSize, lim)
}

func checkUnpackedSize(size float64, lim limits.Limits) error {
	saturated := int64(min(size, math.MaxInt64/2))
	quantity := fmt.Sprintf("bytes in the zip once unpacked, counting at least %d for each entry", minEntrySize)
	return limits.Check("max-unpacked", quantity, saturated, lim.MaxUnpacked)
}

// decodeEntryName converts a name that is not UTF-8 from code page 437, the default encoding of the zip format.
func decodeEntryName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	decoded, _ := charmap.CodePage437.NewDecoder().String(name) // every byte is valid
	return decoded
}

func readZipEntry(entry *zip.File, name string) ([]byte, error) {
	if entry.Flags&zipFlagEncrypted != 0 {
		return nil, apperr.Invalid("%.200q is encrypted: create the zip without a password", name)
	}
	reader, err := entry.Open()
	if err != nil {
		return nil, apperr.Invalid("%.200q cannot be unzipped (%v): create the zip with Deflate", name, err)
	}
	defer reader.Close()

	data := make([]byte, entry.UncompressedSize64)
	_, err = io.ReadFull(reader, data)
	if err == nil {
		// The reader verifies the size and the checksum when it reaches the end.
		_, err = reader.Read(make([]byte, 1))
		if errors.Is(err, io.EOF) {
			return data, nil
		}
	}
	return nil, apperr.Invalid("%.200q is damaged in the zip: %v", name, err)
}
