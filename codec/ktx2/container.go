package ktx2

import (
	"encoding/binary"

	"glimpse/internal/apperr"
)

const identifier = "\xabKTX 20\xbb\r\n\x1a\n"

// maxSide is far above any texture limit. It prevents overflow in products of dimensions.
const maxSide = 1 << 24

// vkFormatUndefined means that the data format descriptor defines the format.
const vkFormatUndefined = 0

// Supercompression schemes.
const (
	schemeNone = iota
	schemeBasisLZ
	schemeZstandard
	schemeZlib
)

// Color models and channel types of the data format descriptor.
const (
	colorModelETC1S = 163
	colorModelUASTC = 166

	channelETC1SGGG  = 4
	channelUASTCRRRG = 5
)

// Layout of the data format descriptor, in bytes.
const (
	colorModelOffset    = 12
	firstSampleOffset   = 28
	sampleSize          = 16
	sampleChannelOffset = 3
)

// header holds the fixed fields of a file and the first entry of its level index.
type header struct {
	Identifier                         [len(identifier)]byte
	VkFormat                           uint32
	_                                  uint32 // typeSize
	Width, Height, Depth               uint32
	LayerCount, FaceCount, LevelCount  uint32
	Supercompression                   uint32
	DescriptorOffset, DescriptorLength uint32
	_, _                               uint32 // key/value data, which must not affect a glTF texture
	GlobalDataOffset, GlobalDataLength uint64
	LevelOffset, LevelLength           uint64
	_                                  uint64 // uncompressedByteLength
}

// texture is a parsed container.
type texture struct {
	header
	width, height   int
	colorModel      byte
	lastChannelType byte // of the descriptor's last sample
	globalData      []byte
	levelData       []byte
}

func parseContainer(data []byte) (texture, error) {
	var t texture
	if _, err := binary.Decode(data, binary.LittleEndian, &t.header); err != nil {
		return texture{}, newCorruptError("header")
	}
	switch {
	case string(t.Identifier[:]) != identifier:
		return texture{}, apperr.Invalid("not a KTX 2.0 file: convert the texture to KTX2, PNG or JPEG")
	case t.Height == 0 || t.Depth > 0 || t.LayerCount > 1 || t.FaceCount != 1:
		return texture{}, newUnsupportedError(
			"with height %d, depth %d, %d layers and %d faces", t.Height, t.Depth, t.LayerCount, t.FaceCount)
	case t.Width == 0 || max(t.Width, t.Height) > maxSide:
		return texture{}, newCorruptError("header")
	}
	t.width = int(t.Width)
	t.height = int(t.Height)

	descriptor := sliceRange(data, uint64(t.DescriptorOffset), uint64(t.DescriptorLength))
	if len(descriptor) < firstSampleOffset+sampleSize {
		return texture{}, newCorruptError("data format descriptor")
	}
	t.colorModel = descriptor[colorModelOffset]
	t.lastChannelType = descriptor[len(descriptor)-sampleSize+sampleChannelOffset] & 0xf

	t.globalData = sliceRange(data, t.GlobalDataOffset, t.GlobalDataLength)
	t.levelData = sliceRange(data, t.LevelOffset, t.LevelLength)
	if len(t.levelData) == 0 {
		return texture{}, newCorruptError("first level")
	}
	return t, nil
}

// sliceRange returns length bytes of data at offset, or nil if they are out of bounds.
func sliceRange(data []byte, offset, length uint64) []byte {
	size := uint64(len(data))
	if offset > size || length > size-offset {
		return nil
	}
	return data[offset : offset+length]
}
