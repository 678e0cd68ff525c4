package encodetest

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"glimpse/pixel"
)

// LightGray is an opaque background color.
var LightGray = color.NRGBA{R: 230, G: 230, B: 230, A: 255}

// NewSphereImage returns a shaded sphere with fine noise, whose radius is relativeRadius times height.
func NewSphereImage(width, height int, relativeRadius float64, background color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	radius := relativeRadius * float64(height)
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, background)
			u := float64(x-width/2) / radius
			v := float64(y-height/2) / radius
			if zSquared := 1 - u*u - v*v; zSquared > 0 {
				red := 60 + 150*math.Sqrt(zSquared) + 20*math.Sin(19*u)*math.Sin(23*v) + 2*math.Sin(900*u*v)
				img.SetNRGBA(x, y, color.NRGBA{R: byte(red), G: byte(0.7 * red), B: byte(0.4 * red), A: 255})
			}
		}
	}
	return img
}

// NewPaddedSphereImage returns a sphere image with an odd size and with padding between its rows.
func NewPaddedSphereImage(background color.NRGBA) pixel.Image {
	cropped := NewSphereImage(340, 240, 0.4, background).SubImage(image.Rect(9, 4, 330, 235)).(*image.NRGBA)
	return pixel.Image{Width: cropped.Rect.Dx(), Height: cropped.Rect.Dy(), Stride: cropped.Stride, Pix: cropped.Pix}
}

// NewGradient returns an opaque gradient as RGBA8 pixels and as a PPM file.
func NewGradient(width, height int) (pix, ppm []byte) {
	const blue = 90
	ppm = fmt.Appendf(nil, "P6\n%d %d\n255\n", width, height)
	for y := range height {
		for x := range width {
			red := byte(40 + 160*x/width)
			green := byte(200 - 120*y/height)
			pix = append(pix, red, green, blue, 255)
			ppm = append(ppm, red, green, blue)
		}
	}
	return pix, ppm
}

// ExpectSamePixels stops the test unless two images have the same bounds and premultiplied colors.
func ExpectSamePixels(tb testing.TB, actual, expected image.Image) {
	tb.Helper()
	bounds := expected.Bounds()
	if actual.Bounds() != bounds {
		tb.Fatalf("bounds are %v, expected %v", actual.Bounds(), bounds)
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if color.RGBA64Model.Convert(actual.At(x, y)) != color.RGBA64Model.Convert(expected.At(x, y)) {
				tb.Fatalf("pixel (%d, %d) of %v is %v, expected %v", x, y, bounds, actual.At(x, y), expected.At(x, y))
			}
		}
	}
}

// ExpectPSNRFollowsQuality checks that a lossy codec improves from quality 1 to 80 to 99, and reaches 35 dB at 80.
func ExpectPSNRFollowsQuality(tb testing.TB, roundTrip func(im pixel.Image, quality int) image.Image) {
	tb.Helper()
	im := NewPaddedSphereImage(LightGray)
	low := ComputePSNR(roundTrip(im, 1), im.NRGBA())
	medium := ComputePSNR(roundTrip(im, 80), im.NRGBA())
	high := ComputePSNR(roundTrip(im, 99), im.NRGBA())
	if low >= medium || medium < 35 || medium >= high {
		tb.Errorf("PSNR is %.1f, %.1f and %.1f dB at qualities 1, 80 and 99", low, medium, high)
	}
}

// ComputePSNR returns the PSNR of the premultiplied color channels, in dB.
func ComputePSNR(actual, expected image.Image) float64 {
	size := expected.Bounds().Size()
	squaredError := 0.0
	for y := range size.Y {
		for x := range size.X {
			r, g, b, _ := actual.At(x, y).RGBA()
			expectedR, expectedG, expectedB, _ := expected.At(x, y).RGBA()
			for _, difference := range []int32{int32(r - expectedR), int32(g - expectedG), int32(b - expectedB)} {
				squaredError += float64(difference) * float64(difference)
			}
		}
	}
	return 10 * math.Log10(65535*65535*3*float64(size.X*size.Y)/squaredError)
}
