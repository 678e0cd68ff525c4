package ktx2

// blockIndices is an ETC1S block, as indices into the codebook.
type blockIndices struct {
	endpoint, selector uint16
}

// Endpoint prediction modes.
const (
	predictLeft = iota
	predictAbove
	predictAboveLeft
	predictDelta
)

const (
	repeatPredictionSymbol = 256
	longSelectorRunSymbol  = 63
	minRunLength           = 3
)

// sliceReader holds the decoder state that persists between blocks.
type sliceReader struct {
	bits bitReader
	book *codebook

	endpoint            int
	predictions         int // the modes of a 2×2 group of blocks, two bits each
	predictionRunLength int
	selectorRunLength   int
	history             []uint16 // recent selectors, in approximate move-to-front order
	historyCursor       int      // the next entry to replace
}

// readSlice decodes one slice. Every index in the result is within the codebook.
func readSlice(t texture, book *codebook, location sliceLocation) ([]blockIndices, error) {
	r := sliceReader{
		bits:          bitReader{data: sliceRange(t.levelData, uint64(location.Offset), uint64(location.Length))},
		book:          book,
		history:       make([]uint16, book.historySize),
		historyCursor: book.historySize / 2,
	}
	columnCount, rowCount := t.countBlocks()
	blocks := make([]blockIndices, columnCount*rowCount)
	groupPredictions := make([]uint8, (columnCount+1)/2)

	var rowAbove []blockIndices
	for y := range rowCount {
		row := blocks[y*columnCount:][:columnCount]
		for x := range row {
			if x%2 == 0 && y%2 == 0 {
				groupPredictions[x/2] = r.readPredictions()
			}
			prediction := groupPredictions[x/2] >> (y%2*4 + x%2*2) & 3
			row[x].endpoint = r.readEndpoint(prediction, rowAbove, x)
			row[x].selector = r.readSelector()
		}
		if !r.bits.isValid() {
			return nil, newCorruptError("ETC1S blocks")
		}
		rowAbove = row
	}
	return blocks, nil
}

func (r *sliceReader) readPredictions() uint8 {
	if r.predictionRunLength > 0 {
		r.predictionRunLength--
		return uint8(r.predictions)
	}
	if symbol := r.bits.readSymbol(r.book.predictionTable); symbol == repeatPredictionSymbol {
		r.predictionRunLength = r.bits.readVarint(4) + minRunLength - 1
	} else {
		r.predictions = symbol
	}
	return uint8(r.predictions)
}

// readEndpoint returns the endpoint index of the block in column x. rowAbove is nil for the first row.
func (r *sliceReader) readEndpoint(prediction uint8, rowAbove []blockIndices, x int) uint16 {
	switch {
	case prediction == predictDelta:
		r.endpoint += r.bits.readSymbol(r.book.endpointDeltaTable)
		if r.endpoint >= len(r.book.palettes) {
			r.endpoint %= len(r.book.palettes)
		}
	case prediction == predictAbove && rowAbove != nil:
		r.endpoint = int(rowAbove[x].endpoint)
	case prediction == predictAboveLeft && rowAbove != nil && x > 0:
		r.endpoint = int(rowAbove[x-1].endpoint)
	default:
		r.bits.require(prediction == predictLeft && x > 0)
	}
	return uint16(r.endpoint)
}

// readSelector returns the selector index of the next block. In ascending order, symbols encode a selector index, a
// history index, or a run of the first history entry.
func (r *sliceReader) readSelector() uint16 {
	if r.selectorRunLength > 0 {
		r.selectorRunLength--
		return r.useHistory(0)
	}

	symbol := r.bits.readSymbol(r.book.selectorTable)
	historyIndex := symbol - len(r.book.selectors)
	switch {
	case historyIndex < 0:
		r.addHistory(uint16(symbol))
		return uint16(symbol)
	case historyIndex == len(r.history):
		runLength := r.bits.readSymbol(r.book.selectorRunTable)
		if runLength == longSelectorRunSymbol {
			runLength = r.bits.readVarint(7)
		}
		r.selectorRunLength = runLength + minRunLength - 1
		return r.useHistory(0)
	default:
		return r.useHistory(historyIndex)
	}
}

// useHistory returns a history entry and moves it halfway to the front.
func (r *sliceReader) useHistory(index int) uint16 {
	if index >= len(r.history) {
		r.bits.failed = true
		return 0
	}
	r.history[index], r.history[index/2] = r.history[index/2], r.history[index]
	return r.history[index/2]
}

// addHistory replaces the entries of the second half of the history in rotation.
func (r *sliceReader) addHistory(selector uint16) {
	if len(r.history) == 0 {
		return
	}
	r.history[r.historyCursor] = selector
	r.historyCursor++
	if r.historyCursor == len(r.history) {
		r.historyCursor /= 2
	}
}
