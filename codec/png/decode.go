package png

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// File offsets of the first chunk's type and of the IHDR fields.
const (
	firstChunkTypeOffset = 12
	bitDepthOffset       = 24
	colorTypeOffset      = 25
	interlaceOffset      = 28
)

var channelCounts = [...]int{
	colorTypeGray:      1,
	colorTypeRGB:       3,
	colorTypeIndexed:   1,
	colorTypeGrayAlpha: 2,
	colorTypeRGBA:      4,
}

// Size reads the width and height from the header.
func Size(data []byte) (width, height int, err error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	return config.Width, config.Height, err
}

// Decode decodes an image to RGBA8, in dst unless it is nil. For 8-bit images without interlacing or a color key, as
// nearly all textures are, it is several times faster than image/png.
func Decode(dst, data []byte) (pixel.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return pixel.Image{}, err
	}
	chunks, hasTransparencyChunk, err := findDataChunks(data)
	if err != nil {
		return pixel.Image{}, err
	}
	palette, isIndexed := config.ColorModel.(color.Palette)
	hasColorKey := hasTransparencyChunk && !isIndexed
	startsWithHeader := bytes.HasPrefix(data[firstChunkTypeOffset:], []byte("IHDR"))
	if !startsWithHeader || data[bitDepthOffset] != 8 || data[interlaceOffset] != 0 || hasColorKey {
		return decodeWithStandardLibrary(dst, data)
	}

	checksumResult := make(chan error, 1)
	go func() { checksumResult <- verifyChecksums(chunks) }()

	stream := newInflater(joinChunkData(chunks))
	defer stream.close()
	im := pixel.NewImage(dst, config.Width, config.Height)
	err = decodeRows(im, stream, channelCounts[data[colorTypeOffset]])
	if err := cmp.Or(<-checksumResult, err); err != nil {
		return pixel.Image{}, err
	}

	if isIndexed {
		applyPalette(im.Pix, im.Pix, 4, palette)
	}
	return im, nil
}

// rawChunk is a complete chunk, including its length, type and CRC.
type rawChunk []byte

func (c rawChunk) chunkType() string { return string(c[4:chunkHeaderSize]) }
func (c rawChunk) data() []byte      { return c[chunkHeaderSize : len(c)-4] }

// findDataChunks returns the nonempty IDAT chunks, and whether the file has a tRNS chunk.
func findDataChunks(data []byte) (chunks []rawChunk, hasTransparencyChunk bool, err error) {
	rest := rawChunk(data[len(signature):])
	for len(rest) >= chunkOverhead && rest.chunkType() != "IEND" {
		size := chunkOverhead + int(binary.BigEndian.Uint32(rest))
		if size > len(rest) {
			return nil, false, errors.New("the file ends within a chunk")
		}
		switch chunk := rest[:size]; {
		case chunk.chunkType() == "IDAT" && size > chunkOverhead:
			chunks = append(chunks, chunk)
		case chunk.chunkType() == "tRNS":
			hasTransparencyChunk = true
		}
		rest = rest[size:]
	}
	return chunks, hasTransparencyChunk, nil
}

func verifyChecksums(chunks []rawChunk) error {
	for _, chunk := range chunks {
		crcOffset := len(chunk) - 4
		if crc32.ChecksumIEEE(chunk[4:crcOffset]) != binary.BigEndian.Uint32(chunk[crcOffset:]) {
			return errors.New("checksum mismatch in an IDAT chunk")
		}
	}
	return nil
}

func joinChunkData(chunks []rawChunk) []byte {
	if len(chunks) == 1 {
		return chunks[0].data()
	}
	parts := make([][]byte, len(chunks))
	for i, chunk := range chunks {
		parts[i] = chunk.data()
	}
	return bytes.Join(parts, nil)
}

// applyPalette fills pix with the color of every indexStride-th byte of indices, which may alias pix. An index outside
// the palette is opaque black.
func applyPalette(pix, indices []byte, indexStride int, palette color.Palette) {
	var colors [256][4]byte
	for i := range colors {
		entry := color.NRGBA{A: 255}
		if i < len(palette) {
			entry = color.NRGBAModel.Convert(palette[i]).(color.NRGBA)
		}
		colors[i] = [4]byte{entry.R, entry.G, entry.B, entry.A}
	}

	const pixelsPerTask = 1 << 17
	parallel.For(len(pix)/4, pixelsPerTask, func(start, end int) {
		for i := start; i < end; i++ {
			*(*[4]byte)(pix[4*i:]) = colors[indices[indexStride*i]]
		}
	})
}

// decodeWithStandardLibrary handles other bit depths, interlacing and color keys.
func decodeWithStandardLibrary(dst, data []byte) (pixel.Image, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return pixel.Image{}, err
	}
	bounds := decoded.Bounds()
	im := pixel.NewImage(dst, bounds.Dx(), bounds.Dy())

	// draw.Draw premultiplies, which loses color at low alpha, so it handles only the opaque image types.
	switch source := decoded.(type) {
	case *image.NRGBA:
		copy(im.Pix, source.Pix)
	case *image.NRGBA64:
		for i := range im.Pix {
			im.Pix[i] = source.Pix[2*i]
		}
	case *image.Paletted:
		applyPalette(im.Pix, source.Pix, 1, source.Palette)
	default:
		target := &image.RGBA{Pix: im.Pix, Stride: im.RowStride(), Rect: bounds}
		draw.Draw(target, bounds, source, bounds.Min, draw.Src)
	}
	return im, nil
}
