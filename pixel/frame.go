package pixel

import (
	"image"
	"image/color"
)

// Packing is the arrangement of a frame's pixels in memory. It determines the concrete type of the Frame.
type Packing uint8

const (
	// Interleaved frames are of type Image.
	Interleaved Packing = iota
	// Planar frames are of type PlanarImage.
	Planar
	// Filtered frames are of type FilteredImage.
	Filtered
	// Deflated frames are of type deflate.Image where the producer can compress on its device, and otherwise of type
	// FilteredImage. The producer chooses for each frame.
	Deflated
)

// Layout is the representation in which an encoder requests frames from the renderer.
type Layout struct {
	Format  Format
	Packing Packing
}

// Frame is a rendered image in some Layout. The concrete types are values, not pointers.
type Frame interface {
	// Size returns the width and height in pixels.
	Size() image.Point
	// IsUniform reports whether the frame has a single color. It is fast for a frame that has more.
	IsUniform() bool
}

// PlanarImage holds a YUV image with one byte per sample and one plane per channel.
type PlanarImage struct {
	Format        Format
	Width, Height int
	Planes        [4][]byte // Y, U, V and, if Format has alpha, A
	Strides       [4]int    // in bytes
}

// Size returns the width and height of the Y plane.
func (im PlanarImage) Size() image.Point { return image.Pt(im.Width, im.Height) }

// FilteredImage holds the residuals of the Paeth predictor for one rectangle of an image. Indexed formats are not
// predicted: they hold the indices themselves.
type FilteredImage struct {
	Format        Format
	Width, Height int
	Palette       []color.NRGBA // for indexed formats
	// Active is the rectangle that Pix covers. It may be empty; for an indexed format it is the whole image. Pixels
	// outside it equal Background, as do its last column and last row unless they are on the edge of the image. Every
	// residual outside it is therefore 0, except that of the top left pixel.
	Active     image.Rectangle
	Background []byte // one unfiltered pixel in Format
	Stride     int    // in bytes
	Pix        []byte // row y starts at (y-Active.Min.Y)*Stride
}

// Size returns the width and height of the whole image.
func (im FilteredImage) Size() image.Point { return image.Pt(im.Width, im.Height) }
