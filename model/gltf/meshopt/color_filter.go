package meshopt

import (
	"math/bits"
	"slices"
)

// decodeColors applies the COLOR filter of KHR_meshopt_compression in place. Each element is Y, Co, Cg and alpha. The
// highest set bit of alpha gives the precision of the other three.
func decodeColors[Unsigned uint8 | uint16, Signed int8 | int16](components []Unsigned) {
	maxValue := float32(^Unsigned(0))
	for element := range slices.Chunk(components, 4) {
		y, co, cg := int(element[0]), int(Signed(element[1])), int(Signed(element[2]))
		storedMax := max(1, 1<<bits.Len(uint(element[3]))-1)
		alpha := int(element[3])<<1&storedMax | int(element[3])&1

		scale := maxValue / float32(storedMax)
		for i, value := range [4]int{y + co - cg, y + cg, y - co - cg, alpha} {
			element[i] = Unsigned(min(max(float32(value)*scale+0.5, 0), maxValue))
		}
	}
}
