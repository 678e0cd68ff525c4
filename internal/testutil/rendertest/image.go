package rendertest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/png" // an independent decoder for the server's PNG files
	"iter"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/codec"
	"glimpse/internal/limits"
	"glimpse/pixel"
	"glimpse/request"
)

// RGBA returns a color with straight alpha.
func RGBA(r, g, b, a uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: a} }

// RGB returns an opaque color.
func RGB(r, g, b uint8) color.NRGBA { return RGBA(r, g, b, 255) }

// Gray returns an opaque gray.
func Gray(level uint8) color.NRGBA { return RGB(level, level, level) }

// IsCovered reports whether c is not fully transparent.
func IsCovered(c color.NRGBA) bool { return c.A > 0 }

// Distance returns the largest difference between a and b in any channel.
func Distance(a, b color.NRGBA) int {
	difference := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(difference(a.R, b.R), difference(a.G, b.G), difference(a.B, b.B), difference(a.A, b.A))
}

// Image is a decoded render.
type Image struct{ image.Image }

// Decode decodes a PNG, JPEG or WebP file.
func Decode(tb testing.TB, data []byte) Image {
	tb.Helper()
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		var texture pixel.Image
		texture, err = codec.Decode(data, limits.Default())
		decoded = texture.NRGBA()
	}
	if err != nil {
		tb.Fatal(err)
	}
	return Image{Image: decoded}
}

// Pixel returns the stored sRGB value of a pixel, with straight alpha.
func (im Image) Pixel(x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(im.At(x, y)).(color.NRGBA)
}

// Linear returns the color of a pixel in linear RGB.
func (im Image) Linear(x, y int) mgl64.Vec3 {
	c := im.Pixel(x, y)
	return request.Color(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)).Linear()
}

// Pixels yields every pixel, row by row.
func (im Image) Pixels() iter.Seq2[image.Point, color.NRGBA] {
	return func(yield func(image.Point, color.NRGBA) bool) {
		for y := range im.Bounds().Dy() {
			for x := range im.Bounds().Dx() {
				if !yield(image.Pt(x, y), im.Pixel(x, y)) {
					return
				}
			}
		}
	}
}

// Find returns the number and the bounds of the pixels that match.
func (im Image) Find(match func(color.NRGBA) bool) (count int, bounds image.Rectangle) {
	for point, c := range im.Pixels() {
		if match(c) {
			count++
			bounds = bounds.Union(image.Rectangle{Min: point, Max: point.Add(image.Pt(1, 1))})
		}
	}
	return count, bounds
}

// CoveredBounds returns the bounds of the pixels that are not fully transparent.
func (im Image) CoveredBounds() image.Rectangle {
	_, bounds := im.Find(IsCovered)
	return bounds
}

// Differing returns the number of pixels whose Distance from those of other exceeds tolerance.
func (im Image) Differing(other Image, tolerance int) int {
	count := 0
	for point, c := range im.Pixels() {
		if Distance(c, other.Pixel(point.X, point.Y)) > tolerance {
			count++
		}
	}
	return count
}

// Expect fails the test unless the pixel at x, y is within tolerance of expected.
func (im Image) Expect(tb testing.TB, x, y int, expected color.NRGBA, tolerance int) {
	tb.Helper()
	if actual := im.Pixel(x, y); Distance(actual, expected) > tolerance {
		tb.Errorf("pixel %d,%d is %v, expected %v within %d", x, y, actual, expected, tolerance)
	}
}

// FloatImage is a Gray32F or RGBA32F output.
type FloatImage struct{ pixel.Image }

// Value returns the channels of a pixel. Those that the format lacks are 0.
func (im FloatImage) Value(x, y int) mgl64.Vec4 {
	const bytesPerChannel = 4
	var value mgl64.Vec4
	data := im.Pix[y*im.RowStride()+im.Format.RowBytes(x):]
	for channel := range im.Format.RowBytes(1) / bytesPerChannel {
		value[channel] = float64(math.Float32frombits(binary.NativeEndian.Uint32(data[bytesPerChannel*channel:])))
	}
	return value
}
