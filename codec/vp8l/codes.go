package vp8l

import (
	"math/bits"

	"glimpse/codec/internal/huffman"
)

const (
	maxCodeLength       = 15
	maxLengthCodeLength = 7
	distanceSymbolCount = 40
	// previousPixelSymbol is the only distance in use, so it takes no bits.
	previousPixelSymbol = 1
	// The codes of a group take several hundred bytes, which pays off only above minTokensPerGroup.
	minTokensPerGroup = 16 << 10

	shortZeroRunSymbol = 17
	longZeroRunSymbol  = 18
)

var lengthCodeOrder = [...]int{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// codeGroup holds the codes of a histogram.
type codeGroup struct {
	green, red, blue, alpha []huffman.Code
}

// codeGroups assigns class c to group c>>classShift.
type codeGroups struct {
	classShift int
	histograms [classCount]histogram
	codes      [classCount]codeGroup
}

// groupClasses merges the classes of a small image. It returns the groups, without codes, and the group of each tile.
func groupClasses(strips []strip) (groups *codeGroups, tileGroups []byte) {
	tokenCount := 0
	for _, s := range strips {
		tokenCount += len(s.tokens)
	}
	groupCount := min(max(tokenCount/minTokensPerGroup, 1), classCount)
	groups = &codeGroups{classShift: bits.Len(classCount) - bits.Len(uint(groupCount))}
	for _, s := range strips {
		for class := range s.histograms {
			groups.histograms[class>>groups.classShift].add(&s.histograms[class])
		}
		for _, class := range s.tileClasses {
			tileGroups = append(tileGroups, class>>groups.classShift)
		}
	}
	return groups, tileGroups
}

func (h *histogram) add(other *histogram) {
	for symbol := range h.green {
		h.green[symbol] += other.green[symbol]
	}
	for symbol := range h.red {
		h.red[symbol] += other.red[symbol]
		h.blue[symbol] += other.blue[symbol]
		h.alpha[symbol] += other.alpha[symbol]
	}
}

// buildCodes returns the code of each symbol, and the code lengths to store. They differ only for an alphabet with
// one symbol in use, which is stored with length 1 but takes no bits.
func buildCodes(counts []uint32, maxLength int) (codes []huffman.Code, lengths []byte) {
	var symbols []int
	var weights []uint32
	for symbol, count := range counts {
		if count > 0 {
			symbols, weights = append(symbols, symbol), append(weights, count)
		}
	}
	codes, lengths = make([]huffman.Code, len(counts)), make([]byte, len(counts))
	if len(symbols) < 2 {
		lengths[append(symbols, 0)[0]] = 1
		return codes, lengths
	}

	usedCodes := make([]huffman.Code, len(symbols))
	huffman.BuildCodes(usedCodes, weights, maxLength)
	for index, symbol := range symbols {
		codes[symbol], lengths[symbol] = usedCodes[index], usedCodes[index].Length
	}
	return codes, lengths
}

// writeCodes builds and writes the five codes of a group.
func (w *bitWriter) writeCodes(h *histogram) codeGroup {
	var group codeGroup
	group.green = w.writeAlphabet(h.green[:])
	group.red = w.writeAlphabet(h.red[:])
	group.blue = w.writeAlphabet(h.blue[:])
	group.alpha = w.writeAlphabet(h.alpha[:])
	w.writeAlphabet((&[distanceSymbolCount]uint32{previousPixelSymbol: 1})[:])
	return group
}

func (w *bitWriter) writeAlphabet(counts []uint32) []huffman.Code {
	codes, lengths := buildCodes(counts, maxCodeLength)
	tokens := tokenizeLengths(lengths)
	var tokenCounts [len(lengthCodeOrder)]uint32
	for _, t := range tokens {
		tokenCounts[t.symbol]++
	}
	tokenCodes, tokenLengths := buildCodes(tokenCounts[:], maxLengthCodeLength)

	w.writeFlag(false) // not a simple code
	w.writeBits(uint32(len(lengthCodeOrder)-4), 4)
	for _, symbol := range lengthCodeOrder {
		w.writeBits(uint32(tokenLengths[symbol]), 3)
	}
	w.writeFlag(false) // every symbol has a length
	for _, t := range tokens {
		w.writeCode(tokenCodes[t.symbol])
		w.writeBits(t.value, t.extraBits)
	}
	return codes
}

// tokenizeLengths replaces runs of zeros in a list of code lengths.
func tokenizeLengths(lengths []byte) []token {
	const minShortRun, minLongRun, maxLongRun = 3, 11, 138
	var tokens []token
	for len(lengths) > 0 {
		zeroCount := 0
		for zeroCount < min(len(lengths), maxLongRun) && lengths[zeroCount] == 0 {
			zeroCount++
		}
		next, symbolCount := token{symbol: uint16(lengths[0])}, 1
		if zeroCount >= minLongRun {
			next = token{symbol: longZeroRunSymbol, value: uint32(zeroCount - minLongRun), extraBits: 7}
			symbolCount = zeroCount
		} else if zeroCount >= minShortRun {
			next = token{symbol: shortZeroRunSymbol, value: uint32(zeroCount - minShortRun), extraBits: 3}
			symbolCount = zeroCount
		}
		tokens, lengths = append(tokens, next), lengths[symbolCount:]
	}
	return tokens
}

func (w *bitWriter) writeTokens(tokens []token, groups *codeGroups) {
	w.reserve(len(tokens))
	for _, t := range tokens {
		group := &groups.codes[t.class>>groups.classShift]
		w.writeCode(group.green[t.symbol])
		if t.symbol < firstLengthSymbol {
			w.writeCode(group.red[byte(t.value>>16)])
			w.writeCode(group.blue[byte(t.value)])
			w.writeCode(group.alpha[t.value>>24])
		} else if t.extraBits > 0 {
			w.writeBits(t.value, t.extraBits)
		}
	}
}
