package ktx2

import (
	"encoding/binary"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// block holds 4×4 RGBA texels in raster order, with red in the low byte.
type block [16]uint32

const (
	alphaMask     = 0xff << 24
	blocksPerTask = 4096
)

func (b *block) fill(texel uint32) {
	for i := range b {
		b[i] = texel
	}
}

// moveAlphaToGreen unpacks a two-channel texture, which stores its second channel as alpha.
func (b *block) moveAlphaToGreen() {
	for i, texel := range b {
		b[i] = texel&0xff | texel>>24<<8 | alphaMask
	}
}

// store copies the block to im with its top left texel at (x, y), clipped to the image.
func (b *block) store(im *pixel.Image, x, y int) {
	for row := range min(4, im.Height-y) {
		texels := b[4*row : 4*row+4]
		dst := im.Pix[4*((y+row)*im.Width+x):]
		if x+4 <= im.Width {
			binary.LittleEndian.PutUint64(dst[8:], uint64(texels[2])|uint64(texels[3])<<32)
			binary.LittleEndian.PutUint64(dst, uint64(texels[0])|uint64(texels[1])<<32)
			continue
		}
		for column, texel := range texels[:im.Width-x] {
			binary.LittleEndian.PutUint32(dst[4*column:], texel)
		}
	}
}

func (t texture) countBlocks() (columnCount, rowCount int) {
	return (t.width + 3) / 4, (t.height + 3) / 4
}

// decodeBlocks builds the image, in dst unless it is nil, by calling decode for each block in parallel.
func (t texture) decodeBlocks(dst []byte, decode func(index int, texels *block)) pixel.Image {
	im := pixel.NewImage(dst, t.width, t.height)
	columnCount, rowCount := t.countBlocks()
	parallel.For(rowCount, 1+blocksPerTask/columnCount, func(top, bottom int) {
		var texels block
		for row := top; row < bottom; row++ {
			for column := range columnCount {
				decode(row*columnCount+column, &texels)
				texels.store(&im, 4*column, 4*row)
			}
		}
	})
	return im
}

// replicateBits widens value from fromBits to toBits by repeating its bit pattern.
func replicateBits(value, fromBits, toBits uint) uint {
	for ; fromBits < toBits; fromBits *= 2 {
		value |= value << fromBits
	}
	return value >> (fromBits - toBits)
}
