package gif

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"glimpse/pixel"
)

const (
	// maxSamplesPerImage keeps the sums of maxSampleCount images within 32 bits.
	maxSamplesPerImage = 1 << 16
	// A flat color that covers 1/flatColorRatio of the samples, such as the background, gets an exact palette entry.
	flatColorRatio = 100
	minOpaqueAlpha = 128
)

// histogram counts the opaque colors of a sample of pixels.
type histogram struct {
	cells       []cellSum
	flatCounts  map[uint32]int // the samples that equal the previous one, by packed color
	sampleCount int
}

type cellSum struct {
	channels [3]uint32
	count    uint32
}

func newHistogram() *histogram {
	return &histogram{cells: make([]cellSum, cellCount), flatCounts: map[uint32]int{}}
}

func (h *histogram) addImage(im pixel.Image) {
	pixelCount := im.Width * im.Height
	// An even step would often sample the same columns in every row.
	step := (pixelCount/maxSamplesPerImage + 1) | 1
	stride := im.RowStride()
	var previous uint32
	for index := 0; index < pixelCount; index += step {
		packed := binary.LittleEndian.Uint32(im.Pix[index/im.Width*stride+index%im.Width*4:])
		if packed>>24 < minOpaqueAlpha {
			continue
		}
		if packed == previous {
			h.flatCounts[packed&0xffffff]++
		}
		previous = packed

		c := unpackColor(packed)
		cell := &h.cells[getCellIndex(c)]
		for channel, value := range c {
			cell.channels[channel] += uint32(value)
		}
		cell.count++
		h.sampleCount++
	}
}

// buildPalette returns at least one color. The flat colors come first, most frequent first.
func (h *histogram) buildPalette() palette {
	maps.DeleteFunc(h.flatCounts, func(_ uint32, count int) bool { return count*flatColorRatio < h.sampleCount })
	flatColors := slices.SortedFunc(maps.Keys(h.flatCounts), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(h.flatCounts[b], h.flatCounts[a]), cmp.Compare(a, b))
	})
	var colors palette
	for _, packed := range flatColors {
		colors = append(colors, unpackColor(packed))
		h.cells[getCellIndex(unpackColor(packed))] = cellSum{}
	}

	var points []weightedColor
	for _, cell := range h.cells {
		if cell.count == 0 {
			continue
		}
		point := weightedColor{weight: int64(cell.count)}
		for channel, sum := range cell.channels {
			point.color[channel] = int32((sum + cell.count/2) / cell.count)
		}
		points = append(points, point)
	}
	colors = append(colors, clusterColors(points, maxColorCount-len(colors))...)
	if len(colors) == 0 {
		return palette{{}}
	}
	return colors
}
