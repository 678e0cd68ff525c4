package webp_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/webp"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

// roundTrip encodes im and decodes it with dwebp.
func roundTrip(t *testing.T, im pixel.Image, quality int) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := webp.Encode(&file, im, quality); err != nil {
		t.Fatal(err)
	}
	decoded := encodetest.RunTool(t, file.Bytes(), "dwebp", "-quiet", "-o", "-", "--", "-")
	return encodetest.Must(png.Decode(bytes.NewReader(decoded)))
}

func newTranslucentImage() pixel.Image {
	im := encodetest.NewPaddedSphereImage(color.NRGBA{})
	for i := 3; i < len(im.Pix); i += 4 {
		im.Pix[i] &= byte(i / 7)
	}
	return im
}

func TestEncode_PSNRFollowsQuality(t *testing.T) {
	encodetest.ExpectPSNRFollowsQuality(t, func(im pixel.Image, quality int) image.Image {
		return roundTrip(t, im, quality)
	})
}

func TestEncode_Lossless(t *testing.T) {
	im := newTranslucentImage()
	encodetest.ExpectSamePixels(t, roundTrip(t, im, encoding.LosslessQuality), im.NRGBA())
}

func TestEncode_LossyPreservesAlpha(t *testing.T) {
	im := newTranslucentImage()
	source := im.NRGBA()
	decoded := roundTrip(t, im, 30).(*image.NRGBA)
	for y := range im.Height {
		for x := range im.Width {
			if actual, expected := decoded.NRGBAAt(x, y).A, source.NRGBAAt(x, y).A; actual != expected {
				t.Fatalf("alpha at (%d, %d) is %d, expected %d", x, y, actual, expected)
			}
		}
	}
}

func TestEncode_MaxSide(t *testing.T) {
	if err := webp.Encode(io.Discard, pixel.NewImage(nil, 1, webp.MaxSide), 80); err != nil {
		t.Error(err)
	}
}
