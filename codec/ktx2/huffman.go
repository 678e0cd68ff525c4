package ktx2

import (
	"math/bits"
	"slices"
)

const maxCodeLength = 16

// huffmanTable maps the next bits of a stream to a symbol and its code length. Its size is a power of two.
type huffmanTable []huffmanEntry

type huffmanEntry struct {
	symbol uint16
	length uint16 // 0 if no code matches
}

var codeLengthOrder = [...]int{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}

// codeLengthRuns describes the symbols above maxCodeLength, which encode runs of code lengths.
var codeLengthRuns = [...]struct {
	extraBits       uint
	minCount        int
	repeatsPrevious bool // otherwise the run consists of zeros
}{
	{extraBits: 3, minCount: 3},
	{extraBits: 7, minCount: 11},
	{extraBits: 2, minCount: 3, repeatsPrevious: true},
	{extraBits: 7, minCount: 7, repeatsPrevious: true},
}

func (r *bitReader) readSymbol(table huffmanTable) int {
	entry := table[r.peek()&uint(len(table)-1)]
	r.bitOffset += uint(entry.length)
	if entry.length == 0 {
		r.failed = true
	}
	return int(entry.symbol)
}

// readHuffmanTable reads a table whose code lengths are themselves Huffman coded, much as in deflate.
func (r *bitReader) readHuffmanTable() huffmanTable {
	symbolCount := r.readBits(14)
	if symbolCount == 0 {
		return r.buildHuffmanTable(nil)
	}
	codeLengthTable := r.readCodeLengthTable()

	var lengths []uint8
	for len(lengths) < symbolCount && r.isValid() {
		symbol := r.readSymbol(codeLengthTable)
		if symbol <= maxCodeLength {
			lengths = append(lengths, uint8(symbol))
			continue
		}

		run := codeLengthRuns[symbol-maxCodeLength-1]
		var length uint8
		if run.repeatsPrevious && len(lengths) > 0 {
			length = lengths[len(lengths)-1]
		}
		r.require(!run.repeatsPrevious || length != 0)
		count := run.minCount + r.readBits(run.extraBits)
		lengths = append(lengths, slices.Repeat([]uint8{length}, count)...)
	}
	r.require(len(lengths) == symbolCount)
	return r.buildHuffmanTable(lengths)
}

func (r *bitReader) readCodeLengthTable() huffmanTable {
	var lengths [len(codeLengthOrder)]uint8
	count := r.readBits(5)
	r.require(count <= len(lengths))
	for _, symbol := range codeLengthOrder[:min(count, len(lengths))] {
		lengths[symbol] = uint8(r.readBits(3))
	}
	return r.buildHuffmanTable(lengths[:])
}

// buildHuffmanTable assigns canonical codes as in RFC 1951. An oversubscribed code marks the stream as invalid.
func (r *bitReader) buildHuffmanTable(lengths []uint8) huffmanTable {
	var counts, nextCode [maxCodeLength + 1]int
	var maxLength uint8
	for _, length := range lengths {
		counts[length]++
		maxLength = max(maxLength, length)
	}
	for length := 2; length <= maxCodeLength; length++ {
		nextCode[length] = 2 * (nextCode[length-1] + counts[length-1])
	}

	table := make(huffmanTable, 1<<maxLength)
	if nextCode[maxCodeLength]+counts[maxCodeLength] > 1<<maxCodeLength {
		r.failed = true
		return table
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		reversedCode := int(bits.Reverse16(uint16(nextCode[length])) >> (16 - length))
		nextCode[length]++
		for index := reversedCode; index < len(table); index += 1 << length {
			table[index] = huffmanEntry{symbol: uint16(symbol), length: uint16(length)}
		}
	}
	return table
}
