// Package png decodes PNG textures and encodes rendered images as PNG.
package png

import (
	"encoding/binary"
	"hash/crc32"
)

const signature = "\x89PNG\r\n\x1a\n"

// A chunk consists of the data length, the type, the data, and a CRC of the type and data.
const (
	chunkHeaderSize = 8
	chunkOverhead   = 12
)

// Color types of the IHDR chunk.
const (
	colorTypeGray      = 0
	colorTypeRGB       = 2
	colorTypeIndexed   = 3
	colorTypeGrayAlpha = 4
	colorTypeRGBA      = 6
)

func appendChunk(dst []byte, chunkType string, data []byte) []byte {
	start := len(dst)
	dst = beginChunk(dst, chunkType)
	dst = append(dst, data...)
	return endChunk(dst, start)
}

// beginChunk appends a chunk header with a placeholder for the length.
func beginChunk(dst []byte, chunkType string) []byte {
	dst = append(dst, 0, 0, 0, 0)
	return append(dst, chunkType...)
}

// endChunk sets the length of the chunk at dst[start:] and appends its CRC.
func endChunk(dst []byte, start int) []byte {
	binary.BigEndian.PutUint32(dst[start:], uint32(len(dst)-start-chunkHeaderSize))
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start+4:]))
}
