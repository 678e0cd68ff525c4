package deflate

import (
	"encoding/binary"
	"iter"
)

func tokenMatchLength(token int) int { return token - literalCount + minMatchLength }

func (w *Writer) encodeToken(token int) (bits uint64, bitCount uint) {
	if token < literalCount {
		return uint64(w.codes[token].Bits), uint(w.codes[token].Length)
	}
	return w.encodeMatch(tokenMatchLength(token))
}

// splice copies bitCount bits of tokens that are already in the writer's Huffman code. They must be padded with zeros
// to a multiple of 4 bytes.
func (w *Writer) splice(encoded []byte, bitCount int) {
	w.reserve(bitCount / 16)

	wordBytes := bitCount / 64 * 8
	dst := w.buffer[w.size:][:wordBytes]
	pending := w.pendingBits
	shift := w.pendingCount % 8
	for i := 0; i+8 <= len(dst); i += 8 {
		word := binary.LittleEndian.Uint64(encoded[i : i+8])
		binary.LittleEndian.PutUint64(dst[i:i+8], pending|word<<shift)
		pending = word >> 56 >> (8 - shift)
	}
	w.size += wordBytes
	w.pendingBits = pending

	tail := encoded[wordBytes:]
	for remainingBits := bitCount % 64; remainingBits > 0; remainingBits -= 32 {
		w.writeBits(uint64(binary.LittleEndian.Uint32(tail)), uint(min(remainingBits, 32)))
		tail = tail[4:]
	}
}

// readRawTokens iterates over bitCount bits of tokens in the encoding of rawPreset.
func readRawTokens(encoded []byte, bitCount int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := 0; offset < bitCount; offset += rawTokenBits {
			window := binary.LittleEndian.Uint16(encoded[offset/8:]) >> (offset % 8)
			if !yield(int(window) % TokenCount) {
				return
			}
		}
	}
}

func (h *Histogram) addRawTokens(encoded []byte, bitCount int) {
	for token := range readRawTokens(encoded, bitCount) {
		symbol := token
		if token >= literalCount {
			symbol, _, _ = encodeMatchLength(tokenMatchLength(token))
		}
		h.counts[0][symbol]++
	}
}

func (w *Writer) writeRawTokens(encoded []byte, bitCount int) {
	w.reserve(2 * bitCount / rawTokenBits) // a match is at most as long as two codes
	for token := range readRawTokens(encoded, bitCount) {
		w.writeBits(w.encodeToken(token))
	}
}
