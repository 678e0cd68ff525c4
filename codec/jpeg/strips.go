package jpeg

import (
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

// stripHeight keeps the MCU count of the widest strip within the 16 bits of a restart interval.
const stripHeight = 64

// Markers of ITU-T T.81, table B.1. Each follows a byte of 0xff.
const (
	markerBytes  = 2
	startOfFrame = 0xc0
	firstRestart = 0xd0
	startOfScan  = 0xda
	setRestart   = 0xdd
)

// Encode writes an RGBA8 image at a quality from 1 to 100. It ignores alpha.
//
// It compresses strips in parallel, as separate files with the same tables, and joins their scans as restart intervals.
func Encode(w io.Writer, im pixel.Image, quality int) error {
	strips := make([][]byte, (im.Height+stripHeight-1)/stripHeight)
	errs := make([]error, len(strips))
	parallel.For(len(strips), 1, func(index, _ int) {
		rect := image.Rect(0, index*stripHeight, im.Width, min((index+1)*stripHeight, im.Height))
		strips[index], errs[index] = compressImage(im.Crop(rect), quality)
	})
	if err := errors.Join(errs...); err != nil {
		return err
	}

	first := strips[0]
	const heightOffset = markerBytes + 3 // after the length and the sample precision
	binary.BigEndian.PutUint16(first[findSegment(first, startOfFrame)+heightOffset:], uint16(im.Height))
	mcuSide := getMCUSide(quality)
	interval := (im.Width + mcuSide - 1) / mcuSide * (stripHeight / mcuSide)
	intervalSegment := binary.BigEndian.AppendUint16([]byte{0xff, setRestart, 0, 4}, uint16(interval))

	scanOffset := findSegment(first, startOfScan)
	dataOffset := skipSegment(first, scanOffset)
	parts := [][]byte{first[:scanOffset], intervalSegment, first[scanOffset:dataOffset]}
	for index, strip := range strips {
		if index < len(strips)-1 {
			strip[len(strip)-1] = firstRestart + byte(index%8) // it replaces the end of the image
		}
		parts = append(parts, strip[dataOffset:])
	}
	_, err := w.Write(slices.Concat(parts...))
	return err
}

// findSegment returns the offset of a marker segment in a file that compressImage returned.
func findSegment(file []byte, marker byte) int {
	offset := markerBytes // the start of the image has no length
	for file[offset+1] != marker {
		offset = skipSegment(file, offset)
	}
	return offset
}

func skipSegment(file []byte, offset int) int {
	return offset + markerBytes + int(binary.BigEndian.Uint16(file[offset+markerBytes:]))
}
