package codec

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"io"

	"glimpse/pixel"
)

// newStandardDecoder adapts a decoder with the interface of the standard library's image packages.
func newStandardDecoder(
	name string,
	detect func(data []byte) bool,
	decodeConfig func(io.Reader) (image.Config, error),
	decodeImage func(io.Reader) (image.Image, error),
) decoder {
	readSize := func(data []byte) (width, height int, err error) {
		config, err := decodeConfig(bytes.NewReader(data))
		if err == nil && (config.Width <= 0 || config.Height <= 0) {
			err = errors.New("the image has no pixels")
		}
		return config.Width, config.Height, err
	}
	decode := func(dst, data []byte) (pixel.Image, error) {
		width, height, err := readSize(data)
		if err != nil {
			return pixel.Image{}, err
		}
		src, err := decodeImage(bytes.NewReader(data))
		if err != nil {
			return pixel.Image{}, err
		}
		result := pixel.NewImage(dst, width, height)
		clear(result.Pix) // the first frame of a GIF may be smaller than the image
		copyPixels(result.NRGBA(), src)
		return result, nil
	}
	return decoder{name: name, detect: detect, size: readSize, decode: decode}
}

func copyPixels(dst *image.NRGBA, src image.Image) {
	bounds := src.Bounds()
	if straight, ok := src.(*image.NRGBA); ok {
		// draw.Draw premultiplies, which loses the color of transparent pixels.
		src = &image.RGBA{Pix: straight.Pix, Stride: straight.Stride, Rect: straight.Rect}
	} else if opaque, ok := src.(interface{ Opaque() bool }); !ok || !opaque.Opaque() {
		draw.Draw(dst, bounds, src, bounds.Min, draw.Src)
		return
	}
	// No conversion of alpha is needed, and draw.Draw has fast paths only for an RGBA destination.
	draw.Draw(&image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: dst.Rect}, bounds, src, bounds.Min, draw.Src)
}
