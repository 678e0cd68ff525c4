package source

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"hash"
	"io"

	"github.com/minio/highwayhash"

	"glimpse/internal/memfile"
)

// File is a file in a memfile.Buffer.
type File struct {
	memfile.Entry
	// Field is the name of its multipart field, if any.
	Field string `json:"field,omitempty"`
	// Version differs between files whose contents differ.
	Version string `json:"version"`
}

// hashKey is secret, so clients cannot construct collisions. That permits HighwayHash (Alakuijala, Cox and
// Wassenberg, 2016), which is several times as fast as SHA-256.
var hashKey = generateHashKey()

func generateHashKey() []byte {
	key := make([]byte, highwayhash.Size)
	rand.Read(key)
	return key
}

func newHasher() hash.Hash {
	hasher, _ := highwayhash.New128(hashKey) // fails only for a key of the wrong length
	return hasher
}

// addFile appends content to buffer. The file's Version is its hash if HashContent is set, and otherwise random.
func (r *Resolver) addFile(buffer *memfile.Buffer, name string, content io.Reader) (File, error) {
	if !r.config.HashContent {
		entry, err := buffer.Add(name, content)
		return File{Entry: entry, Version: rand.Text()}, err
	}

	hasher := newHasher()
	entry, err := buffer.Add(name, io.TeeReader(content, hasher))
	return File{Entry: entry, Version: hex.EncodeToString(hasher.Sum(nil))}, err
}

// computeCacheKey returns a key that depends on the order, names and versions of files.
func computeCacheKey(files []File) string {
	hasher := newHasher()
	for _, file := range files {
		fmt.Fprintf(hasher, "%q %s\n", file.Name, file.Version)
	}
	return hex.EncodeToString(hasher.Sum(nil))
}

func getEntries(files []File) []memfile.Entry {
	entries := make([]memfile.Entry, len(files))
	for i, file := range files {
		entries[i] = file.Entry
	}
	return entries
}
