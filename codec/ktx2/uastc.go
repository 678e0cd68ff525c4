package ktx2

import (
	"encoding/binary"

	"glimpse/pixel"
)

const (
	uastcBlockSize = 16
	errorColor     = 0xffff00ff // magenta, which the specification requires for an invalid block
)

func decodeUASTC(dst []byte, t texture) (pixel.Image, error) {
	columnCount, rowCount := t.countBlocks()
	level, err := t.decompressLevel(columnCount * rowCount * uastcBlockSize)
	if err != nil {
		return pixel.Image{}, err
	}
	return t.decodeBlocks(dst, func(index int, texels *block) {
		data := level[index*uastcBlockSize:]
		b := blockBits{low: binary.LittleEndian.Uint64(data), high: binary.LittleEndian.Uint64(data[8:])}
		decodeUASTCBlock(b, texels)
		if t.lastChannelType == channelUASTCRRRG {
			texels.moveAlphaToGreen()
		}
	}), nil
}

// blockBits is the unread part of a block. It is passed by value so that it stays in registers.
type blockBits struct {
	low, high uint64
}

// read returns the next bitCount bits, fewer than 64, and the remaining bits.
func (b blockBits) read(bitCount uint) (value uint, rest blockBits) {
	bitCount &= 63
	rest = blockBits{low: b.low>>bitCount | b.high<<1<<(63-bitCount), high: b.high >> bitCount}
	return uint(b.low & (1<<bitCount - 1)), rest
}

// A color occupies four 16-bit lanes of a word, so that one multiplication weights every channel. The lane order R, B,
// G, A packs into a texel with a single shift.
const (
	broadcastLane = 0x0001_0001_0001_0001

	redShift   = 0
	blueShift  = 16
	greenShift = 32
	alphaShift = 48
)

var channelShifts = [4]uint{redShift, greenShift, blueShift, alphaShift}

// endpointPair holds the two colors of a subset, in lanes.
type endpointPair struct {
	low, high uint64
}

func decodeUASTCBlock(b blockBits, texels *block) {
	m := modesByPrefix[b.low&127]
	if m == nil {
		texels.fill(errorColor)
		return
	}
	_, b = b.read(m.codeBits + m.hintBits)
	if m.code == solidColorCode {
		texels.fill(uint32(b.low))
		return
	}

	patternIndex, b := b.read(m.partitions.indexBits)
	if patternIndex >= uint(len(m.partitions.patterns)) {
		texels.fill(errorColor)
		return
	}
	secondPlaneChannel := uint(3)
	if m.dualPlane && m.channelCount != luminanceAlpha {
		secondPlaneChannel, b = b.read(2)
	}

	var pairs [4]endpointPair
	b = m.readEndpoints(b, &pairs)
	if m.dualPlane {
		m.interpolatePlanes(b, pairs[0], 0xffff<<channelShifts[secondPlaneChannel], texels)
	} else {
		m.interpolateSubsets(b, &pairs, &m.partitions.patterns[patternIndex], texels)
	}
}

// endpointValues has space for the 18 values of the largest mode, rounded up to whole groups of five trits.
type endpointValues [20]uint8

func (m *mode) readEndpoints(b blockBits, pairs *[4]endpointPair) blockBits {
	var storage endpointValues
	values := storage[:2*m.channelCount*m.partitions.subsetCount]
	q := m.endpoints
	switch q.base {
	case 3:
		b = readTrits(b, len(values), &storage)
	case 5:
		b = readQuints(b, len(values), &storage)
	}
	for i, digit := range values {
		var lowBits uint
		lowBits, b = b.read(q.bitCount)
		values[i] = q.values[digit<<(q.bitCount&7)|uint8(lowBits)]
	}

	for subset := range m.partitions.subsetCount {
		subsetValues := values[2*m.channelCount*subset:]
		pairs[subset] = endpointPair{low: m.packLanes(subsetValues), high: m.packLanes(subsetValues[1:])}
	}
	return b
}

// tritGroupBits maps a number of base-3 digits to the width of the field that packs them.
var tritGroupBits = [6]uint{0, 2, 4, 5, 7, 8}

func readTrits(b blockBits, count int, digits *endpointValues) blockBits {
	for i := 0; i < count; i += 5 {
		var n uint
		n, b = b.read(tritGroupBits[min(5, count-i)])
		*(*[5]uint8)(digits[i:]) = [5]uint8{
			uint8(n % 3), uint8(n / 3 % 3), uint8(n / 9 % 3), uint8(n / 27 % 3), uint8(n / 81 % 3),
		}
	}
	return b
}

func readQuints(b blockBits, count int, digits *endpointValues) blockBits {
	for i := 0; i < count; i += 3 {
		var n uint
		n, b = b.read(7)
		*(*[3]uint8)(digits[i:]) = [3]uint8{uint8(n % 5), uint8(n / 5 % 5), uint8(n / 25 % 5)}
	}
	return b
}

// packLanes returns one endpoint from every second element of values, in which low and high endpoints alternate.
func (m *mode) packLanes(values []uint8) uint64 {
	if m.channelCount == luminanceAlpha {
		return uint64(values[0])*(broadcastLane>>16) | uint64(values[2])<<alphaShift
	}
	alpha := uint64(255)
	if m.channelCount == rgba {
		alpha = uint64(values[6])
	}
	color := uint64(values[0])<<redShift | uint64(values[2])<<greenShift | uint64(values[4])<<blueShift
	return color | alpha<<alphaShift
}

// interpolateSubsets decodes a single-plane block. A lane of high-low may borrow from its neighbor, but the sum
// cancels the borrow, because none of its lanes is negative.
func (m *mode) interpolateSubsets(b blockBits, pairs *[4]endpointPair, p *pattern, texels *block) {
	bitCount := m.weightBits
	weights := &weightTables[bitCount]
	for i := range texels {
		var index uint
		index, b = b.read(bitCount - uint(p.isAnchor[i]))
		pair := &pairs[p.subset[i]&3]
		texels[i] = roundToTexel(64*pair.low + (pair.high-pair.low)*uint64(weights[index&31]))
	}
}

// interpolatePlanes decodes a dual-plane block, in which the lane selected by secondMask has its own weights.
func (m *mode) interpolatePlanes(b blockBits, pair endpointPair, secondMask uint64, texels *block) {
	firstDelta := pair.high&^secondMask - pair.low&^secondMask
	secondDelta := pair.high&secondMask - pair.low&secondMask
	weights := &weightTables[m.weightBits]
	bitCount := m.weightBits - 1 // texel 0 is the anchor
	for i := range texels {
		var firstIndex, secondIndex uint
		firstIndex, b = b.read(bitCount)
		secondIndex, b = b.read(bitCount)
		offset := firstDelta*uint64(weights[firstIndex&31]) + secondDelta*uint64(weights[secondIndex&31])
		texels[i] = roundToTexel(64*pair.low + offset)
		bitCount = m.weightBits
	}
}

// roundToTexel rounds each lane of sum = low·(64-weight) + high·weight as ASTC does, to (257·sum + 32) >> 14. Basis
// Universal's decoder also rounds sRGB textures this way.
func roundToTexel(sum uint64) uint32 {
	sum += (sum + 32*broadcastLane) >> 8 & (0xff * broadcastLane)
	sum = sum >> 6 & (0xff * broadcastLane)
	return uint32(sum | sum>>24)
}
