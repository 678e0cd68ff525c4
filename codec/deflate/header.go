package deflate

import "glimpse/codec/internal/huffman"

// The code length alphabet of RFC 1951, section 3.2.7.
const (
	repeatSymbol      = 16
	minRepeatCount    = 3
	maxRepeatCount    = 6
	maxCodeLengthBits = 7
)

var codeLengthOrder = [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// writeBlockHeader writes the header of a block with dynamic Huffman codes.
func (w *Writer) writeBlockHeader() {
	var weights [len(codeLengthOrder)]uint32
	for symbol := range weights {
		weights[symbol] = 1
	}
	w.visitCodeLengths(func(symbol uint8, _ int) { weights[symbol] += 4 })
	var codes [len(codeLengthOrder)]huffman.Code
	huffman.BuildCodes(codes[:], weights[:], maxCodeLengthBits)

	w.writeBits(0b100, 3)                          // BFINAL = 0, BTYPE = dynamic
	w.writeBits(symbolCount-257, 5)                // HLIT
	w.writeBits(1, 5)                              // HDIST: two codes, since some decoders reject an incomplete code
	w.writeBits(uint64(len(codeLengthOrder)-4), 4) // HCLEN
	for _, symbol := range codeLengthOrder {
		w.writeBits(uint64(codes[symbol].Length), 3)
	}
	w.visitCodeLengths(func(symbol uint8, repeatCount int) {
		w.writeCode(codes[symbol])
		if symbol == repeatSymbol {
			w.writeBits(uint64(repeatCount-minRepeatCount), 2)
		}
	})
}

// visitCodeLengths emits the run-length encoded lengths of the literal/length codes and of the two distance codes.
func (w *Writer) visitCodeLengths(emit func(symbol uint8, repeatCount int)) {
	for i := 0; i < symbolCount; {
		if repeatCount := w.countRepeatedLengths(i); repeatCount >= minRepeatCount {
			emit(repeatSymbol, repeatCount)
			i += repeatCount
			continue
		}
		emit(w.codes[i].Length, 0)
		i++
	}
	emit(1, 0)
	emit(1, 0)
}

// countRepeatedLengths returns how many codes from start on, up to maxRepeatCount, are as long as the preceding code.
func (w *Writer) countRepeatedLengths(start int) int {
	if start == 0 {
		return 0
	}
	limit := min(maxRepeatCount, symbolCount-start)
	count := 0
	for count < limit && w.codes[start+count].Length == w.codes[start-1].Length {
		count++
	}
	return count
}
