package ktx2

import "encoding/binary"

// bitReader reads bits from the least significant end of each byte. After an error it continues to return values that
// are safe to use, so callers need to check isValid only periodically.
type bitReader struct {
	data      []byte
	bitOffset uint
	failed    bool
}

func (r *bitReader) isValid() bool {
	return !r.failed && r.bitOffset <= 8*uint(len(r.data))
}

// require marks the stream as invalid unless condition holds.
func (r *bitReader) require(condition bool) {
	if !condition {
		r.failed = true
	}
}

// peek returns at least the next 56 bits, padded with zeros past the end of the data.
func (r *bitReader) peek() uint {
	rest := r.data[min(r.bitOffset/8, uint(len(r.data))):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return uint(binary.LittleEndian.Uint64(rest) >> (r.bitOffset % 8))
}

func (r *bitReader) readBits(bitCount uint) int {
	value := r.peek() & (1<<bitCount - 1)
	r.bitOffset += bitCount
	return int(value)
}

// readVarint reads a number in groups of groupBits bits, each followed by a continuation bit.
func (r *bitReader) readVarint(groupBits uint) int {
	value := 0
	for shift := uint(0); shift < 32; shift += groupBits {
		value |= r.readBits(groupBits) << shift
		if r.readBits(1) == 0 {
			return value
		}
	}
	r.failed = true
	return 0
}
