package vp8l

import "math/bits"

// The predictor modes in use. A fourth, the clamped gradient, would save about 2% on renders.
const (
	leftPredictor   = 1
	topPredictor    = 2
	selectPredictor = 11
)

// sampleRowInterval is the distance between the rows from which a tile's predictor is chosen.
const sampleRowInterval = 4

// band holds one row of tiles.
type band struct {
	width, rowCount int
	isTop           bool
	// pixels has a margin of one row above and one column to the left, whose values make every predictor follow the
	// rules for the edges of the image.
	pixels    []uint32
	residuals []uint32
}

func newBand(width int) *band {
	return &band{
		width:     width,
		pixels:    make([]uint32, (tileSide+1)*(width+1)),
		residuals: make([]uint32, tileSide*width),
	}
}

// getRow returns row y of the band, from -1, with its margin at index 0.
func (b *band) getRow(y int) []uint32 { return b.pixels[(y+1)*(b.width+1):][:b.width+1] }

func (b *band) load(p plane, top int) {
	b.rowCount, b.isTop = min(tileSide, p.height-top), top == 0
	if b.isTop {
		b.getRow(-1)[1] = opaqueBlack
	} else {
		p.loadRow(b.getRow(-1)[1:], top-1)
	}
	for y := range b.rowCount {
		p.loadRow(b.getRow(y)[1:], top+y)
		b.getRow(y)[0] = b.getRow(y - 1)[1] // the first column is predicted from above
	}
}

// predictTile stores the residuals of columns [start, end), and returns their predictor and their class.
func (b *band) predictTile(start, end int) (predictor, class byte) {
	predictor = b.choosePredictor(start, end)
	var magnitudeSum, nonzeroCount uint32
	for y := range b.rowCount {
		residuals := b.residuals[y*b.width:][start:end]
		row, rowAbove := b.getRow(y)[start:end+1], b.getRow(y - 1)[start:end+1]
		switch {
		case predictor == leftPredictor || b.isTop && y == 0:
			subtractRows(residuals, row[1:], row)
		case predictor == topPredictor:
			subtractRows(residuals, row[1:], rowAbove[1:])
		default:
			for x := range residuals {
				residuals[x] = subtractPixels(row[x+1], selectNeighbor(row[x], rowAbove[x+1], rowAbove[x]))
			}
		}
		if isFilledWith(residuals, 0) {
			continue // it becomes a run, whatever the class
		}
		for _, residual := range residuals {
			magnitudeSum += sumMagnitudes(residual)
		}
		nonzeroCount += uint32(len(residuals))
	}
	return predictor, byte(min(bits.Len32(3*magnitudeSum/(nonzeroCount+1)), classCount-1))
}

func subtractRows(residuals, row, predictions []uint32) {
	row, predictions = row[:len(residuals)], predictions[:len(residuals)]
	for x := range residuals {
		residuals[x] = subtractPixels(row[x], predictions[x])
	}
}

// selectNeighbor returns the neighbor that is closer to left + top - topLeft.
func selectNeighbor(left, top, topLeft uint32) uint32 {
	if left != top && sumDifferences(top, topLeft) < sumDifferences(left, topLeft) {
		return left
	}
	return top
}

func (b *band) choosePredictor(start, end int) byte {
	var leftError, topError, selectError uint32
	for y := 1; y < b.rowCount; y += sampleRowInterval {
		row, rowAbove := b.getRow(y)[start:end+1], b.getRow(y - 1)[start:end+1]
		for x, current := range row[1:] {
			left, top := row[x], rowAbove[x+1]
			if (current^left)|(current^top) == 0 {
				continue // every predictor is exact
			}
			leftError += sumMagnitudes(subtractPixels(current, left))
			topError += sumMagnitudes(subtractPixels(current, top))
			selectError += sumMagnitudes(subtractPixels(current, selectNeighbor(left, top, rowAbove[x])))
		}
	}
	switch min(leftError, topError, selectError) {
	case leftError:
		return leftPredictor
	case topError:
		return topPredictor
	default:
		return selectPredictor
	}
}
