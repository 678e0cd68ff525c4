package deflate

import (
	"math"
	"sync"
)

// A GPU cannot build a Huffman code quickly, so it selects one of a fixed set of presets for each strip.
const (
	// PresetCount is the number of presets from which the GPU selects.
	PresetCount = 64
	// TokenCount is the number of tokens: the literals, then the matches at distance 1 in order of length.
	TokenCount = literalCount + maxMatchLength - minMatchLength + 1
	// rawPreset is the index that the GPU reports if no preset fits. It then writes each token as a number of
	// rawTokenBits bits, and the host builds a code for the strip.
	rawPreset    = PresetCount
	rawTokenBits = 9
)

// symbolModel is a parametric distribution of the symbols in a filtered render.
type symbolModel struct {
	spread       float64 // the scale of the nonzero residuals
	zeroFraction float64 // the fraction of literals that are 0
	matchRate    float64 // matches below the maximum length, per literal
	maxMatchRate float64 // maximum-length matches, per literal
}

// getPresets returns, for each preset, a writer that holds only the block header.
var getPresets = sync.OnceValue(func() []Writer {
	var presets []Writer
	for _, spread := range []float64{0.1, 0.5, 2, 12} {
		for _, zeroFraction := range []float64{0.2, 0.5} {
			for _, matchRate := range []float64{0.01, 0.1} {
				for _, maxMatchRate := range []float64{0.001, 0.01, 0.06, 0.3} {
					presets = append(presets, newPreset(symbolModel{
						spread:       spread,
						zeroFraction: zeroFraction,
						matchRate:    matchRate,
						maxMatchRate: maxMatchRate,
					}))
				}
			}
		}
	}
	return presets
})

var getZeroRowPreset = sync.OnceValue(func() Writer {
	return newPreset(symbolModel{spread: 1, zeroFraction: 0.9, matchRate: 1, maxMatchRate: 30})
})

func newPreset(model symbolModel) Writer {
	var writer Writer
	writer.beginWithWeights(nil, model.weights())
	return writer
}

// weights returns the weight of each symbol. Residuals follow a power law in their magnitude.
func (m symbolModel) weights() (weights [symbolCount]uint32) {
	const weightScale = 1 << 20
	const exponent = -1.6

	var rates [symbolCount]float64
	var total float64
	for value := 1; value < literalCount; value++ {
		magnitude := min(value, literalCount-value)
		rates[value] = math.Pow(1+float64(magnitude-1)/m.spread, exponent)
		total += rates[value]
	}
	for value := range literalCount {
		rates[value] *= (1 - m.zeroFraction) / total
	}
	rates[0] = m.zeroFraction
	// In an image that consists mostly of runs, the filter type bytes are a significant share of the literals.
	rates[FilterPaeth] += 0.3 * min(m.matchRate, m.maxMatchRate)

	// Matches shorter than 10 bytes occur only as the remainder of a long run.
	firstCommonMatch, _, _ := encodeMatchLength(10)
	for symbol := firstCommonMatch; symbol < maxMatchSymbol; symbol++ {
		rates[symbol] = m.matchRate / float64(maxMatchSymbol-firstCommonMatch)
	}
	rates[maxMatchSymbol] = m.maxMatchRate

	for symbol, rate := range rates {
		weights[symbol] = 1 + uint32(weightScale*rate)
	}
	return weights
}

// TokenTable returns the encoding of every token in each preset, followed by the raw encoding. An entry has the bits
// in its low 3 bytes, in the order of writing, and the bit count in its high byte.
func TokenTable() (table [PresetCount + 1][TokenCount]uint32) {
	presets := getPresets()
	for token := range TokenCount {
		for index := range presets {
			bits, bitCount := presets[index].encodeToken(token)
			table[index][token] = uint32(bits) | uint32(bitCount)<<24
		}
		table[rawPreset][token] = uint32(token) | rawTokenBits<<24
	}
	return table
}

// BeginZeroRows starts a block at the end of dst, with a Huffman code for rows that consist of zeros.
func (w *Writer) BeginZeroRows(dst []byte) {
	*w = getZeroRowPreset()
	w.moveTo(dst)
}

// beginPreset starts a block at the end of dst, with the Huffman code of a preset.
func (w *Writer) beginPreset(dst []byte, index int) {
	*w = getPresets()[index]
	w.moveTo(dst)
}

// moveTo appends the bytes written so far to dst, and continues writing there.
func (w *Writer) moveTo(dst []byte) {
	w.buffer = append(dst, w.buffer[:w.size]...)
	w.size = len(w.buffer)
}
