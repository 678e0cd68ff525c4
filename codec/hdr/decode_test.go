package hdr_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"glimpse/codec/hdr"
	"glimpse/internal/apperr"
	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/encodetest"
)

const (
	header      = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n"
	dimPixel    = "\x80\x40\x00\x81" // (1, 0.5, 0)
	brightPixel = "\x80\x10\x00\x83" // (4, 0.5, 0)

	// Each row encodes seven dim pixels followed by a bright one.
	flatRow       = dimPixel + dimPixel + dimPixel + dimPixel + dimPixel + dimPixel + dimPixel + brightPixel
	pixelRunRow   = dimPixel + "\x01\x01\x01\x06" + brightPixel
	channelRunRow = "\x02\x02\x00\x08" + "\x88\x80" + "\x86\x40\x02\x40\x10" + "\x88\x00" + "\x87\x81\x01\x83"
)

func TestDecode_Encodings(t *testing.T) {
	blackRow := strings.Repeat("\x00", 32)
	expected := slices.Concat(slices.Repeat([]float32{1, 0.5, 0}, 7), []float32{4, 0.5, 0}, make([]float32, 24))
	for name, file := range map[string]string{
		"flat":          header + "-Y 2 +X 8\n" + flatRow + blackRow,
		"channel runs":  header + "-Y 2 +X 8\n" + channelRunRow + blackRow,
		"pixel runs":    header + "-Y 2 +X 8\n" + pixelRunRow + blackRow,
		"bottom up":     header + "+Y 2 +X 8\n" + blackRow + channelRunRow,
		"right to left": header + "-Y 2 -X 8\n" + brightPixel + flatRow[:28] + blackRow,
		"CRLF":          "#?RGBE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 2 +X 8\r\n" + channelRunRow + blackRow,
	} {
		actual, err := hdr.Decode([]byte(file))
		if actual.Width != 8 || actual.Height != 2 || !slices.Equal(actual.Pix, expected) {
			t.Errorf("%s: decoded %v, error %v", name, actual, err)
		}
	}
}

func TestDecode_InvalidInput(t *testing.T) {
	for expected, file := range map[string]string{
		"not a Radiance":               "\x89PNG",
		"xyze":                         "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n",
		"resolution line":              header + "+X 8 -Y 1\n",
		"row 1: the file is truncated": header + "-Y 2 +X 8\n" + channelRunRow,
		"does not fit":                 header + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00",
	} {
		_, err := hdr.Decode([]byte(file))
		encodetest.ExpectError(t, err, apperr.InvalidInput, expected)
	}
}

func TestDecode_CorpusEnvironment(t *testing.T) {
	data := encodetest.Must(os.ReadFile(corpus.Path(t, "reference/environments/lightroom_14b.hdr")))
	im, err := hdr.Decode(data)
	if err != nil || im.Width != 2048 || im.Height != 1024 || slices.Max(im.Pix) <= 1 {
		t.Errorf("size %d by %d, error %v", im.Width, im.Height, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, row := range []string{flatRow, pixelRunRow, channelRunRow} {
		f.Add([]byte(header + "-Y 2 +X 8\n" + row + row))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if width, height, _ := hdr.Size(data); max(width, height) > 1024 || width*height > 1<<16 {
			return
		}
		im, err := hdr.Decode(data)
		if apperr.KindOf(err) == apperr.InvalidInput {
			return
		}
		if err != nil || len(im.Pix) != 3*im.Width*im.Height {
			t.Fatalf("size %d by %d, %d values, error %v", im.Width, im.Height, len(im.Pix), err)
		}
		if maximum := float64(slices.Max(im.Pix)); math.IsNaN(maximum) || math.IsInf(maximum, 0) {
			t.Fatalf("the maximum value is %v", maximum)
		}
	})
}
