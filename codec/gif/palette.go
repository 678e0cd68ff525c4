package gif

import (
	"math"
	"math/bits"
)

// maxColorCount leaves one index for transparency.
const maxColorCount = 255

// rgb is an sRGB color with channels from 0 to 255, or the difference of two.
type rgb [3]int32

func unpackColor(packed uint32) rgb {
	return rgb{int32(packed & 0xff), int32(packed >> 8 & 0xff), int32(packed >> 16 & 0xff)}
}

func (c rgb) subtract(other rgb) rgb { return rgb{c[0] - other[0], c[1] - other[1], c[2] - other[2]} }

func (c rgb) dot(other rgb) int32 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }

// palette lists the opaque colors of a file. The transparent index follows them.
type palette []rgb

func (p palette) getTransparentIndex() byte { return byte(len(p)) }

// getIndexBits returns the size of an index, which GIF requires to be at least 2.
func (p palette) getIndexBits() int { return max(bits.Len(uint(len(p))), 2) }

// findNearest returns the index of the first color that is closest to c.
func (p palette) findNearest(c rgb) int {
	nearest, minDistance := 0, int32(math.MaxInt32)
	for index := range p {
		red, green, blue := c[0]-p[index][0], c[1]-p[index][1], c[2]-p[index][2]
		if distance := red*red + green*green + blue*blue; distance < minDistance {
			nearest, minDistance = index, distance
		}
	}
	return nearest
}

// The color cube is divided into cells of 4 levels a side.
const (
	cellBits  = 6
	cellShift = 8 - cellBits
	cellCount = 1 << (3 * cellBits)
)

// getCellIndex returns the cell of c, whose channels must be from 0 to 255.
func getCellIndex(c rgb) int32 {
	return c[0]>>cellShift | c[1]>>cellShift<<cellBits | c[2]>>cellShift<<(2*cellBits)
}
