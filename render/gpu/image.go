package gpu

import "image"

// Image is a buffer that contains rows of texels, top row first.
type Image struct {
	Buffer *Buffer
	Format Format
	Size   image.Point
}

// Bytes returns the total size of the image's texels.
func (im *Image) Bytes() int { return im.Size.X * im.Size.Y * im.Format.Size }

// Clear sets every texel to zero, and returns the image.
func (im *Image) Clear() *Image {
	im.Buffer.Fill(im.Bytes(), 0)
	return im
}
