package ktx2

import (
	"bytes"
	"image"
	"image/png"
	"runtime"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/encodetest"
)

func TestDecode_MatchesReferenceTranscoder(t *testing.T) {
	for _, name := range fixtureNames {
		expected := encodetest.Must(png.Decode(bytes.NewReader(readFixture(name + ".png")))).(*image.NRGBA)
		data := readFixture(name + ".ktx2")
		width, height, err := Size(data)
		if err != nil || image.Pt(width, height) != expected.Rect.Size() {
			t.Fatalf("%s: size %d×%d, error %v; expected %v", name, width, height, err, expected.Rect.Size())
		}

		actual := decodePixels(t, data)
		for texel := range width * height {
			actualTexel, expectedTexel := actual[4*texel:][:4], expected.Pix[4*texel:][:4]
			if !bytes.Equal(actualTexel, expectedTexel) {
				t.Errorf("%s: texel (%d, %d) is %v, expected %v",
					name, texel%width, texel/width, actualTexel, expectedTexel)
				break
			}
		}
	}
}

func TestDecode_UncompressedFormats(t *testing.T) {
	stored := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	for _, test := range []struct {
		vkFormats  []uint32
		texelBytes int
		expected   []byte
	}{
		{vkFormats: []uint32{9, 15}, texelBytes: 1, expected: []byte{1, 0, 0, 255, 2, 0, 0, 255}},
		{vkFormats: []uint32{16, 22}, texelBytes: 2, expected: []byte{1, 2, 0, 255, 3, 4, 0, 255}},
		{vkFormats: []uint32{23, 29}, texelBytes: 3, expected: []byte{1, 2, 3, 255, 4, 5, 6, 255}},
		{vkFormats: []uint32{30, 36}, texelBytes: 3, expected: []byte{3, 2, 1, 255, 6, 5, 4, 255}},
		{vkFormats: []uint32{37, 43}, texelBytes: 4, expected: stored},
		{vkFormats: []uint32{44, 50}, texelBytes: 4, expected: []byte{3, 2, 1, 4, 7, 6, 5, 8}},
	} {
		level := stored[:2*test.texelBytes]
		for scheme, compressed := range map[uint32][]byte{
			schemeNone:      level,
			schemeZstandard: compressZstandard(level),
			schemeZlib:      encodetest.CompressZlib(level),
		} {
			for _, vkFormat := range test.vkFormats {
				actual := decodePixels(t, buildFile(vkFormat, scheme, 1, 2, compressed))
				if !bytes.Equal(actual, test.expected) {
					t.Errorf("format %d, scheme %d: pixels are %v, expected %v",
						vkFormat, scheme, actual, test.expected)
				}
			}
		}
	}
}

func TestDecode_TwoChannelTextures(t *testing.T) {
	for name, channelType := range map[string]byte{
		"etc1s-alpha.ktx2": channelETC1SGGG,
		"uastc-zstd.ktx2":  channelUASTCRRRG,
	} {
		data := readFixture(name)
		stored := decodePixels(t, data)
		parsed := encodetest.Must(parseContainer(data))
		data[parsed.DescriptorOffset+parsed.DescriptorLength-sampleSize+sampleChannelOffset] = channelType

		actual := decodePixels(t, data)
		for i := 0; i < len(actual); i += 4 {
			if expected := []byte{stored[i], stored[i+3], 0, 255}; !bytes.Equal(actual[i:i+4], expected) {
				t.Fatalf("%s: texel %d is %v, expected %v", name, i/4, actual[i:i+4], expected)
			}
		}
	}
}

func TestDecode_InvalidUASTCBlockIsMagenta(t *testing.T) {
	for name, firstWord := range map[string]uint32{"reserved mode": 0x45, "pattern 11 of mode 3": 0x03 | 11<<20} {
		level := replaceUint32(make([]byte, uastcBlockSize), 0, firstWord)
		actual := decodePixels(t, buildFile(vkFormatUndefined, schemeNone, 1, 1, level))
		if !bytes.Equal(actual, []byte{255, 0, 255, 255}) {
			t.Errorf("%s: the texel is %v", name, actual)
		}
	}
}

func TestDecode_InvalidFileFailsWithoutLargeAllocation(t *testing.T) {
	const vkFormatRGBA8 = 37
	etc1s := readFixture("etc1s.ktx2")
	parsed := encodetest.Must(parseContainer(etc1s))
	globalOffset := int(parsed.GlobalDataOffset)
	oneBlock := make([]byte, uastcBlockSize)
	oversized := make([]byte, 32<<20)

	for _, test := range []struct {
		expected string
		data     []byte
	}{
		{expected: "not a KTX 2.0", data: replaceUint32(etc1s, 4, 0)},
		{expected: "6 faces", data: replaceUint32(etc1s, 36, 6)},
		{expected: "3 layers", data: replaceUint32(etc1s, 32, 3)},
		{expected: "vkFormat 145", data: replaceUint32(etc1s, 12, 145)},
		{expected: "color model 167", data: replaceUint32(etc1s, int(parsed.DescriptorOffset)+colorModelOffset, 167)},
		{expected: "supercompression 9", data: buildFile(vkFormatUndefined, 9, 4, 4, oneBlock)},
		{expected: "header", data: replaceUint32(etc1s, 20, 1<<31)},
		{expected: "descriptor", data: replaceUint32(etc1s, 48, 1<<31)},
		{expected: "BasisLZ header", data: replaceUint32(etc1s, 72, 8)},
		{expected: "codebooks", data: replaceUint32(etc1s, globalOffset, 0)},
		{expected: "codebooks", data: replaceUint32(etc1s, globalOffset+4, 3)},
		{expected: "ETC1S blocks", data: replaceUint32(etc1s, globalOffset+28, 20)},
		{expected: "first level", data: buildFile(vkFormatUndefined, schemeNone, 16384, 16384, oneBlock)},
		{expected: "first level", data: buildFile(vkFormatRGBA8, schemeZstandard, 4, 4, compressZstandard(oversized))},
		{expected: "first level", data: buildFile(vkFormatRGBA8, schemeZlib, 4, 4, encodetest.CompressZlib(oversized))},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(nil, test.data)
		runtime.ReadMemStats(&after)

		encodetest.ExpectError(t, err, apperr.InvalidInput, test.expected)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
			t.Errorf("%s: allocated %d bytes", test.expected, allocated)
		}
	}
}

func TestDecode_RejectsEveryTruncation(t *testing.T) {
	for _, name := range fixtureNames {
		data := readFixture(name + ".ktx2")
		for size := range data {
			if _, err := Decode(nil, data[:size]); apperr.KindOf(err) != apperr.InvalidInput {
				t.Fatalf("%s truncated to %d bytes: error is %v", name, size, err)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range fixtureNames {
		f.Add(readFixture(name + ".ktx2"))
	}
	f.Add(buildFile(23, schemeZlib, 2, 2, encodetest.CompressZlib(make([]byte, 12))))
	f.Fuzz(func(t *testing.T, data []byte) {
		width, height, err := Size(data)
		if err == nil && width*height > 1<<16 {
			return
		}
		im, err := Decode(nil, data)
		if apperr.KindOf(err) == apperr.InvalidInput {
			return
		}
		if err != nil || im.Size() != image.Pt(width, height) || len(im.Pix) != 4*width*height {
			t.Errorf("size %d×%d gave %d bytes and error %v", width, height, len(im.Pix), err)
		}
	})
}

// Random blocks of every mode are the worst case for branch prediction.
func BenchmarkUASTC(b *testing.B) {
	const side = 2048
	parsed := encodetest.Must(parseContainer(readFixture("uastc-modes.ktx2")))
	level := bytes.Repeat(parsed.levelData, 512)[:side*side]
	benchmarkDecode(b, buildFile(vkFormatUndefined, schemeNone, side, side, level))
}
