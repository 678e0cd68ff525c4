package ktx2

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"glimpse/internal/testutil/encodetest"
)

var fixtureNames = []string{"etc1s", "etc1s-alpha", "etc1s-grey", "etc1s-texel", "uastc-zstd", "uastc-modes"}

func readFixture(name string) []byte {
	return encodetest.Must(os.ReadFile(filepath.Join("testdata", name)))
}

func decodePixels(tb testing.TB, data []byte) []byte {
	tb.Helper()
	return encodetest.DecodeTwice(tb, data, Decode).Pix
}

// buildFile returns a file with one level. If vkFormat is vkFormatUndefined, the level is UASTC.
func buildFile(vkFormat, scheme, width, height uint32, level []byte) []byte {
	descriptor := make([]byte, firstSampleOffset+sampleSize)
	descriptor[colorModelOffset] = colorModelUASTC
	headerSize := binary.Size(header{})
	encodedHeader := encodetest.Must(binary.Append(nil, binary.LittleEndian, header{
		Identifier:       [len(identifier)]byte([]byte(identifier)),
		VkFormat:         vkFormat,
		Width:            width,
		Height:           height,
		FaceCount:        1,
		Supercompression: scheme,
		DescriptorOffset: uint32(headerSize),
		DescriptorLength: uint32(len(descriptor)),
		LevelOffset:      uint64(headerSize + len(descriptor)),
		LevelLength:      uint64(len(level)),
	}))
	return slices.Concat(encodedHeader, descriptor, level)
}

// replaceUint32 returns a copy of data with value at offset.
func replaceUint32(data []byte, offset int, value uint32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[offset:], value)
	return data
}

func compressZstandard(data []byte) []byte {
	return encodetest.Must(zstd.NewWriter(nil)).EncodeAll(data, nil)
}

func benchmarkDecode(b *testing.B, data []byte) {
	dst := decodePixels(b, data)
	b.SetBytes(int64(len(dst)))
	for b.Loop() {
		encodetest.Must(Decode(dst, data))
	}
}
