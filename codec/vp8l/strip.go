package vp8l

import "slices"

const (
	// Each strip starts with an empty color cache, which costs a few hundred bytes.
	targetStripPixels = 1 << 17
	// Each tile has a predictor, and the class of its mean residual, which selects its Huffman codes.
	tileBits   = 4
	tileSide   = 1 << tileBits
	classCount = 8
)

// strip is a range of whole rows of tiles.
type strip struct {
	*tokenizer
	top, bottom                 int
	tilePredictors, tileClasses []byte
}

func splitIntoStrips(p plane) []strip {
	rowCount := tileSide * max(targetStripPixels/(tileSide*p.width), 1)
	var strips []strip
	for top := 0; top < p.height; top += rowCount {
		strips = append(strips, strip{top: top, bottom: min(top+rowCount, p.height)})
	}
	return strips
}

func (s *strip) tokenize(p plane) {
	s.tokenizer = newTokenizer(p.width * (s.bottom - s.top))
	b := newBand(p.width)
	for top := s.top; top < s.bottom; top += tileSide {
		b.load(p, top)
		firstTile := len(s.tileClasses)
		for left := 0; left < p.width; left += tileSide {
			predictor, class := b.predictTile(left, min(left+tileSide, p.width))
			s.tilePredictors = append(s.tilePredictors, predictor)
			s.tileClasses = append(s.tileClasses, class)
		}
		for row := range slices.Chunk(b.residuals[:b.rowCount*p.width], p.width) {
			for tile, class := range s.tileClasses[firstTile:] {
				s.addPixels(row[tile*tileSide:min((tile+1)*tileSide, p.width)], class)
			}
		}
	}
	s.endRun()
}
