package vp8l

import (
	"encoding/binary"
	"slices"

	"glimpse/codec/internal/huffman"
)

// bitWriter packs bits, least significant first.
type bitWriter struct {
	words        []uint32
	pendingBits  uint64
	pendingCount byte // below 32
}

func (w *bitWriter) reserve(byteCount int) { w.words = slices.Grow(w.words, byteCount/4) }

// writeBits writes the low bitCount bits of value. The other bits of value must be zero.
func (w *bitWriter) writeBits(value uint32, bitCount byte) {
	w.pendingBits |= uint64(value) << (w.pendingCount & 63)
	w.pendingCount += bitCount
	if w.pendingCount >= 32 {
		w.words = append(w.words, uint32(w.pendingBits))
		w.pendingBits >>= 32
		w.pendingCount -= 32
	}
}

func (w *bitWriter) writeCode(code huffman.Code) { w.writeBits(uint32(code.Bits), code.Length) }

func (w *bitWriter) writeFlag(isSet bool) {
	if isSet {
		w.writeBits(1, 1)
	} else {
		w.writeBits(0, 1)
	}
}

func (w *bitWriter) appendStream(other *bitWriter) {
	w.reserve(4 * len(other.words))
	for _, word := range other.words {
		w.writeBits(word, 32)
	}
	w.writeBits(uint32(other.pendingBits), other.pendingCount)
}

// finish returns the stream, padded with zeros to a whole word.
func (w *bitWriter) finish() []byte {
	data := make([]byte, 0, 4*(len(w.words)+1))
	for _, word := range w.words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return binary.LittleEndian.AppendUint32(data, uint32(w.pendingBits))
}
