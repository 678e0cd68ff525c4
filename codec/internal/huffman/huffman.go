// Package huffman builds length-limited canonical Huffman codes.
package huffman

import (
	"math/bits"
	"slices"
)

// maxSymbolCount is at least the size of the largest alphabet, the green one of lossless WebP.
const maxSymbolCount = 1304

// Code is a Huffman code with its bits reversed, as deflate and WebP write them.
type Code struct {
	Bits   uint16
	Length uint8
}

// lengthCounts holds the number of codes of each length.
type lengthCounts [16]int

// BuildCodes fills codes with a complete canonical code of at most maxLength bits. There must be at least two weights,
// all nonzero.
func BuildCodes(codes []Code, weights []uint32, maxLength int) {
	// A sort key has the weight above the 16-bit symbol.
	var storage [maxSymbolCount]uint64
	keys := storage[:len(weights)]
	for symbol, weight := range weights {
		keys[symbol] = uint64(weight)<<16 | uint64(symbol)
	}
	slices.Sort(keys)

	counts := countCodeLengths(keys, maxLength)
	counts.limit(maxLength)
	for length := maxLength; length > 0; length-- {
		for _, key := range keys[:counts[length]] {
			codes[uint16(key)].Length = uint8(length)
		}
		keys = keys[counts[length]:]
	}

	var nextCode [len(counts)]uint16
	for length := 1; length < maxLength; length++ {
		nextCode[length+1] = (nextCode[length] + uint16(counts[length])) << 1
	}
	for symbol, c := range codes {
		codes[symbol].Bits = bits.Reverse16(nextCode[c.Length]) >> (16 - c.Length)
		nextCode[c.Length]++
	}
}

// countCodeLengths builds a Huffman tree by van Leeuwen's two-queue method and counts the leaves at each depth. Leaves
// deeper than maxLength are counted at maxLength.
func countCodeLengths(sortedKeys []uint64, maxLength int) (counts lengthCounts) {
	var weights [2 * maxSymbolCount]uint64
	var parents, depths [2 * maxSymbolCount]uint16
	for leaf, key := range sortedKeys {
		weights[leaf] = key >> 16
	}

	leafCount := len(sortedKeys)
	root := 2*leafCount - 2
	nextLeaf, nextInternal := 0, leafCount
	for node := leafCount; node <= root; node++ {
		for range 2 {
			queue := &nextInternal
			if nextLeaf < leafCount && (nextInternal == node || weights[nextLeaf] <= weights[nextInternal]) {
				queue = &nextLeaf
			}
			weights[node] += weights[*queue]
			parents[*queue] = uint16(node)
			*queue++
		}
	}

	for node := root - 1; node >= 0; node-- {
		depths[node] = depths[parents[node]] + 1
	}
	for _, depth := range depths[:leafCount] {
		counts[min(int(depth), maxLength)]++
	}
	return counts
}

// limit lengthens codes until the counts, which were clamped to maxLength, satisfy Kraft's inequality.
func (counts *lengthCounts) limit(maxLength int) {
	// The excess is in units of the code space that one code of maxLength occupies.
	excess := -1 << maxLength
	for length := 1; length <= maxLength; length++ {
		excess += counts[length] << (maxLength - length)
	}

	// Each iteration makes a code of maxLength the sibling of a shorter code, which frees one unit.
	for ; excess > 0; excess-- {
		length := maxLength - 1
		for counts[length] == 0 {
			length--
		}
		counts[maxLength]--
		counts[length]--
		counts[length+1] += 2
	}
}
