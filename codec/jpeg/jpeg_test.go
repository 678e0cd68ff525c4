package jpeg_test

import (
	"bytes"
	"image"
	stdjpeg "image/jpeg"
	"strings"
	"testing"

	"glimpse/codec/jpeg"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

func decode(t *testing.T, data []byte, coreCount int) []byte {
	t.Helper()
	return encodetest.DecodeTwice(t, data, func(dst, data []byte) (pixel.Image, error) {
		return jpeg.Decode(dst, data, coreCount)
	}).Pix
}

func TestDecode_Grayscale(t *testing.T) {
	actual := decode(t, encodetest.RunTool(t, []byte("P5\n3 1\n255\n\x50\x50\x50"), "cjpeg"), 1)
	if expected := bytes.Repeat([]byte{0x50, 0x50, 0x50, 255}, 3); !bytes.Equal(actual, expected) {
		t.Errorf("pixels are %v, expected %v", actual, expected)
	}
}

func TestDecode_IndependentOfCoreCount(t *testing.T) {
	_, ppm := encodetest.NewGradient(1031, 1043)
	for i := 100; i < len(ppm); i++ { // adds noise after the header
		ppm[i] ^= byte(i * i >> 5)
	}
	for _, options := range []string{
		"-sample 2x2", "-sample 2x1", "-sample 1x2", "-sample 1x1", "-sample 2x2,1x1,1x2", "-sample 1x4", "-sample 1x3",
		"-grayscale", "-restart 3B",
	} {
		data := encodetest.RunTool(t, ppm, "cjpeg", strings.Fields(options)...)
		expected := decode(t, data, 1)
		for _, coreCount := range []int{3, 16} {
			if !bytes.Equal(decode(t, data, coreCount), expected) {
				t.Errorf("%s: the pixels differ with %d cores", options, coreCount)
			}
		}
	}
}

func TestEncode_PSNRFollowsQuality(t *testing.T) {
	encodetest.ExpectPSNRFollowsQuality(t, func(im pixel.Image, quality int) image.Image {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, im, quality); err != nil {
			t.Fatal(err)
		}
		return encodetest.Must(stdjpeg.Decode(&file))
	})
}
