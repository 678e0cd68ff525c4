// Package deflate writes the zlib stream (RFC 1950 and 1951) of Paeth-filtered rows as independent blocks, either by
// compressing rows on the host or by splicing pieces that a GPU has compressed.
//
// A filtered render consists of runs and small noisy residuals, in which a search for longer matches finds little.
// Like Richard Geldreich's fpng, this package therefore emits only literals and matches at distance 1.
package deflate

import (
	"encoding/binary"
	"math/bits"
)

// Values of Row.Filter, as PNG defines them.
const (
	FilterNone  = 0
	FilterPaeth = 4
)

// Row is a scanline: a filter type byte, LeadingZeros zero bytes, Data, and TrailingZeros zero bytes.
type Row struct {
	Filter        byte
	LeadingZeros  int
	Data          []byte
	TrailingZeros int
}

const (
	// broadcastByte, multiplied by a byte, repeats it in all 8 bytes of a word.
	broadcastByte = 0x0101010101010101
	// Runs shorter than minRunLength compress about as well as literals, and finding them causes branch
	// mispredictions.
	minRunLength = 16
)

// tokenSink receives the literals and runs of a row in order.
type tokenSink interface {
	addLiterals(data []byte)
	addRun(value byte, length int)
}

// tokenize splits the row into literals and runs. Adjacent zero runs are merged.
func (r Row) tokenize(sink tokenSink) {
	sink.addRun(r.Filter, 1)
	data := r.Data
	pendingZeros := r.LeadingZeros
	for len(data) > 0 {
		start, end := findRun(data)
		if start > 0 || data[0] != 0 {
			sink.addRun(0, pendingZeros)
			sink.addLiterals(data[:start])
			pendingZeros = 0
		}
		if start < end && data[start] != 0 {
			sink.addRun(data[start], end-start)
		} else {
			pendingZeros += end - start
		}
		data = data[end:]
	}
	sink.addRun(0, pendingZeros+r.TrailingZeros)
}

// findRun returns the bounds of the first run of at least minRunLength equal bytes, probing every eighth offset. If
// it finds none, both results are len(data).
func findRun(data []byte) (start, end int) {
	for rest := data; len(rest) >= minRunLength; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		nextWord := binary.LittleEndian.Uint64(rest[8:])
		if (word^nextWord)|(word^bits.RotateLeft64(word, 8)) != 0 {
			continue
		}

		start = len(data) - len(rest)
		end = start + measureRun(rest)
		if start > 0 {
			previousWord := binary.LittleEndian.Uint64(data[start-8:])
			start -= bits.LeadingZeros64(previousWord^word) / 8
		}
		return start, end
	}
	return len(data), len(data)
}

// measureRun returns the number of leading bytes of data that equal data[0].
func measureRun(data []byte) int {
	pattern := uint64(data[0]) * broadcastByte
	compare := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) ^ pattern }

	rest := data
	for len(rest) >= 32 && compare(rest)|compare(rest[8:])|compare(rest[16:])|compare(rest[24:]) == 0 {
		rest = rest[32:]
	}
	for ; len(rest) >= 8; rest = rest[8:] {
		if difference := compare(rest); difference != 0 {
			return len(data) - len(rest) + bits.TrailingZeros64(difference)/8
		}
	}
	for len(rest) > 0 && rest[0] == data[0] {
		rest = rest[1:]
	}
	return len(data) - len(rest)
}
