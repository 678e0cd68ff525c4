package encodetest

import (
	"context"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// EncodeToFile runs encoder on the frames that getFrame returns, and returns the path of the temporary file.
func EncodeToFile[F pixel.Frame](tb testing.TB, encoder encoding.Encoder, getFrame func(index int) F) string {
	tb.Helper()
	file := Must(os.Create(filepath.Join(tb.TempDir(), "output")))
	defer file.Close()
	err := encoder.Encode(tb.Context(), file, func(_ context.Context, index int) (pixel.Frame, func(), error) {
		return getFrame(index), func() {}, nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return file.Name()
}

// NewMovingSphere returns the frames of a sphere that moves left by one pixel in each, up to frameCount.
func NewMovingSphere(size image.Point, frameCount int, background color.NRGBA) func(index int) pixel.Image {
	wide := NewSphereImage(size.X+frameCount, size.Y, 0.3, background)
	im := pixel.Image{Width: wide.Rect.Dx(), Height: size.Y, Stride: wide.Stride, Pix: wide.Pix}
	return func(index int) pixel.Image { return im.Crop(image.Rect(index, 0, index+size.X, size.Y)) }
}
