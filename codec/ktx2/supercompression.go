package ktx2

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// The capacity limit rejects a frame that is larger than the texture's dimensions imply.
var getZstandardDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
})

// decompressLevel reverses the supercompression of level 0, which must yield exactly size bytes.
func (t texture) decompressLevel(size int) (level []byte, err error) {
	switch t.Supercompression {
	case schemeNone:
		level = t.levelData
	case schemeZstandard:
		level, err = decompressZstandard(t.levelData, size)
	case schemeZlib:
		level, err = decompressZlib(t.levelData, size)
	default:
		return nil, newUnsupportedError("supercompression %d of this format", t.Supercompression)
	}
	if err != nil || len(level) != size {
		return nil, newCorruptError("first level")
	}
	return level, nil
}

func decompressZstandard(data []byte, size int) ([]byte, error) {
	decoder, err := getZstandardDecoder()
	if err != nil {
		return nil, err
	}
	return decoder.DecodeAll(data, make([]byte, 0, size))
}

func decompressZlib(data []byte, size int) ([]byte, error) {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// Reading one extra byte verifies the checksum and detects a stream that is too long.
	level := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = level.ReadFrom(io.LimitReader(reader, int64(size)+1))
	return level.Bytes(), err
}
