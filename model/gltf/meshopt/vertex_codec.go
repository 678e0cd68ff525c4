package meshopt

import (
	"encoding/binary"
	"math/bits"
)

// This file implements version 1 of the attribute bitstream, from appendix A of the KHR_meshopt_compression
// specification (Arseny Kapoulkine and Jasper St. Pierre). Debian's libmeshoptimizer 0.18 decodes only version 0.

const (
	vertexHeaderV1   = 0xa1
	groupSize        = 16 // elements
	maxBlockElements = 256
	maxBlockBytes    = 8192
	minTailSize      = 24
	channelSize      = 4 // bytes
)

// The control modes of one byte position in a block. Modes 0 and 1 select a row of groupBitWidths.
const (
	controlZero    = 2
	controlLiteral = 3
)

// The values of the low four bits of a channel's mode.
const (
	channelByteDeltas = iota
	channelShortDeltas
	channelXOR
)

var groupBitWidths = [2][4]int{{0, 1, 2, 4}, {1, 2, 4, 8}}

// deltaPlanes holds the encoded deltas of the four bytes of one channel, for the elements of one block.
type deltaPlanes [channelSize][maxBlockElements]byte

// streamReader reads from a byte slice. Past its end it returns zeros and sets isTruncated.
type streamReader struct {
	data        []byte
	isTruncated bool
}

var zeroBytes [maxBlockElements]byte

// readBytes returns count bytes, which must be at most maxBlockElements.
func (r *streamReader) readBytes(count int) []byte {
	if count > len(r.data) {
		r.isTruncated = true
		return zeroBytes[:count]
	}
	result := r.data[:count]
	r.data = r.data[count:]
	return result
}

// decodeVerticesV1 fills dst, and reports whether data is a valid stream of exactly that many elements.
func decodeVerticesV1(dst, data []byte, stride int) bool {
	channelCount := stride / channelSize
	paddedTailSize := max(stride+channelCount, minTailSize)
	if len(data) < 1+paddedTailSize {
		return false
	}
	tail := data[len(data)-stride-channelCount:]
	previous, channelModes := tail[:stride], tail[stride:]

	reader := &streamReader{data: data[1 : len(data)-paddedTailSize]}
	blockLength := min(maxBlockBytes/stride&^(groupSize-1), maxBlockElements)
	var planes deltaPlanes
	for len(dst) > 0 && !reader.isTruncated {
		count := min(blockLength, len(dst)/stride)
		for channel, controls := range reader.readBytes(channelCount) {
			mode := channelModes[channel]
			if mode&0x0f > channelXOR {
				return false
			}
			for i := range planes {
				reader.readPlane(&planes[i], count, controls>>(2*i)&3)
			}
			offset := channel * channelSize
			planes.applyDeltas(dst[offset:], stride, count, binary.LittleEndian.Uint32(previous[offset:]), mode)
		}
		previous = dst[(count-1)*stride:]
		dst = dst[count*stride:]
	}
	return !reader.isTruncated && len(reader.data) == 0
}

func (r *streamReader) readPlane(plane *[maxBlockElements]byte, count int, control byte) {
	switch control {
	case controlZero:
		clear(plane[:count])
	case controlLiteral:
		copy(plane[:], r.readBytes(count))
	default:
		groupCount := (count + groupSize - 1) / groupSize
		header := r.readBytes((groupCount + 3) / 4)
		for group := range groupCount {
			bitWidth := groupBitWidths[control][header[group/4]>>(group%4*2)&3]
			r.readGroup(plane[group*groupSize:][:groupSize], bitWidth)
		}
	}
}

// readGroup reads packed values. A value with all bits set is a sentinel for a byte that follows the packed data.
func (r *streamReader) readGroup(dst []byte, bitWidth int) {
	packed := r.readBytes(groupSize * bitWidth / 8)
	if bitWidth == 0 || bitWidth == 8 {
		clear(dst[copy(dst, packed):])
		return
	}

	sentinel := byte(1<<bitWidth - 1)
	for i := range dst {
		shift := i * bitWidth & 7
		if bitWidth > 1 { // only 1-bit values start at the least significant bit
			shift = 8 - bitWidth - shift
		}
		dst[i] = packed[i*bitWidth>>3] >> shift & sentinel
		if dst[i] == sentinel {
			dst[i] = r.readBytes(1)[0]
		}
	}
}

// applyDeltas writes one channel of count elements. value is the channel of the element before the first.
func (p *deltaPlanes) applyDeltas(dst []byte, stride, count int, value uint32, mode byte) {
	for i := range count {
		delta := uint32(p[0][i]) | uint32(p[1][i])<<8 | uint32(p[2][i])<<16 | uint32(p[3][i])<<24
		switch mode & 0x0f {
		case channelByteDeltas:
			value = addZigzagLanes(value, delta, 0x01010101, 8)
		case channelShortDeltas:
			value = addZigzagLanes(value, delta, 0x00010001, 16)
		default:
			value ^= bits.RotateLeft32(delta, -int(mode>>4))
		}
		binary.LittleEndian.PutUint32(dst[i*stride:], value)
	}
}

// addZigzagLanes adds each zigzag-encoded lane of delta to the same lane of value, without carries between lanes.
// lowBits has the lowest bit of each lane set.
func addZigzagLanes(value, delta, lowBits uint32, laneBits int) uint32 {
	highBits := lowBits << (laneBits - 1)
	decoded := delta>>1&^highBits ^ delta&lowBits*(1<<laneBits-1)
	return (value&^highBits + decoded&^highBits) ^ (value^decoded)&highBits
}
