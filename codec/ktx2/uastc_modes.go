package ktx2

const solidColorCode = 0x17

// Values of mode.channelCount.
const (
	luminanceAlpha = 2
	rgb            = 3
	rgba           = 4
)

// mode describes the layout of a UASTC block.
type mode struct {
	code, codeBits uint
	hintBits       uint // skipped; they guide transcoding to other block formats
	weightBits     uint
	channelCount   int
	endpoints      *quantization
	partitions     partitionSet
	dualPlane      bool
}

var modes = []mode{
	0: {
		code: 0x01, codeBits: 4, hintBits: 15, weightBits: 4,
		channelCount: rgb, endpoints: levels192, partitions: oneSubset,
	},
	1: {
		code: 0x35, codeBits: 6, hintBits: 15, weightBits: 2,
		channelCount: rgb, endpoints: levels256, partitions: oneSubset,
	},
	2: {
		code: 0x1d, codeBits: 5, hintBits: 15, weightBits: 3,
		channelCount: rgb, endpoints: levels16, partitions: twoSubsets,
	},
	3: {
		code: 0x03, codeBits: 5, hintBits: 15, weightBits: 2,
		channelCount: rgb, endpoints: levels12, partitions: threeSubsets,
	},
	4: {
		code: 0x13, codeBits: 5, hintBits: 15, weightBits: 2,
		channelCount: rgb, endpoints: levels40, partitions: twoSubsets,
	},
	5: {
		code: 0x0b, codeBits: 5, hintBits: 15, weightBits: 3,
		channelCount: rgb, endpoints: levels256, partitions: oneSubset,
	},
	6: {
		code: 0x1b, codeBits: 5, hintBits: 15, weightBits: 2,
		channelCount: rgb, endpoints: levels160, partitions: oneSubset, dualPlane: true,
	},
	7: {
		code: 0x07, codeBits: 5, hintBits: 15, weightBits: 2,
		channelCount: rgb, endpoints: levels40, partitions: mode7Subsets,
	},
	8: {code: solidColorCode, codeBits: 5},
	9: {
		code: 0x0f, codeBits: 5, hintBits: 23, weightBits: 2,
		channelCount: rgba, endpoints: levels16, partitions: twoSubsets,
	},
	10: {
		code: 0x02, codeBits: 3, hintBits: 17, weightBits: 4,
		channelCount: rgba, endpoints: levels48, partitions: oneSubset,
	},
	11: {
		code: 0x00, codeBits: 2, hintBits: 17, weightBits: 2,
		channelCount: rgba, endpoints: levels48, partitions: oneSubset, dualPlane: true,
	},
	12: {
		code: 0x06, codeBits: 3, hintBits: 17, weightBits: 3,
		channelCount: rgba, endpoints: levels192, partitions: oneSubset,
	},
	13: {
		code: 0x1f, codeBits: 5, hintBits: 23, weightBits: 1,
		channelCount: rgba, endpoints: levels256, partitions: oneSubset, dualPlane: true,
	},
	14: {
		code: 0x0d, codeBits: 5, hintBits: 23, weightBits: 2,
		channelCount: rgba, endpoints: levels256, partitions: oneSubset,
	},
	15: {
		code: 0x05, codeBits: 7, hintBits: 23, weightBits: 4,
		channelCount: luminanceAlpha, endpoints: levels256, partitions: oneSubset,
	},
	16: {
		code: 0x15, codeBits: 6, hintBits: 23, weightBits: 2,
		channelCount: luminanceAlpha, endpoints: levels256, partitions: twoSubsets,
	},
	17: {
		code: 0x25, codeBits: 6, hintBits: 23, weightBits: 2,
		channelCount: luminanceAlpha, endpoints: levels256, partitions: oneSubset, dualPlane: true,
	},
	18: {
		code: 0x09, codeBits: 4, hintBits: 15, weightBits: 5,
		channelCount: rgb, endpoints: levels32, partitions: oneSubset,
	},
}

// modesByPrefix maps the low seven bits of a block to its mode, or to nil for the reserved code.
var modesByPrefix = func() (table [128]*mode) {
	for i, m := range modes {
		for prefix := m.code; prefix < uint(len(table)); prefix += 1 << m.codeBits {
			table[prefix] = &modes[i]
		}
	}
	return table
}()
