package png_test

import (
	"bytes"
	"testing"

	"glimpse/codec/png"
	"glimpse/internal/testutil/encodetest"
)

func expectDecodedPixels(t *testing.T, header encodetest.PNGHeader) {
	t.Helper()
	file, expected := encodetest.NewRandomPNG(header)
	if !bytes.Equal(encodetest.DecodeTwice(t, file, png.Decode).Pix, expected) {
		t.Errorf("%+v: the pixels differ", header)
	}
}

func TestDecode_AllColorTypesAndDepths(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 3}, {517, 131}} {
		for _, header := range encodetest.ListPNGHeaders(size[0], size[1]) {
			expectDecodedPixels(t, header)
		}
	}
}

func TestDecode_LargeImageOnManyCores(t *testing.T) {
	encodetest.SetCoreCount(t, 16)
	expectDecodedPixels(t, encodetest.PNGHeader{Width: 1100, Height: 900, BitDepth: 8, ColorType: 2})
}

func TestDecode_ColorKey(t *testing.T) {
	file := encodetest.BuildPNG(
		encodetest.PNGHeader{Width: 2, Height: 1, BitDepth: 8},
		encodetest.BuildPNGChunk("tRNS", []byte{0, 9}),
		encodetest.BuildPNGData([]byte{0, 9, 8}),
	)
	actual := encodetest.DecodeTwice(t, file, png.Decode).Pix
	if expected := []byte{9, 9, 9, 0, 8, 8, 8, 255}; !bytes.Equal(actual, expected) {
		t.Errorf("pixels are %v, expected %v", actual, expected)
	}
}

func TestDecode_IgnoresDataAfterLastRow(t *testing.T) {
	rows := append([]byte{0, 9}, make([]byte, 1<<20)...)
	file := encodetest.BuildPNG(encodetest.PNGHeader{Width: 1, Height: 1, BitDepth: 8}, encodetest.BuildPNGData(rows))
	actual := encodetest.DecodeTwice(t, file, png.Decode).Pix
	if expected := []byte{9, 9, 9, 255}; !bytes.Equal(actual, expected) {
		t.Errorf("pixels are %v, expected %v", actual, expected)
	}
}
