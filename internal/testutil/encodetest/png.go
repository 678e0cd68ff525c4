package encodetest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// PNGHeader holds the variable fields of an IHDR chunk.
type PNGHeader struct {
	Width, Height       int
	BitDepth, ColorType byte
	Interlaced          bool
}

// BuildPNG returns a PNG file with the given chunks between IHDR and IEND.
func BuildPNG(header PNGHeader, chunks ...[]byte) []byte {
	var interlaceMethod byte
	if header.Interlaced {
		interlaceMethod = 1
	}
	ihdr := binary.BigEndian.AppendUint32(nil, uint32(header.Width))
	ihdr = binary.BigEndian.AppendUint32(ihdr, uint32(header.Height))
	ihdr = append(ihdr, header.BitDepth, header.ColorType, 0, 0, interlaceMethod)

	signature := []byte("\x89PNG\r\n\x1a\n")
	return slices.Concat(signature, BuildPNGChunk("IHDR", ihdr), slices.Concat(chunks...), BuildPNGChunk("IEND", nil))
}

// BuildPNGChunk returns a chunk with its length and CRC.
func BuildPNGChunk(chunkType string, data []byte) []byte {
	body := append([]byte(chunkType), data...)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}

// BuildPNGData compresses filtered rows into IDAT chunks of at most 8 KiB.
func BuildPNGData(rows []byte) []byte {
	var chunks []byte
	for part := range slices.Chunk(CompressZlib(rows), 8<<10) {
		chunks = append(chunks, BuildPNGChunk("IDAT", part)...)
	}
	return chunks
}

// CompressZlib returns data as a zlib stream.
func CompressZlib(data []byte) []byte {
	var compressed bytes.Buffer
	writer := Must(zlib.NewWriterLevel(&compressed, zlib.BestSpeed))
	Must(writer.Write(data))
	writer.Close()
	return compressed.Bytes()
}
