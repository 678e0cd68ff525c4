package gif

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"slices"

	"glimpse/codec/encoding"
)

// The blocks are those of the GIF89a specification.
const (
	trailer = 0x3b
	// loopExtension is the Netscape application extension with a loop count of 0, which is infinite.
	loopExtension = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	maxBlockBytes = 255
)

func appendPoint(dst []byte, point image.Point) []byte {
	dst = binary.LittleEndian.AppendUint16(dst, uint16(point.X))
	return binary.LittleEndian.AppendUint16(dst, uint16(point.Y))
}

// buildHeader returns the signature, the logical screen descriptor, the global color table and the loop extension.
func buildHeader(options encoding.Options, colors palette) []byte {
	const hasColorTable, eightBitsPerChannel, noAspectRatio = 0x80, 0x70, 0
	header := appendPoint([]byte("GIF89a"), image.Pt(options.Width, options.Height))
	flags := hasColorTable | eightBitsPerChannel | byte(colors.getIndexBits()-1)
	header = append(header, flags, colors.getTransparentIndex(), noAspectRatio)

	table := make([]byte, 3<<colors.getIndexBits())
	for index, c := range colors {
		copy(table[3*index:], []byte{byte(c[0]), byte(c[1]), byte(c[2])})
	}
	return slices.Concat(header, table, []byte(loopExtension))
}

// appendGraphicControl appends the extension that precedes an image. An opaque animation draws each image over the
// previous one. With alpha each image is erased after its delay, because no image can make a pixel transparent.
func appendGraphicControl(dst []byte, delay int, colors palette, hasAlpha bool) []byte {
	const hasTransparentIndex, doNotDispose, restoreBackground = 1, 1 << 2, 2 << 2
	flags := byte(hasTransparentIndex | doNotDispose)
	if hasAlpha {
		flags = hasTransparentIndex | restoreBackground
	}
	dst = append(dst, 0x21, 0xf9, 4, flags)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(delay))
	return append(dst, colors.getTransparentIndex(), 0)
}

// buildImage returns an image descriptor for rect and the compressed indices, which are its rows without padding.
func buildImage(rect image.Rectangle, indices []byte, indexBits int) ([]byte, error) {
	var compressed bytes.Buffer
	writer := lzw.NewWriter(&compressed, lzw.LSB, indexBits)
	if _, err := writer.Write(indices); err != nil {
		return nil, err
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}

	const imageSeparator, noLocalColorTable = 0x2c, 0
	data := appendPoint(appendPoint([]byte{imageSeparator}, rect.Min), rect.Size())
	data = append(data, noLocalColorTable, byte(indexBits))
	data = slices.Grow(data, compressed.Len()+compressed.Len()/maxBlockBytes+2)
	for block := range slices.Chunk(compressed.Bytes(), maxBlockBytes) {
		data = append(append(data, byte(len(block))), block...)
	}
	return append(data, 0), nil
}
