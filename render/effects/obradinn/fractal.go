package obradinn

import (
	"image"
	"sync"
)

const (
	// fractalMapSide is FRACTAL_MAP_SIDE in pattern.glsl.
	fractalMapSide = 128
	latticeSide    = 4
	minDotCount    = 4
)

// getFractalMaps returns 13 consecutive threshold maps, which have the first 4 to 16 dots of a 4x4 lattice in Bayer
// order. The technique is Rune Skovbo Johansen's surface-stable fractal dithering.
var getFractalMaps = sync.OnceValue(func() []byte {
	var dots [latticeSide * latticeSide]image.Point
	for index := range dots {
		x, y := index%latticeSide, index/latticeSide
		dots[getBayerRank(latticeSide, x, y)] = image.Pt(x, y).Mul(fractalMapSide / latticeSide)
	}

	var thresholds []byte
	squaredDistances := make([]int, fractalMapSide*fractalMapSide) // from each cell to the nearest dot
	for dotIndex, dot := range dots {
		for cell := range squaredDistances {
			dx := getWrappedOffset(cell%fractalMapSide, dot.X)
			dy := getWrappedOffset(cell/fractalMapSide, dot.Y)
			if distance := dx*dx + dy*dy; dotIndex == 0 || distance < squaredDistances[cell] {
				squaredDistances[cell] = distance
			}
		}
		if dotIndex+1 >= minDotCount {
			thresholds = append(thresholds, rankByDistance(squaredDistances).thresholds...)
		}
	}
	return thresholds
})

// getWrappedOffset returns the shortest offset, in half cells, from dot to the center of cell on a tiling map.
func getWrappedOffset(cell, dot int) int {
	return (2*(cell-dot)+1+3*fractalMapSide)%(2*fractalMapSide) - fractalMapSide
}

// rankByDistance ranks cells by their squared distances, so that the area of the dots equals the tone.
func rankByDistance(squaredDistances []int) ThresholdMap {
	// nearerCounts[d] becomes the number of cells whose squared distance is below d.
	nearerCounts := make([]int, 2*fractalMapSide*fractalMapSide+2)
	for _, distance := range squaredDistances {
		nearerCounts[distance+1]++
	}
	for distance := range len(nearerCounts) - 1 {
		nearerCounts[distance+1] += nearerCounts[distance]
	}
	return newRankedMap(fractalMapSide, fractalMapSide, func(x, y int) int {
		distance := squaredDistances[y*fractalMapSide+x]
		return (nearerCounts[distance] + nearerCounts[distance+1]) / 2
	})
}
