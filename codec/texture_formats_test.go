package codec_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
)

// quadrantPixels is a 2x2 image: red and green above blue and blue.
var quadrantPixels = []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}

func encodeQuadrants(t testing.TB, encode func(io.Writer, image.Image) error) []byte {
	src := image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{
		color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255},
	})
	src.Pix = []byte{0, 1, 2, 2}
	var encoded bytes.Buffer
	if err := encode(&encoded, src); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func encodeQuadrantsAsAVIF(t testing.TB) []byte {
	directory := t.TempDir()
	input, output := filepath.Join(directory, "a.png"), filepath.Join(directory, "a.avif")
	if err := os.WriteFile(input, encodeQuadrants(t, png.Encode), 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := exec.Command("avifenc", "--lossless", input, output).CombinedOutput(); err != nil {
		t.Fatalf("avifenc: %v: %s", err, log)
	}
	data, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func buildTGA(imageType, depth, descriptor byte, colorMap []byte, pixels ...byte) []byte {
	header := []byte{2: imageType, 12: 2, 14: 2, 16: depth, 17: descriptor}
	if colorMap != nil {
		header[1], header[5], header[7] = 1, byte(len(colorMap)/3), 24
	}
	return slices.Concat(header, colorMap, pixels)
}

func encodeQuadrantFiles(t testing.TB) map[string][]byte {
	return map[string][]byte{
		"AVIF": encodeQuadrantsAsAVIF(t),
		"BMP":  encodeQuadrants(t, bmp.Encode),
		"GIF":  encodeQuadrants(t, func(w io.Writer, src image.Image) error { return gif.Encode(w, src, nil) }),
		"TIFF": encodeQuadrants(t, func(w io.Writer, src image.Image) error { return tiff.Encode(w, src, nil) }),

		"TGA bottom-up":     buildTGA(2, 24, 0, nil, 255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 255, 0),
		"TGA run-length":    buildTGA(10, 32, 0x20, nil, 1, 0, 0, 255, 0, 0, 255, 0, 0, 0x81, 255, 0, 0, 0),
		"TGA 16-bit":        buildTGA(2, 16, 0x20, nil, 0, 0x7c, 0xe0, 3, 31, 0, 31, 0),
		"TGA mapped, right": buildTGA(1, 8, 0x30, []byte{0, 0, 255, 0, 255, 0, 255, 0, 0}, 1, 0, 2, 2),
	}
}

func TestDecode_OtherTextureFormats(t *testing.T) {
	for name, data := range encodeQuadrantFiles(t) {
		actual, err := codec.DecodeInto(bytes.Repeat([]byte{7}, 16), data, limits.Default())
		if err != nil || !bytes.Equal(actual.Pix, quadrantPixels) {
			t.Errorf("%s: decoded %v, %v", name, actual.Pix, err)
		}
		if _, err := codec.Decode(data[:len(data)*2/3], limits.Default()); apperr.KindOf(err) != apperr.InvalidInput {
			t.Errorf("%s, truncated: error %v", name, err)
		}
	}
}

func FuzzDecodeOtherTextureFormats(f *testing.F) {
	for _, data := range encodeQuadrantFiles(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		actual, err := codec.Decode(data, limits.Limits{MaxTextureSide: 256, MaxTexels: 1 << 16})
		if err != nil && apperr.KindOf(err) == apperr.Internal || len(actual.Pix) != 4*actual.Width*actual.Height {
			t.Errorf("decoded %d bytes for %v, %v", len(actual.Pix), actual.Size(), err)
		}
	})
}
