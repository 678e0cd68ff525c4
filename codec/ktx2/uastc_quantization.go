package ktx2

// weightTables maps a bit count and a stored weight to a weight from 0 to 64.
var weightTables = func() (tables [6][32]uint8) {
	for bitCount := uint(1); bitCount < uint(len(tables)); bitCount++ {
		for stored := range uint(1) << bitCount {
			weight := replicateBits(stored, bitCount, 6)
			if weight > 32 {
				weight++
			}
			tables[bitCount][stored] = uint8(weight)
		}
	}
	return tables
}()

// quantization describes how endpoint values are stored: bitCount low bits, under a trit or quint if base is 3 or 5.
type quantization struct {
	bitCount uint
	base     uint
	values   [256]uint8 // indexed by digit<<bitCount | lowBits
}

var (
	levels16  = newBinaryQuantization(4)
	levels32  = newBinaryQuantization(5)
	levels256 = newBinaryQuantization(8)

	levels12  = newDigitQuantization(2, 3, "b000b0bb0", 93)
	levels40  = newDigitQuantization(3, 5, "cb0000cbc", 26)
	levels48  = newDigitQuantization(4, 3, "dcb000dcb", 22)
	levels160 = newDigitQuantization(5, 5, "edcb0000e", 6)
	levels192 = newDigitQuantization(6, 3, "fedcb000f", 5)
)

func newBinaryQuantization(bitCount uint) *quantization {
	q := &quantization{bitCount: bitCount, base: 1}
	for stored := range uint(1) << bitCount {
		q.values[stored] = uint8(replicateBits(stored, bitCount, 8))
	}
	return q
}

// newDigitQuantization implements ASTC endpoint unquantization. bitLayout and digitScale are B and C in the
// specification. The letters of bitLayout name stored bits, with a as the least significant.
func newDigitQuantization(bitCount, base uint, bitLayout string, digitScale uint) *quantization {
	q := &quantization{bitCount: bitCount, base: base}
	for stored := range base << bitCount {
		var swizzled uint
		for _, letter := range bitLayout {
			swizzled <<= 1
			if letter != '0' {
				swizzled |= stored >> (letter - 'a') & 1
			}
		}
		invertMask := (stored & 1) * 0x1ff
		value := (stored>>bitCount*digitScale + swizzled) ^ invertMask
		q.values[stored] = uint8(invertMask&0x80 | value>>2)
	}
	return q
}
