package deflate

import "math/bits"

// The literal/length alphabet of RFC 1951, section 3.2.5.
const (
	literalCount   = 256
	endOfBlock     = 256
	maxMatchSymbol = 285
	symbolCount    = 286

	minMatchLength = 3
	maxMatchLength = 258
)

// encodeMatchLength returns the symbol for a match length and the extra bits that follow its code.
func encodeMatchLength(length int) (symbol int, extra uint64, extraBitCount uint) {
	if length == maxMatchLength {
		return maxMatchSymbol, 0, 0
	}
	offset := uint(length - minMatchLength)
	extraBitCount = uint(max(bits.Len(offset)-3, 0))
	symbol = endOfBlock + 1 + int(4*extraBitCount+offset>>extraBitCount)
	return symbol, uint64(offset & (1<<extraBitCount - 1)), extraBitCount
}

// splitRun divides a run into literals, maximum-length matches, and a final match of lastLength, which may be 0.
func splitRun(length int) (literals, maxMatches, lastLength int) {
	if length <= minMatchLength {
		return length, 0, 0
	}
	maxMatches = (length - 1) / maxMatchLength
	lastLength = (length - 1) % maxMatchLength
	if lastLength < minMatchLength {
		return 1 + lastLength, maxMatches, 0
	}
	return 1, maxMatches, lastLength
}

// Histogram counts the symbols in a sample of rows. The zero value is empty.
type Histogram struct {
	// Adjacent bytes are often equal. Four interleaved tables break the dependency between their increments.
	counts [4][symbolCount]uint32
}

// AddRow counts the symbols of row.
func (h *Histogram) AddRow(row Row) { row.tokenize(h) }

func (h *Histogram) addLiterals(data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		h.counts[0][data[0]]++
		h.counts[1][data[1]]++
		h.counts[2][data[2]]++
		h.counts[3][data[3]]++
	}
	for _, literal := range data {
		h.counts[0][literal]++
	}
}

func (h *Histogram) addRun(value byte, length int) {
	literals, maxMatches, lastLength := splitRun(length)
	h.counts[0][value] += uint32(literals)
	h.counts[0][maxMatchSymbol] += uint32(maxMatches)
	if lastLength > 0 {
		symbol, _, _ := encodeMatchLength(lastLength)
		h.counts[0][symbol]++
	}
}

// weights returns a nonzero weight for every symbol, because rows outside the sample may contain any of them.
func (h *Histogram) weights() (weights [symbolCount]uint32) {
	for symbol := range weights {
		count := h.counts[0][symbol] + h.counts[1][symbol] + h.counts[2][symbol] + h.counts[3][symbol]
		weights[symbol] = 1 + 4*count
	}
	return weights
}
