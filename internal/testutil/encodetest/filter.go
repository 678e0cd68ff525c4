// Package encodetest provides test images, external decoders, and a CPU reference for the renderer's Paeth filter.
package encodetest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"glimpse/pixel"
)

// FilterImage converts img to the Filtered packing, with its top left pixel as the background. For an indexed format,
// img must be an *image.Paletted.
func FilterImage(img image.Image, format pixel.Format) pixel.FilteredImage {
	bounds := img.Bounds()
	filtered := pixel.FilteredImage{Format: format, Width: bounds.Dx(), Height: bounds.Dy()}
	if format.IsIndexed() {
		packIndices(&filtered, img.(*image.Paletted))
		return filtered
	}

	// The unfiltered pixels have a row of zeros above and a column of zeros to the left, as the predictor assumes.
	pixelBytes := format.RowBytes(1)
	stride := (filtered.Width + 1) * pixelBytes
	padded := make([]byte, stride*(filtered.Height+1))
	getOffset := func(x, y int) int { return (y+1)*stride + (x+1)*pixelBytes }

	filtered.Background = padded[getOffset(0, 0):][:pixelBytes]
	for y := range filtered.Height {
		for x := range filtered.Width {
			value := padded[getOffset(x, y):][:pixelBytes]
			storePixel(value, format, img.At(bounds.Min.X+x, bounds.Min.Y+y))
			if !bytes.Equal(value, filtered.Background) {
				affected := image.Rect(x, y, min(x+2, filtered.Width), min(y+2, filtered.Height))
				filtered.Active = filtered.Active.Union(affected)
			}
		}
	}

	allocateRows(&filtered)
	for y := range filtered.Active.Dy() {
		for x := range filtered.Active.Dx() * pixelBytes {
			i := getOffset(filtered.Active.Min.X, filtered.Active.Min.Y+y) + x
			prediction := predictPaeth(padded[i-pixelBytes], padded[i-stride], padded[i-stride-pixelBytes])
			filtered.Pix[y*filtered.Stride+x] = padded[i] - prediction
		}
	}
	return filtered
}

// allocateRows allocates the active rows, aligned to 4 bytes as in the renderer.
func allocateRows(filtered *pixel.FilteredImage) {
	filtered.Stride = (filtered.Format.RowBytes(filtered.Active.Dx()) + 3) &^ 3
	filtered.Pix = make([]byte, filtered.Stride*filtered.Active.Dy())
}

func storePixel(dst []byte, format pixel.Format, c color.Color) {
	if format == pixel.Gray16 {
		binary.BigEndian.PutUint16(dst, color.Gray16Model.Convert(c).(color.Gray16).Y)
		return
	}
	rgba := color.NRGBAModel.Convert(c).(color.NRGBA)
	copy(dst, []byte{rgba.R, rgba.G, rgba.B, rgba.A})
}

func predictPaeth(left, up, upLeft byte) byte {
	estimate := int(left) + int(up) - int(upLeft)
	distance := func(value byte) int { return max(estimate-int(value), int(value)-estimate) }
	switch min(distance(left), distance(up), distance(upLeft)) {
	case distance(left):
		return left
	case distance(up):
		return up
	default:
		return upLeft
	}
}

func packIndices(filtered *pixel.FilteredImage, img *image.Paletted) {
	for _, entry := range img.Palette {
		filtered.Palette = append(filtered.Palette, color.NRGBAModel.Convert(entry).(color.NRGBA))
	}
	filtered.Active = image.Rect(0, 0, filtered.Width, filtered.Height)
	allocateRows(filtered)

	bitCount := filtered.Format.BitsPerPixel()
	for y := range filtered.Height {
		for x := range filtered.Width {
			shift := 8 - bitCount - x*bitCount%8
			filtered.Pix[y*filtered.Stride+x*bitCount/8] |= img.Pix[y*img.Stride+x] << shift
		}
	}
}
