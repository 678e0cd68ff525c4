package ktx2

// codebook is the BasisLZ global data, which all slices of a file share.
type codebook struct {
	palettes  [][4]uint32 // the four colors of each endpoint, with alpha 0
	selectors []uint32    // two bits for each texel of a block

	predictionTable    huffmanTable
	endpointDeltaTable huffmanTable
	selectorTable      huffmanTable
	selectorRunTable   huffmanTable
	historySize        int
}

func readCodebook(t texture, global globalHeader) (*codebook, error) {
	offset := globalHeaderSize + imageDescriptorSize*uint64(max(t.LevelCount, 1))
	nextSection := func(length uint32) *bitReader {
		data := sliceRange(t.globalData, offset, uint64(length))
		offset += uint64(length)
		return &bitReader{data: data}
	}
	endpoints := nextSection(global.EndpointsLength)
	selectors := nextSection(global.SelectorsLength)
	tables := nextSection(global.TablesLength)

	book := &codebook{
		palettes:           readPalettes(endpoints, int(global.EndpointCount)),
		selectors:          readSelectors(selectors, int(global.SelectorCount)),
		predictionTable:    tables.readHuffmanTable(),
		endpointDeltaTable: tables.readHuffmanTable(),
		selectorTable:      tables.readHuffmanTable(),
		selectorRunTable:   tables.readHuffmanTable(),
		historySize:        tables.readBits(13),
	}
	isEmpty := global.EndpointCount == 0 || global.SelectorCount == 0
	if isEmpty || !endpoints.isValid() || !selectors.isValid() || !tables.isValid() {
		return nil, newCorruptError("BasisLZ codebooks")
	}
	return book, nil
}

// intensityModifiers holds the small and large offsets from the base color of an ETC1 block.
var intensityModifiers = [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}

// readPalettes reads count delta-coded endpoints, each a 5-bit RGB base color and a 3-bit intensity index.
func readPalettes(r *bitReader, count int) [][4]uint32 {
	// The previous value of a channel selects the table for its delta.
	const maxLowValue, maxMiddleValue = 9, 21
	lowTable := r.readHuffmanTable()
	middleTable := r.readHuffmanTable()
	highTable := r.readHuffmanTable()
	intensityTable := r.readHuffmanTable()
	isGrayscale := r.readBits(1) == 1

	palettes := make([][4]uint32, count)
	intensity := 0
	baseColor := [3]int{16, 16, 16}
	for i := range palettes {
		intensity = (intensity + r.readSymbol(intensityTable)) & 7
		for channel, previous := range baseColor {
			switch {
			case isGrayscale && channel > 0:
				baseColor[channel] = baseColor[0]
			case previous <= maxLowValue:
				baseColor[channel] = (previous + r.readSymbol(lowTable)) & 31
			case previous <= maxMiddleValue:
				baseColor[channel] = (previous + r.readSymbol(middleTable)) & 31
			default:
				baseColor[channel] = (previous + r.readSymbol(highTable)) & 31
			}
		}
		palettes[i] = buildPalette(baseColor, intensity)
	}
	return palettes
}

func buildPalette(baseColor [3]int, intensity int) (palette [4]uint32) {
	small, large := intensityModifiers[intensity][0], intensityModifiers[intensity][1]
	for channel, quantized := range baseColor {
		value := int(replicateBits(uint(quantized), 5, 8))
		for selector, modifier := range [4]int{-large, -small, small, large} {
			palette[selector] |= uint32(min(max(value+modifier, 0), 255)) << (8 * channel)
		}
	}
	return palette
}

// readSelectors reads count selectors, which are stored either raw or as the XOR with their predecessor.
func readSelectors(r *bitReader, count int) []uint32 {
	r.require(r.readBits(2) == 0) // the flags for global and hybrid codebooks, which KTX2 does not allow
	isRaw := r.readBits(1) == 1
	var deltaTable huffmanTable
	if !isRaw {
		deltaTable = r.readHuffmanTable()
	}

	selectors := make([]uint32, count)
	for i := range selectors {
		if isRaw || i == 0 {
			selectors[i] = uint32(r.readBits(32))
			continue
		}
		selectors[i] = selectors[i-1]
		for row := range 4 {
			selectors[i] ^= uint32(uint8(r.readSymbol(deltaTable))) << (8 * row)
		}
	}
	return selectors
}
