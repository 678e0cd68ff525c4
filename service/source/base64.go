package source

import (
	"bytes"
	"encoding/base64"
	"io"
	"slices"
)

// base64ChunkSize must be a multiple of 4, the length of one base64 quantum.
const base64ChunkSize = 32 << 10

// base64Reader decodes in large chunks, which is twice as fast as base64.NewDecoder.
type base64Reader struct {
	encoded []byte // not yet decoded
	chunk   []byte
	unread  bytes.Reader // the rest of chunk
}

// newBase64Reader returns a reader of the decoded bytes. It removes line breaks from encoded in place.
func newBase64Reader(encoded []byte) io.Reader {
	if bytes.IndexByte(encoded, '\n') >= 0 { // the base64 command wraps lines by default
		encoded = slices.DeleteFunc(encoded, func(b byte) bool { return b == '\n' || b == '\r' })
	}
	return &base64Reader{encoded: encoded}
}

func (r *base64Reader) Read(p []byte) (int, error) {
	if r.unread.Len() == 0 {
		length := min(len(r.encoded), base64ChunkSize)
		chunk, err := base64.StdEncoding.AppendDecode(r.chunk[:0], r.encoded[:length])
		if err != nil {
			return 0, err
		}
		r.encoded = r.encoded[length:]
		r.chunk = chunk
		r.unread.Reset(chunk)
	}
	return r.unread.Read(p)
}
