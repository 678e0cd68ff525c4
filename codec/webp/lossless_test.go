package webp_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/webp"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

// newRandomRuns returns an image of runs of all lengths, whose colors differ by steps of all sizes.
func newRandomRuns(width, height int, random *rand.Rand) pixel.Image {
	im := pixel.NewImage(nil, width, height)
	var current [4]byte
	for offset := 0; offset < len(im.Pix); {
		for channel := range current {
			current[channel] += byte(random.IntN(1 << (offset / 9000 % 9)))
		}
		runLength := 1 + random.IntN(2)*random.IntN(5)
		if random.IntN(5000) == 0 {
			runLength = random.IntN(10000)
		}
		offset += copy(im.Pix[offset:], bytes.Repeat(current[:], runLength))
	}
	return im
}

func TestEncode_LosslessRoundTripsRandomImages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{1, 1}, {1, 9000}, {9000, 1}, {3, 3000}, {97, 130}, {300, 200}, {1031, 700}} {
		im := newRandomRuns(size[0], size[1], random)
		for _, quality := range []int{encoding.LosslessQuality, 50} {
			var file bytes.Buffer
			if err := webp.Encode(&file, im, quality); err != nil {
				t.Fatal(err)
			}
			decoded := encodetest.Must(webp.Decode(nil, file.Bytes()))
			for offset, expected := range im.Pix {
				isExact := quality == encoding.LosslessQuality || offset%4 == 3
				if actual := decoded.Pix[offset]; isExact && actual != expected {
					t.Fatalf("%v at quality %d: byte %d is %d, expected %d", size, quality, offset, actual, expected)
				}
			}
		}
	}
}
