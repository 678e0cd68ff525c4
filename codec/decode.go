// Package codec decodes input images, detecting their format from their content, and defines the table of output
// formats. Each format is implemented in its own subpackage.
package codec

import (
	"bytes"
	"cmp"
	"image/gif"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"glimpse/codec/avif"
	"glimpse/codec/hdr"
	"glimpse/codec/jpeg"
	"glimpse/codec/ktx2"
	"glimpse/codec/png"
	"glimpse/codec/tga"
	"glimpse/codec/webp"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/pixel"
)

// decoder is one texture format.
type decoder struct {
	name   string
	detect func(data []byte) bool
	size   func(data []byte) (width, height int, err error)
	decode func(dst, data []byte) (pixel.Image, error)
}

var decoders = []decoder{
	{name: "PNG", detect: matchPrefix("\x89PNG"), size: png.Size, decode: png.Decode},
	{name: "JPEG", detect: matchPrefix("\xff\xd8"), size: jpeg.Size, decode: decodeJPEG},
	{name: "WebP", detect: matchPrefix("RIFF"), size: webp.Size, decode: webp.Decode},
	{name: "KTX2", detect: matchPrefix("\xabKTX 20"), size: ktx2.Size, decode: ktx2.Decode},
	{name: "AVIF", detect: avif.HasSignature, size: avif.Size, decode: avif.Decode},
	newStandardDecoder("BMP", matchPrefix("BM"), bmp.DecodeConfig, bmp.Decode),
	newStandardDecoder("GIF", matchPrefix("GIF8"), gif.DecodeConfig, gif.Decode),
	newStandardDecoder("TIFF", matchPrefix("II*\x00", "MM\x00*"), tiff.DecodeConfig, tiff.Decode),
	{name: "TGA", detect: tga.HasValidHeader, size: tga.Size, decode: tga.Decode}, // last, because it has no signature
}

// matchPrefix returns a function that reports whether data begins with one of signatures.
func matchPrefix(signatures ...string) func(data []byte) bool {
	return func(data []byte) bool {
		return slices.ContainsFunc(signatures, func(signature string) bool {
			return bytes.HasPrefix(data, []byte(signature))
		})
	}
}

// activeDecodes counts the calls of DecodeInto that are in progress.
var activeDecodes atomic.Int32

// decodeJPEG decodes with an equal share of the CPU cores among the images in progress.
func decodeJPEG(dst, data []byte) (pixel.Image, error) {
	coreCount := runtime.GOMAXPROCS(0) / max(1, int(activeDecodes.Load()))
	return jpeg.Decode(dst, data, coreCount)
}

func findDecoder(data []byte) (decoder, error) {
	for _, d := range decoders {
		if d.detect(data) {
			return d, nil
		}
	}
	prefix := data[:min(len(data), 12)]
	return decoder{}, apperr.Invalid(
		"the image is not PNG, JPEG, WebP, KTX2, AVIF, BMP, GIF, TIFF or TGA: it begins with %q", prefix)
}

// wrapError converts a decoding error to a client error, unless it is nil or already one.
func (d decoder) wrapError(err error) error {
	if err == nil || apperr.KindOf(err) != apperr.Internal {
		return err
	}
	return apperr.Invalid("the %s image is corrupt or truncated: %v", d.name, err)
}

// Size reads the width and height of an image from its header.
func Size(data []byte) (width, height int, err error) {
	d, err := findDecoder(data)
	if err != nil {
		return 0, 0, err
	}
	width, height, err = d.size(data)
	return width, height, d.wrapError(err)
}

// CheckSize returns an error if one image of the given size exceeds the limits.
func CheckSize(width, height int, lim limits.Limits) error {
	return cmp.Or(
		limits.Check("max-texture-side", "the image's longer side", int64(max(width, height)), lim.MaxTextureSide),
		limits.Check("max-texels", "texels in the image", int64(width)*int64(height), lim.MaxTexels),
	)
}

// Decode decodes an image to RGBA8. As glTF requires, it ignores color profiles and orientation tags.
func Decode(data []byte, lim limits.Limits) (pixel.Image, error) { return DecodeInto(nil, data, lim) }

// DecodeInto is like Decode, but stores the pixels in dst unless it is nil. dst must have four bytes for each texel
// that Size reports; on success, all of them are overwritten.
func DecodeInto(dst, data []byte, lim limits.Limits) (pixel.Image, error) {
	d, err := findDecoder(data)
	if err != nil {
		return pixel.Image{}, err
	}
	width, height, err := d.size(data)
	if err != nil {
		return pixel.Image{}, d.wrapError(err)
	}
	if err := CheckSize(width, height, lim); err != nil {
		return pixel.Image{}, err
	}

	activeDecodes.Add(1)
	defer activeDecodes.Add(-1)
	image, err := d.decode(dst, data)
	return image, d.wrapError(err)
}

// DecodeHDR decodes a Radiance .hdr image.
func DecodeHDR(data []byte, lim limits.Limits) (pixel.FloatImage, error) {
	width, height, err := hdr.Size(data)
	if err != nil {
		return pixel.FloatImage{}, err
	}

	const bytesPerPixel = 3 * 4
	decodedBytes := bytesPerPixel * int64(width) * int64(height)
	err = cmp.Or(
		CheckSize(width, height, lim),
		limits.Check("max-unpacked", "bytes in the decoded .hdr image", decodedBytes, lim.MaxUnpacked),
	)
	if err != nil {
		return pixel.FloatImage{}, err
	}
	return hdr.Decode(data)
}
