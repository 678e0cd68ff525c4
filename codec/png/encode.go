package png

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"

	"glimpse/codec/deflate"
	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// MaxSide is the maximum width and height of a PNG.
const MaxSide = math.MaxInt32

// headerFields holds the IHDR fields for each supported pixel format.
var headerFields = map[pixel.Format]struct{ bitDepth, colorType byte }{
	pixel.RGB8:     {bitDepth: 8, colorType: colorTypeRGB},
	pixel.RGBA8:    {bitDepth: 8, colorType: colorTypeRGBA},
	pixel.Gray16:   {bitDepth: 16, colorType: colorTypeGray},
	pixel.Indexed1: {bitDepth: 1, colorType: colorTypeIndexed},
	pixel.Indexed2: {bitDepth: 2, colorType: colorTypeIndexed},
}

// NewEncoder returns an encoder that requests the smallest pixel format that preserves the content.
func NewEncoder(options encoding.Options) encoding.Encoder {
	return encoding.NewStillEncoder(chooseLayout(options), func(w io.Writer, frame pixel.Frame) error {
		return encodeFrame(w, frame, !options.IsData)
	})
}

func chooseLayout(options encoding.Options) pixel.Layout {
	switch {
	case len(options.Palette) > 2:
		return pixel.Layout{Format: pixel.Indexed2, Packing: pixel.Filtered}
	case len(options.Palette) > 0:
		return pixel.Layout{Format: pixel.Indexed1, Packing: pixel.Filtered}
	case options.PixelFormat == pixel.Gray16:
		return pixel.Layout{Format: pixel.Gray16, Packing: pixel.Filtered}
	case options.Alpha:
		return pixel.Layout{Format: pixel.RGBA8, Packing: pixel.Deflated}
	default:
		return pixel.Layout{Format: pixel.RGB8, Packing: pixel.Deflated}
	}
}

// Encode writes frame, a pixel.FilteredImage or a deflate.Image, as a PNG that is tagged as sRGB.
func Encode(w io.Writer, frame pixel.Frame) error { return encodeFrame(w, frame, true) }

func encodeFrame(w io.Writer, frame pixel.Frame, isSRGB bool) error {
	switch im := frame.(type) {
	case deflate.Image:
		return writeFile(w, buildHeader(&im.FilteredImage, isSRGB), spliceStrips(&im))
	case pixel.FilteredImage:
		if im.Active.Empty() {
			im.Active = image.Rectangle{}
		}
		if err := validateImage(&im); err != nil {
			return err
		}
		return writeFile(w, buildHeader(&im, isSRGB), compressStrips(&im))
	default:
		return fmt.Errorf("png: cannot encode a frame of type %T", frame)
	}
}

func validateImage(im *pixel.FilteredImage) error {
	bounds := image.Rect(0, 0, im.Width, im.Height)
	requiredBytes := (im.Active.Dy()-1)*im.Stride + im.Format.RowBytes(im.Active.Dx())
	_, isSupported := headerFields[im.Format]
	switch {
	case !isSupported:
		return fmt.Errorf("png: unsupported pixel format %v", im.Format)
	case bounds.Empty() || !im.Active.In(bounds):
		return fmt.Errorf("png: active rectangle %v is not inside %v", im.Active, bounds)
	case len(im.Pix) < requiredBytes:
		return fmt.Errorf("png: Pix has %d bytes, expected at least %d", len(im.Pix), requiredBytes)
	case im.Active != bounds && len(im.Background) != im.Format.RowBytes(1):
		return fmt.Errorf("png: Background has %d bytes, expected %d", len(im.Background), im.Format.RowBytes(1))
	}
	return nil
}

// writeFile writes a PNG with the given image data, and returns the chunks to the pool.
func writeFile(w io.Writer, header []byte, chunks []*dataChunk) error {
	if _, err := w.Write(header); err != nil {
		return err
	}

	checksum := deflate.NewChecksum()
	for _, chunk := range chunks {
		if _, err := w.Write(chunk.bytes); err != nil {
			return err
		}
		checksum.Combine(chunk.checksum)
		chunkPool.Put(chunk)
	}

	trailer := appendChunk(nil, "IDAT", deflate.ZlibTrailer(checksum))
	trailer = appendChunk(trailer, "IEND", nil)
	_, err := w.Write(trailer)
	return err
}

// buildHeader returns the bytes that precede the first deflate block.
func buildHeader(im *pixel.FilteredImage, isSRGB bool) []byte {
	const perceptualIntent = 0
	fields := headerFields[im.Format]
	ihdr := binary.BigEndian.AppendUint32(nil, uint32(im.Width))
	ihdr = binary.BigEndian.AppendUint32(ihdr, uint32(im.Height))
	ihdr = append(ihdr, fields.bitDepth, fields.colorType, 0, 0, 0) // default compression and filters, no interlacing

	header := appendChunk([]byte(signature), "IHDR", ihdr)
	if isSRGB {
		header = appendChunk(header, "sRGB", []byte{perceptualIntent})
	}
	if im.Format.IsIndexed() {
		header = appendPalette(header, im.Palette)
	}
	return appendChunk(header, "IDAT", []byte(deflate.ZlibHeader))
}

func appendPalette(dst []byte, palette []color.NRGBA) []byte {
	var colors, alphas []byte
	for _, entry := range palette {
		colors = append(colors, entry.R, entry.G, entry.B)
		alphas = append(alphas, entry.A)
	}
	dst = appendChunk(dst, "PLTE", colors)
	if slices.ContainsFunc(alphas, func(alpha byte) bool { return alpha != math.MaxUint8 }) {
		dst = appendChunk(dst, "tRNS", alphas)
	}
	return dst
}
