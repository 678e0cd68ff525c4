package importer

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
	"glimpse/scene"
)

// scanChunkLength is the number of 32-bit values whose scan amortizes the cost of a goroutine.
const scanChunkLength = 1 << 17

// CastSlice reinterprets the memory of values as a slice of To. It relies on a little-endian machine that permits
// unaligned reads, as all supported platforms are.
func CastSlice[To, From any](values []From) []To {
	length := len(values) * int(unsafe.Sizeof(*new(From))) / int(unsafe.Sizeof(*new(To)))
	if length == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(values))), length)
}

// FindMaxIndex returns the maximum of indices, or 0 if there are none.
func FindMaxIndex(indices []uint32) uint32 {
	chunkMaxima := make([]uint32, 1+len(indices)/scanChunkLength)
	parallel.For(len(indices), scanChunkLength, func(start, end int) {
		// Four values for each iteration shorten the dependency chain between comparisons.
		remaining := indices[start:end]
		var maximum uint32
		for len(remaining) > 4 {
			maximum = max(maximum, max(max(remaining[0], remaining[1]), max(remaining[2], remaining[3])))
			remaining = remaining[4:]
		}
		chunkMaxima[start/scanChunkLength] = max(maximum, slices.Max(remaining))
	})
	return slices.Max(chunkMaxima)
}

// exponentMask selects the exponent of a float32. All its bits are set only in a NaN or an infinity.
const exponentMask = 0x7f800000

// ZeroNonFinite replaces each NaN and infinity in values with zero, and reports whether there were any.
func ZeroNonFinite(values []float32) bool {
	var found atomic.Bool
	words := CastSlice[uint32](values)
	parallel.For(len(words), scanChunkLength, func(start, end int) {
		chunk := words[start:end]
		if !containsNonFinite(chunk) {
			return
		}
		found.Store(true)
		for i, word := range chunk {
			if word&exponentMask == exponentMask {
				chunk[i] = 0
			}
		}
	})
	return found.Load()
}

// ContainsNonFinite reports whether values contains a NaN or an infinity.
func ContainsNonFinite(values []float32) bool {
	var found atomic.Bool
	words := CastSlice[uint32](values)
	parallel.For(len(words), scanChunkLength, func(start, end int) {
		if containsNonFinite(words[start:end]) {
			found.Store(true)
		}
	})
	return found.Load()
}

// IsFinite reports whether no component of vector is a NaN or an infinity.
func IsFinite(vector mgl32.Vec3) bool { return vector[0]*0+vector[1]*0+vector[2]*0 == 0 }

// containsNonFinite tests float32 bit patterns, two at a time and without branches: adding 1 to an exponent of all
// ones carries into the sign bit. words must not be empty.
func containsNonFinite(words []uint32) bool {
	const (
		bothLanes   = 1<<32 | 1
		exponentOne = 1 << 23
		signBit     = 1 << 31
	)
	var carries uint64
	for _, pair := range CastSlice[uint64](words) {
		carries |= pair&(exponentMask*bothLanes) + exponentOne*bothLanes
	}
	last := words[len(words)-1] // in no pair if the length is odd
	return carries&(signBit*bothLanes) != 0 || last&exponentMask == exponentMask
}

// NormalizeWeights makes the skin weights of each vertex sum to 1 over all sets. It sets the joint of a zero weight
// to 0, because exporters leave arbitrary values there. A vertex without a positive weight follows its first joint.
func NormalizeWeights(sets []scene.Influences) {
	for vertex := range sets[0].Weights {
		total := sumPositiveWeights(sets, vertex)
		if total == 0 {
			sets[0].Weights[vertex][0] = 1
			total = 1
		}

		for _, set := range sets {
			joints, weights := &set.Joints[vertex], &set.Weights[vertex]
			for i, weight := range weights {
				if weight > 0 {
					joints[i] = float32(uint16(joints[i]))
					weights[i] = float32(float64(weight) / total)
				} else {
					joints[i] = 0
					weights[i] = 0
				}
			}
		}
	}
}

func sumPositiveWeights(sets []scene.Influences, vertex int) float64 {
	var total float64
	for _, set := range sets {
		for _, weight := range &set.Weights[vertex] {
			total += float64(max(weight, 0))
		}
	}
	return total
}
