package deflate

import (
	"encoding/binary"
	"slices"

	"glimpse/codec/internal/huffman"
)

// maxCodeBits is chosen so that four codes and seven pending bits fit in a 64-bit word.
const maxCodeBits = 14

// Writer writes one block that starts and ends on a byte boundary and references no other block.
type Writer struct {
	buffer       []byte // resliced to its capacity
	size         int    // the number of complete bytes in buffer
	pendingBits  uint64 // the bits that follow those bytes
	pendingCount uint
	codes        [symbolCount]huffman.Code
}

// Begin starts a block at the end of dst, with a Huffman code built from histogram.
func (w *Writer) Begin(dst []byte, histogram *Histogram) {
	w.beginWithWeights(dst, histogram.weights())
}

func (w *Writer) beginWithWeights(dst []byte, weights [symbolCount]uint32) {
	*w = Writer{buffer: dst, size: len(dst)}
	huffman.BuildCodes(w.codes[:], weights[:], maxCodeBits)
	w.reserve(symbolCount)
	w.writeBlockHeader()
}

// WriteRow compresses row.
func (w *Writer) WriteRow(row Row) {
	w.reserve(len(row.Data) + (row.LeadingZeros+row.TrailingZeros)/maxMatchLength)
	row.tokenize(w)
}

// End finishes the block and returns dst with the block appended.
func (w *Writer) End() []byte {
	w.reserve(0)
	w.writeCode(w.codes[endOfBlock])

	// An empty stored block aligns the stream to a byte boundary.
	w.writeBits(0, 3)
	w.writeBits(0, -w.pendingCount%8)
	w.writeBits(0xffff0000, 32) // LEN, NLEN
	return w.buffer[:w.size]
}

// reserve grows the buffer for codeCount codes, plus slack for a row's few other codes and for a 64-bit store.
func (w *Writer) reserve(codeCount int) {
	const slackBytes = 64
	w.buffer = slices.Grow(w.buffer[:w.size], 2*codeCount+slackBytes)
	w.buffer = w.buffer[:cap(w.buffer)]
}

// writeBits writes the low bitCount bits of value, at most 56. The other bits of value must be zero.
func (w *Writer) writeBits(value uint64, bitCount uint) {
	pending := w.pendingBits | value<<(w.pendingCount&63)
	total := w.pendingCount + bitCount
	binary.LittleEndian.PutUint64(w.buffer[w.size:], pending)
	w.size += int(total / 8)
	w.pendingBits = pending >> (total & 56)
	w.pendingCount = total % 8
}

func (w *Writer) writeCode(c huffman.Code) { w.writeBits(uint64(c.Bits), uint(c.Length)) }

// addLiterals is the hot loop: writeBits for four codes at a time, with the state in registers. Masking the shift
// counts removes the compiler's range checks.
func (w *Writer) addLiterals(data []byte) {
	buffer := w.buffer
	pending := w.pendingBits
	bitOffset := 8*uint(w.size) + w.pendingCount

	i := 0
	for ; i < len(data)-3; i += 4 {
		c := &w.codes[data[i+3]]
		group, length := uint64(c.Bits), c.Length
		c = &w.codes[data[i+2]]
		group = group<<(c.Length&63) | uint64(c.Bits)
		length += c.Length
		c = &w.codes[data[i+1]]
		group = group<<(c.Length&63) | uint64(c.Bits)
		length += c.Length
		c = &w.codes[data[i]]
		group = group<<(c.Length&63) | uint64(c.Bits)
		length += c.Length

		pending |= group << (bitOffset % 8)
		binary.LittleEndian.PutUint64(buffer[bitOffset/8:bitOffset/8+8:len(buffer)], pending)
		pending >>= (bitOffset%8 + uint(length)) & 56
		bitOffset += uint(length)
	}

	w.size = int(bitOffset / 8)
	w.pendingBits = pending
	w.pendingCount = bitOffset % 8
	for _, literal := range data[i:] {
		w.writeCode(w.codes[literal])
	}
}

// addRun writes a run as a literal followed by matches at distance 1.
func (w *Writer) addRun(value byte, length int) {
	literals, maxMatches, lastLength := splitRun(length)
	for range literals {
		w.writeCode(w.codes[value])
	}

	match, bitCount := w.encodeMatch(maxMatchLength)
	for ; maxMatches >= 3; maxMatches -= 3 {
		w.writeBits(match|match<<bitCount|match<<(2*bitCount), 3*bitCount)
	}
	for range maxMatches {
		w.writeBits(match, bitCount)
	}
	if lastLength > 0 {
		w.writeBits(w.encodeMatch(lastLength))
	}
}

// encodeMatch returns the bits of a match at distance 1. The distance code is a single 0 bit.
func (w *Writer) encodeMatch(length int) (bits uint64, bitCount uint) {
	symbol, extra, extraBitCount := encodeMatchLength(length)
	c := w.codes[symbol]
	return uint64(c.Bits) | extra<<c.Length, uint(c.Length) + extraBitCount + 1
}
