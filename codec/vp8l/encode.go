// Package vp8l encodes the lossless bitstream of WebP (RFC 9649, section 3).
//
// libwebp searches for the transforms, matches and Huffman groups of each image, on one thread. This encoder has few
// choices, which suit renders, and compresses strips of rows in parallel.
package vp8l

import (
	"encoding/binary"
	"slices"

	"glimpse/internal/parallel"
	"glimpse/pixel"
)

const (
	signature              = 0x2f
	predictorTransform     = 0
	subtractGreenTransform = 2
)

// plane is the input of the predictor. loadRow stores row y as ARGB.
type plane struct {
	width, height int
	loadRow       func(dst []uint32, y int)
}

// EncodeColor returns the payload of a VP8L chunk for an RGBA8 image.
func EncodeColor(im pixel.Image, hasAlpha bool) []byte {
	var w bitWriter
	w.writeBits(signature, 8)
	w.writeBits(uint32(im.Width-1), 14)
	w.writeBits(uint32(im.Height-1), 14)
	w.writeFlag(hasAlpha)
	w.writeBits(0, 3) // the version
	w.writeFlag(true)
	w.writeBits(subtractGreenTransform, 2)
	w.writePlane(plane{width: im.Width, height: im.Height, loadRow: func(dst []uint32, y int) {
		row := im.Row(y)
		for x := range dst {
			abgr := binary.LittleEndian.Uint32(row[4*x:])
			redBlue := (abgr<<16|abgr>>16)&evenBytes | oddBytes
			dst[x] = abgr&oddBytes | (redBlue-(abgr>>8&0xff)*0x10001)&evenBytes
		}
	}})
	return w.finish()
}

// EncodeAlpha returns the compressed data of an ALPH chunk for an RGBA8 image.
func EncodeAlpha(im pixel.Image) []byte {
	var w bitWriter
	w.writePlane(plane{width: im.Width, height: im.Height, loadRow: func(dst []uint32, y int) {
		row := im.Row(y)
		for x := range dst {
			dst[x] = opaqueBlack | uint32(row[4*x+3])<<8
		}
	}})
	return w.finish()
}

// writePlane writes the predictor transform and the residuals of p.
func (w *bitWriter) writePlane(p plane) {
	strips := splitIntoStrips(p)
	parallel.For(len(strips), 1, func(index, _ int) { strips[index].tokenize(p) })
	var tilePredictors []byte
	for _, s := range strips {
		tilePredictors = append(tilePredictors, s.tilePredictors...)
	}
	w.writeFlag(true)
	w.writeBits(predictorTransform, 2)
	w.writeBits(tileBits-2, 3)
	w.writeTileImage(tilePredictors)
	w.writeFlag(false) // no further transform

	groups, tileGroups := groupClasses(strips)
	w.writeCacheSize()
	hasGroups := slices.Max(tileGroups) > 0
	w.writeFlag(hasGroups)
	if hasGroups {
		w.writeBits(tileBits-2, 3)
		w.writeTileImage(tileGroups)
	}
	// The codes depend only on the histograms, so they are written in parallel as well.
	parts := make([]bitWriter, int(slices.Max(tileGroups))+1+len(strips))
	headers, bodies := parts[:len(parts)-len(strips)], parts[len(parts)-len(strips):]
	parallel.For(len(headers), 1, func(index, _ int) {
		groups.codes[index] = headers[index].writeCodes(&groups.histograms[index])
	})
	parallel.For(len(strips), 1, func(index, _ int) { bodies[index].writeTokens(strips[index].tokens, groups) })
	for index := range parts {
		w.appendStream(&parts[index])
	}
}

// writeTileImage writes an image that has one value for each tile of the main image, in its green channel.
func (w *bitWriter) writeTileImage(values []byte) {
	pixels := make([]uint32, len(values))
	for index, value := range values {
		pixels[index] = uint32(value) << 8
	}
	t := newTokenizer(len(pixels))
	t.addPixels(pixels, 0)
	t.endRun()

	w.writeCacheSize()
	var groups codeGroups
	groups.codes[0] = w.writeCodes(&t.histograms[0])
	w.writeTokens(t.tokens, &groups)
}

func (w *bitWriter) writeCacheSize() {
	w.writeFlag(true)
	w.writeBits(cacheBits, 4)
}
