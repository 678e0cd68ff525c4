package webp

import (
	"encoding/binary"
	"image"
	"slices"
)

// The container is that of RFC 9649, section 2.
const (
	chunkHeaderBytes = 8
	fileHeaderBytes  = chunkHeaderBytes + len("WEBP")
	animationFlag    = 0x02
	alphaFlag        = 0x10
)

// buildChunk returns a RIFF chunk whose payload is the concatenation of parts, padded to an even size.
func buildChunk(fourCC string, parts ...[]byte) []byte {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	header := binary.LittleEndian.AppendUint32([]byte(fourCC), uint32(size))
	return slices.Concat(slices.Concat([][]byte{header}, parts, [][]byte{make([]byte, size%2)})...)
}

func buildFile(chunks ...[]byte) []byte {
	return buildChunk("RIFF", append([][]byte{[]byte("WEBP")}, chunks...)...)
}

func buildExtendedHeader(flags byte, size image.Point) []byte {
	return buildChunk("VP8X", appendUint24([]byte{flags, 0, 0, 0}, size.X-1, size.Y-1))
}

func appendUint24(dst []byte, values ...int) []byte {
	for _, value := range values {
		dst = append(dst, byte(value), byte(value>>8), byte(value>>16))
	}
	return dst
}
