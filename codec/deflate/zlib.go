package deflate

/*
#cgo LDFLAGS: -ldeflate
#cgo noescape libdeflate_adler32
#cgo nocallback libdeflate_adler32
#include <libdeflate.h>
*/
import "C"

import (
	"encoding/binary"
	"unsafe"
)

// ZlibHeader starts a zlib stream.
const ZlibHeader = "\x78\x01"

// ZlibTrailer returns the bytes that end a zlib stream whose uncompressed data has the given checksum.
func ZlibTrailer(checksum Checksum) []byte {
	emptyFinalBlock := []byte{0x03, 0x00}
	return binary.BigEndian.AppendUint32(emptyFinalBlock, checksum.value())
}

const adlerModulus = 65521

// Checksum is an Adler-32 that processes a run of zeros in constant time. Create one with NewChecksum.
type Checksum struct {
	s1, s2 uint64 // the two sums of RFC 1950
	length uint64
}

// NewChecksum returns the checksum of zero bytes.
func NewChecksum() Checksum { return Checksum{s1: 1} }

// checksumFromSums returns the checksum of length bytes, given their sum, and their sum with each byte weighted by its
// distance from the end.
func checksumFromSums(length, sum, weightedSum uint32) Checksum {
	return Checksum{s1: 1 + uint64(sum), s2: uint64(length) + uint64(weightedSum), length: uint64(length)}
}

func (c *Checksum) value() uint32 { return uint32(c.s2<<16 | c.s1) }

// AddRow appends the bytes of row to the checksummed data.
func (c *Checksum) AddRow(row Row) {
	c.s1 = (c.s1 + uint64(row.Filter)) % adlerModulus
	c.advance(1 + row.LeadingZeros)
	if len(row.Data) > 0 {
		value := C.libdeflate_adler32(C.uint32_t(c.value()), unsafe.Pointer(&row.Data[0]), C.size_t(len(row.Data)))
		c.s1 = uint64(value & 0xffff)
		c.s2 = uint64(value >> 16)
		c.length += uint64(len(row.Data))
	}
	c.advance(row.TrailingZeros)
}

// advance accounts for byteCount bytes that do not change s1.
func (c *Checksum) advance(byteCount int) {
	c.s2 = (c.s2 + c.s1*uint64(byteCount)) % adlerModulus
	c.length += uint64(byteCount)
}

// Combine appends the data of which next is the checksum.
func (c *Checksum) Combine(next Checksum) {
	byteSum := c.s1 + adlerModulus - 1
	c.s2 = (c.s2 + next.s2 + byteSum*next.length) % adlerModulus
	c.s1 = (byteSum + next.s1) % adlerModulus
	c.length += next.length
}
