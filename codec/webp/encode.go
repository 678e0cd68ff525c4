package webp

import (
	"encoding/binary"
	"io"
	"sync"

	"glimpse/codec/encoding"
	"glimpse/codec/vp8l"
	"glimpse/pixel"
)

// maxPaletteSize is the number of colors up to which libwebp stores indices, which beat the predictor of vp8l.
const maxPaletteSize = 256

var layout = pixel.Layout{Format: pixel.RGBA8, Packing: pixel.Interleaved}

// NewEncoder returns an encoder of still WebP images.
func NewEncoder(options encoding.Options) encoding.Encoder {
	return encoding.NewStillEncoder(layout, func(w io.Writer, im pixel.Image) error {
		return Encode(w, im, chooseQuality(options))
	})
}

// chooseQuality makes an image with a palette lossless, which for dither is also smaller.
func chooseQuality(options encoding.Options) int {
	if len(options.Palette) > 0 {
		return encoding.LosslessQuality
	}
	return options.Quality
}

// Encode writes an RGBA8 image at a quality from 1 to 100. Alpha is always lossless; at 100, color is too.
func Encode(w io.Writer, im pixel.Image, quality int) error {
	compressed, err := compressImage(im, quality)
	if err != nil {
		return err
	}
	var header []byte
	if compressed.alphaChunk != nil {
		header = buildExtendedHeader(alphaFlag, im.Size())
	}
	_, err = w.Write(buildFile(header, compressed.alphaChunk, compressed.colorChunk))
	return err
}

// compressedImage holds the chunks of a still or of one frame. Only a lossy image has an alphaChunk.
type compressedImage struct {
	alphaChunk, colorChunk []byte
}

func compressImage(im pixel.Image, quality int) (compressed compressedImage, err error) {
	isLossless := quality == encoding.LosslessQuality
	if isLossless && !fitsPalette(im) {
		return compressedImage{colorChunk: buildChunk("VP8L", vp8l.EncodeColor(im, hasAlpha(im)))}, nil
	}

	var alphaTask sync.WaitGroup
	alphaTask.Go(func() {
		const losslessUnfiltered = 1
		if !isLossless && hasAlpha(im) {
			compressed.alphaChunk = buildChunk("ALPH", []byte{losslessUnfiltered}, vp8l.EncodeAlpha(im))
		}
	})
	compressed.colorChunk, err = compressWithLibwebp(im, quality)
	alphaTask.Wait()
	return compressed, err
}

// hasAlpha reports whether any pixel is not opaque.
func hasAlpha(im pixel.Image) bool {
	for y := range im.Height {
		row := im.Row(y)
		for offset := 3; offset < len(row); offset += 4 {
			if row[offset] != 0xff {
				return true
			}
		}
	}
	return false
}

// fitsPalette reports whether im has at most maxPaletteSize colors. It starts in the middle, where the content is.
func fitsPalette(im pixel.Image) bool {
	// Comparing with the last two colors spares a dithered image the lookups.
	last := binary.LittleEndian.Uint32(im.Pix)
	secondLast := last
	colors := map[uint32]struct{}{last: {}}
	for offset := range im.Height {
		for row := im.Row((im.Height/2 + offset) % im.Height); len(row) > 0; row = row[4:] {
			if current := binary.LittleEndian.Uint32(row); current != last && current != secondLast {
				colors[current] = struct{}{}
				last, secondLast = current, last
			}
		}
		if len(colors) > maxPaletteSize {
			return false
		}
	}
	return true
}
