package gif

import (
	"encoding/binary"
	"image/color"
	"slices"
	"sync/atomic"
)

// bayerMatrix holds the thresholds of ordered dithering (Bayer, 1973), from 0 to thresholdCount-1.
var bayerMatrix = [4][4]int32{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

const thresholdCount = 16

// quantizer converts colors to palette indices. An index depends only on the color and the position of its pixel, so
// static regions do not flicker. It is safe for concurrent use.
type quantizer struct {
	palette palette
	// nearest memoizes, for each cell, 1 + the index of its nearest color. It is nil if the palette is exact.
	nearest []atomic.Uint32
}

// newExactQuantizer returns the quantizer of images that have only the given colors.
func newExactQuantizer(colors []color.NRGBA) *quantizer {
	q := &quantizer{}
	for _, c := range colors {
		if c.A >= minOpaqueAlpha {
			q.palette = append(q.palette, rgb{int32(c.R), int32(c.G), int32(c.B)})
		}
	}
	return q
}

func newDitheringQuantizer(colors palette) *quantizer {
	q := &quantizer{palette: colors, nearest: make([]atomic.Uint32, cellCount)}
	// A cell maps to the first color within it, so that a flat color is exact.
	for index, c := range slices.Backward(colors) {
		q.nearest[getCellIndex(c)].Store(uint32(index + 1))
	}
	return q
}

// mix approximates a color by two palette entries.
type mix struct {
	first, second byte
	secondShare   int32 // the number of thresholds that select second
}

// quantizeRow converts row y of an RGBA8 image.
func (q *quantizer) quantizeRow(indices, row []byte, y int) {
	thresholds := &bayerMatrix[y%len(bayerMatrix)]
	previous, current := uint32(0), q.findMix(0)
	for x := range indices {
		if packed := binary.LittleEndian.Uint32(row[4*x:]); packed != previous {
			previous, current = packed, q.findMix(packed)
		}
		index := current.first
		if thresholds[x%len(thresholds)] < current.secondShare {
			index = current.second
		}
		indices[x] = index
	}
}

// findMix pairs the nearest entry with one on the opposite side of the color, and projects the color on the line
// between them. The amplitude of the dither therefore follows the local spacing of the palette.
func (q *quantizer) findMix(packed uint32) mix {
	if packed>>24 < minOpaqueAlpha {
		return mix{first: q.palette.getTransparentIndex()}
	}
	c := unpackColor(packed)
	if q.nearest == nil {
		return mix{first: byte(q.palette.findNearest(c))}
	}

	const overshoot = 3
	first := q.lookupNearest(c[0], c[1], c[2])
	base := &q.palette[first]
	red, green, blue := c[0]-base[0], c[1]-base[1], c[2]-base[2]
	second := q.lookupNearest(c[0]+overshoot*red, c[1]+overshoot*green, c[2]+overshoot*blue)
	direction := q.palette[second].subtract(*base)
	squaredLength := max(direction.dot(direction), 1)
	share := (thresholdCount*direction.dot(rgb{red, green, blue}) + squaredLength/2) / squaredLength
	return mix{first: first, second: second, secondShare: share}
}

// lookupNearest returns the entry for the cell of a color, whose channels it clamps.
func (q *quantizer) lookupNearest(red, green, blue int32) byte {
	c := rgb{min(max(red, 0), 255), min(max(green, 0), 255), min(max(blue, 0), 255)}
	entry := &q.nearest[getCellIndex(c)]
	value := entry.Load()
	if value == 0 {
		for channel := range c {
			c[channel] = c[channel]>>cellShift<<cellShift | 1<<(cellShift-1) // the center of the cell
		}
		value = uint32(q.palette.findNearest(c) + 1)
		entry.Store(value)
	}
	return byte(value - 1)
}
