// Package pixel defines the uncompressed images that importers, codecs and the renderer exchange.
package pixel

import "image"

// Image holds interleaved pixels, top row first. The zero value is an empty RGBA8 image. Textures are always RGBA8
// without row padding.
type Image struct {
	Format        Format
	Width, Height int
	// Stride is the distance between rows in bytes, or 0 if rows have no padding. Read it with RowStride.
	Stride int
	Pix    []byte
}

// NewImage returns an RGBA8 image without row padding. It is backed by dst, whose content is unchanged, or by zeroed
// memory if dst is nil.
func NewImage(dst []byte, width, height int) Image {
	size := RGBA8.RowBytes(width) * height
	if dst == nil {
		dst = make([]byte, size)
	}
	return Image{Width: width, Height: height, Pix: dst[:size]}
}

// Size returns the width and height in pixels.
func (im Image) Size() image.Point { return image.Pt(im.Width, im.Height) }

// RowStride returns the distance between rows in bytes.
func (im Image) RowStride() int {
	if im.Stride != 0 {
		return im.Stride
	}
	return im.Format.RowBytes(im.Width)
}

// Row returns the bytes of row y, without padding.
func (im Image) Row(y int) []byte { return im.Pix[y*im.RowStride():][:im.Format.RowBytes(im.Width)] }

// Crop returns the part of im within rect, which must be inside it and not empty. It shares the memory of im.
func (im Image) Crop(rect image.Rectangle) Image {
	stride := im.RowStride()
	pix := im.Pix[rect.Min.Y*stride+im.Format.RowBytes(rect.Min.X):]
	return Image{Format: im.Format, Width: rect.Dx(), Height: rect.Dy(), Stride: stride, Pix: pix}
}

// NRGBA returns a standard library image that shares the memory of im, which must be RGBA8.
func (im Image) NRGBA() *image.NRGBA {
	return &image.NRGBA{Pix: im.Pix, Stride: im.RowStride(), Rect: image.Rect(0, 0, im.Width, im.Height)}
}

// FloatImage holds linear RGB pixels of three values each, top row first, without row padding.
type FloatImage struct {
	Width, Height int
	Pix           []float32
}
