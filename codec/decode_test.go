package codec_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

// These files contain encodetest.NewGradient(45, 37).
var cmykFixtures = []string{"testdata/cmyk.jpg", "testdata/ycck.jpg"}

func decodeInto(dst, data []byte) (pixel.Image, error) {
	return codec.DecodeInto(dst, data, limits.Default())
}

// encodeJPEGAndWebPVariants returns encodings of ppm, and the CMYK fixtures.
func encodeJPEGAndWebPVariants(t testing.TB, ppm []byte) map[string][]byte {
	files := map[string][]byte{}
	for _, command := range []string{
		"cjpeg -quality 97",
		"cjpeg -quality 97 -progressive",
		"cjpeg -quality 97 -sample 2x2,1x1,1x2",
		"cjpeg -quality 97 -rgb",
		"cjpeg -quality 97 -arithmetic -restart 1",
		"cwebp -quiet -q 100 -o - -- -",
		"cwebp -quiet -lossless -o - -- -",
	} {
		args := strings.Fields(command)
		files[command] = encodetest.RunTool(t, ppm, args[0], args[1:]...)
	}
	for _, path := range cmykFixtures {
		files[path] = encodetest.Must(os.ReadFile(path))
	}
	return files
}

func TestDecode_JPEGAndWebPVariants(t *testing.T) {
	const width, height, tolerance = 45, 37, 6
	expected, ppm := encodetest.NewGradient(width, height)

	for name, data := range encodeJPEGAndWebPVariants(t, ppm) {
		im := encodetest.DecodeTwice(t, data, decodeInto)
		if im.Width != width || im.Height != height {
			t.Fatalf("%s: size is %v, expected %d by %d", name, im.Size(), width, height)
		}
		for i, actual := range im.Pix {
			if max(actual, expected[i])-min(actual, expected[i]) > tolerance {
				t.Fatalf("%s: byte %d is %d, expected %d", name, i, actual, expected[i])
			}
		}

		_, err := decodeInto(nil, data[:len(data)*9/10])
		encodetest.ExpectError(t, err, apperr.InvalidInput, "corrupt or truncated")
	}
}

func TestDecode_CorruptPNG(t *testing.T) {
	valid, _ := encodetest.NewRandomPNG(encodetest.PNGHeader{Width: 40, Height: 40, BitDepth: 8, ColorType: 6})
	bitFlipped := slices.Clone(valid)
	bitFlipped[len(bitFlipped)/2] ^= 1

	// The image has several bands, so the error must also stop those that wait for the failing one.
	header := encodetest.PNGHeader{Width: 1, Height: 500, BitDepth: 8}
	rows := bytes.Repeat([]byte{2, 1}, header.Height)
	invalidFilterRows := slices.Clone(rows)
	invalidFilterRows[2*100] = 5
	encodetest.SetCoreCount(t, 4)

	for expected, file := range map[string][]byte{
		"within a chunk":           valid[:len(valid)/2],
		"checksum":                 bitFlipped,
		"ends before the last row": encodetest.BuildPNG(header, encodetest.BuildPNGData(rows[:2*100])),
		"invalid compressed data":  encodetest.BuildPNG(header, encodetest.BuildPNGChunk("IDAT", []byte("x\x01\x07"))),
		"unknown filter":           encodetest.BuildPNG(header, encodetest.BuildPNGData(invalidFilterRows)),
		"corrupt or truncated":     encodetest.BuildPNG(header),
	} {
		_, err := decodeInto(nil, file)
		encodetest.ExpectError(t, err, apperr.InvalidInput, expected)
	}
}

func TestDecode_ChecksLimitsBeforeDecoding(t *testing.T) {
	buildFile := func(width, height int) []byte {
		header := encodetest.PNGHeader{Width: width, Height: height, BitDepth: 8, ColorType: 6}
		return encodetest.BuildPNG(header, encodetest.BuildPNGChunk("IDAT", []byte("invalid")))
	}
	_, err := codec.Decode(buildFile(16385, 1), limits.Default())
	encodetest.ExpectError(t, err, apperr.LimitExceeded, "--max-texture-side")
	_, err = codec.Decode(buildFile(10, 11), limits.Limits{MaxTextureSide: 11, MaxTexels: 109})
	encodetest.ExpectError(t, err, apperr.LimitExceeded, "--max-texels")
}

func TestDecode_UnknownFormat(t *testing.T) {
	_, err := codec.Decode([]byte("DDS |"), limits.Default())
	encodetest.ExpectError(t, err, apperr.InvalidInput, `begins with "DDS |"`)
}

func TestDecodeHDR_ChecksLimitsBeforeDecoding(t *testing.T) {
	for flag, resolution := range map[string]string{
		"--max-texture-side": "-Y 1 +X 16385",
		"--max-unpacked":     "-Y 16384 +X 16384",
	} {
		_, err := codec.DecodeHDR([]byte("#?RADIANCE\n\n"+resolution+"\n"), limits.Default())
		encodetest.ExpectError(t, err, apperr.LimitExceeded, flag)
	}
}

func FuzzDecode(f *testing.F) {
	_, ppm := encodetest.NewGradient(17, 9)
	for _, data := range encodeJPEGAndWebPVariants(f, ppm) {
		f.Add(data)
	}
	for _, header := range encodetest.ListPNGHeaders(5, 4) {
		file, _ := encodetest.NewRandomPNG(header)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		im, err := codec.Decode(data, limits.Limits{MaxTextureSide: 256, MaxTexels: 1 << 16})
		if apperr.KindOf(err) != apperr.Internal {
			return
		}
		if err != nil || im.Pix == nil || len(im.Pix) != 4*im.Width*im.Height {
			t.Fatalf("size %v, %d bytes, error %v", im.Size(), len(im.Pix), err)
		}
		encodetest.DecodeTwice(t, data, decodeInto)
	})
}
