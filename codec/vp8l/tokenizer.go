package vp8l

import "math/bits"

const (
	// The color cache gives each frequent residual a single symbol, which codes its channels jointly.
	cacheBits       = 10
	cacheMultiplier = 0x1e35a7bd

	// The green alphabet has literals, then lengths, then cache indices.
	firstLengthSymbol = 256
	firstCacheSymbol  = firstLengthSymbol + 24
	greenSymbolCount  = firstCacheSymbol + 1<<cacheBits

	minRunLength = 4
	maxRunLength = 4096
)

// token is a literal pixel, a cache index or a run that repeats the previous pixel.
type token struct {
	value     uint32 // the ARGB of a literal, or the extra bits of a run's length
	symbol    uint16 // in the green alphabet
	class     byte   // of the tile of its first pixel
	extraBits byte
}

// histogram counts the symbols of one class or group.
type histogram struct {
	green            [greenSymbolCount]uint32
	red, blue, alpha [256]uint32
}

// tokenizer converts consecutive pixels to tokens that depend on no earlier pixels.
type tokenizer struct {
	tokens     []token
	histograms [classCount]histogram
	cache      [1 << cacheBits]uint32
	previous   uint32
	// The pending run has runLength repetitions of previous. runClasses holds the classes of the first few.
	runLength  int
	runClasses [minRunLength]byte
}

func newTokenizer(pixelCount int) *tokenizer {
	t := &tokenizer{tokens: make([]token, 0, pixelCount/8)}
	t.cache[0] = 1 // no entry may match before it is stored, and 0 hashes to index 0
	return t
}

func (t *tokenizer) addPixels(pixels []uint32, class byte) {
	if t.runLength >= minRunLength && t.runLength+len(pixels) < maxRunLength && isFilledWith(pixels, t.previous) {
		t.runLength += len(pixels)
		return
	}
	for _, argb := range pixels {
		if argb == t.previous && len(t.tokens) > 0 && t.runLength < maxRunLength {
			t.extendRun(class)
			continue
		}
		if t.runLength > 0 {
			t.endRun()
		}
		t.addPixel(argb, class)
		t.previous = argb
	}
}

func isFilledWith(pixels []uint32, value uint32) bool {
	var difference uint32
	for _, argb := range pixels {
		difference |= argb ^ value
	}
	return difference == 0
}

func (t *tokenizer) addPixel(argb uint32, class byte) {
	h := &t.histograms[class%classCount]
	index := argb * cacheMultiplier >> (32 - cacheBits)
	symbol := uint16(firstCacheSymbol + index)
	if t.cache[index] != argb {
		t.cache[index] = argb
		symbol = uint16(byte(argb >> 8))
		h.red[byte(argb>>16)]++
		h.blue[byte(argb)]++
		h.alpha[argb>>24]++
	}
	h.green[symbol]++
	t.tokens = append(t.tokens, token{value: argb, symbol: symbol, class: class})
}

func (t *tokenizer) extendRun(class byte) {
	if t.runLength < minRunLength {
		t.runClasses[t.runLength] = class
	}
	t.runLength++
}

// endRun emits the pending run.
func (t *tokenizer) endRun() {
	length := t.runLength
	t.runLength = 0
	if length < minRunLength {
		for _, class := range t.runClasses[:length] {
			t.addPixel(t.previous, class)
		}
		return
	}

	// The prefix holds the position of the highest set bit of length-1, and the bit after it.
	value := uint32(length - 1)
	extraBits := bits.Len32(value) - 2
	symbol := uint16(firstLengthSymbol + 2*extraBits + int(value>>extraBits))
	class := t.runClasses[0]
	t.histograms[class].green[symbol]++
	extra := value & (1<<extraBits - 1)
	t.tokens = append(t.tokens, token{value: extra, symbol: symbol, class: class, extraBits: byte(extraBits)})
}
