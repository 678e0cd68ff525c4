// Package container reads and writes the outer layer of a .gltf or .glb file: the GLB chunks, the JSON encoding and
// the URIs of external files. It uses no cgo and no decoder, so the client can import it.
package container

import (
	"bytes"
	"encoding/binary"

	"glimpse/internal/apperr"
)

const (
	glbMagic        = "glTF"
	glbVersion      = 2
	glbHeaderSize   = 12 // magic, version, total length
	chunkHeaderSize = 8  // length, type
	chunkAlignment  = 4
	chunkTypeJSON   = "JSON"
	chunkTypeBinary = "BIN\x00"
)

func isGLB(data []byte) bool { return bytes.HasPrefix(data, []byte(glbMagic)) }

// splitGLB returns the JSON chunk of a GLB and its binary chunk, which is nil if absent.
func splitGLB(data []byte) (jsonChunk, binaryChunk []byte, err error) {
	if len(data) < glbHeaderSize+chunkHeaderSize {
		return nil, nil, apperr.Invalid("the GLB is cut short: it has only %d bytes", len(data))
	}
	if version := binary.LittleEndian.Uint32(data[len(glbMagic):]); version != glbVersion {
		return nil, nil, apperr.Invalid("the GLB has version %d: export it as glTF 2.0", version)
	}

	// Some exporters write an incorrect total length in the header, so only the chunk lengths are used.
	remaining := data[glbHeaderSize:]
	for len(remaining) >= chunkHeaderSize && binaryChunk == nil {
		length := int(binary.LittleEndian.Uint32(remaining))
		chunkType := string(remaining[4:chunkHeaderSize])
		remaining = remaining[chunkHeaderSize:]
		if length > len(remaining) {
			if jsonChunk != nil && chunkType != chunkTypeBinary {
				break // trailing bytes that are not a chunk
			}
			return nil, nil, apperr.Invalid("the GLB is cut short: its %q chunk declares %d bytes but has %d",
				bytes.TrimRight([]byte(chunkType), "\x00"), length, len(remaining))
		}

		switch {
		case chunkType == chunkTypeJSON && jsonChunk == nil:
			jsonChunk = bytes.TrimRight(remaining[:length], "\x00")
		case chunkType == chunkTypeBinary:
			binaryChunk = remaining[:length]
		}
		remaining = remaining[length:]
	}

	if jsonChunk == nil {
		return nil, nil, apperr.Invalid("the GLB does not begin with a JSON chunk")
	}
	return jsonChunk, binaryChunk, nil
}

// EncodeGLB returns a GLB with the given chunks. It omits binaryChunk if that is empty.
func EncodeGLB(jsonChunk, binaryChunk []byte) []byte {
	capacity := glbHeaderSize + 2*(chunkHeaderSize+chunkAlignment) + len(jsonChunk) + len(binaryChunk)
	glb := make([]byte, glbHeaderSize, capacity)
	glb = appendChunk(glb, chunkTypeJSON, jsonChunk, ' ')
	if len(binaryChunk) > 0 {
		glb = appendChunk(glb, chunkTypeBinary, binaryChunk, 0)
	}

	copy(glb, glbMagic)
	binary.LittleEndian.PutUint32(glb[4:], glbVersion)
	binary.LittleEndian.PutUint32(glb[8:], uint32(len(glb)))
	return glb
}

func appendChunk(glb []byte, chunkType string, data []byte, paddingByte byte) []byte {
	padding := bytes.Repeat([]byte{paddingByte}, -len(data)&(chunkAlignment-1))
	glb = binary.LittleEndian.AppendUint32(glb, uint32(len(data)+len(padding)))
	glb = append(glb, chunkType...)
	glb = append(glb, data...)
	return append(glb, padding...)
}
