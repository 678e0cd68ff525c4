package meshopt_test

import (
	"bytes"
	"slices"
	"testing"

	"glimpse/model/gltf/meshopt"
)

// encodeConstantStream returns a stream of up to 16 equal elements: a header, zero deltas, and the element as the tail.
func encodeConstantStream(element []byte) []byte {
	return slices.Concat([]byte{0xa0}, make([]byte, 32), element)
}

func TestDecode_Filters(t *testing.T) {
	const count = 5
	identityQuaternion := []byte{0, 0, 0, 0, 0, 0, 255, 127}
	for filter, test := range map[string]struct{ stored, expected []byte }{
		"NONE":        {stored: []byte{1, 2, 3, 4}, expected: []byte{1, 2, 3, 4}},
		"OCTAHEDRAL":  {stored: []byte{127, 0, 127, 9}, expected: []byte{127, 0, 0, 9}}, // +X
		"COLOR":       {stored: []byte{64, 63, 0xc0, 255}, expected: []byte{191, 0, 65, 255}},
		"QUATERNION":  {stored: identityQuaternion, expected: identityQuaternion},
		"EXPONENTIAL": {stored: []byte{3, 0, 0, 255}, expected: []byte{0, 0, 0xc0, 0x3f}}, // 3 × 2⁻¹
	} {
		actual, err := meshopt.Decode(encodeConstantStream(test.stored), count, len(test.stored), "ATTRIBUTES", filter)
		if expected := bytes.Repeat(test.expected, count); !bytes.Equal(actual, expected) {
			t.Errorf("%s: decoded %v, %v; expected %v", filter, actual, err, expected)
		}
	}
}

func TestDecode_IndexSequence(t *testing.T) {
	actual, err := meshopt.Decode([]byte{0xd1, 0, 4, 8, 0, 0, 0, 0}, 3, 2, "INDICES", "")
	if expected := []byte{0, 0, 1, 0, 3, 0}; !bytes.Equal(actual, expected) {
		t.Errorf("decoded %v, %v; expected %v", actual, err, expected)
	}
}

// Most of these layouts fail an assertion in the library, which would abort the test.
func TestDecode_InvalidLayoutDoesNotAbort(t *testing.T) {
	for _, mode := range []string{"ATTRIBUTES", "TRIANGLES", "INDICES", "OTHER"} {
		for _, filter := range []string{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "OTHER"} {
			for _, stride := range []int{0, 1, 2, 4, 6, 8, 12, 256, 260} {
				checkDecodedOrRejected(t, mode, filter, stride)
			}
		}
	}
}

func checkDecodedOrRejected(t *testing.T, mode, filter string, stride int) {
	t.Helper()
	for _, data := range [][]byte{nil, encodeConstantStream(make([]byte, min(stride, 32)))} {
		for count := range 5 {
			actual, err := meshopt.Decode(data, count, stride, mode, filter)
			if err == nil && (len(actual) != count*stride || mode != "ATTRIBUTES") {
				t.Errorf("%s %s: %d elements of %d bytes decoded to %d bytes", mode, filter, count, stride, len(actual))
			}
		}
	}
}

func TestDecode_Version1(t *testing.T) {
	// Byte 0 is literal, byte 1 has 1-bit values of which the second is a sentinel, and bytes 2 and 3 are zero.
	block := []byte{0b10_10_00_11, 2, 3, 0b01, 0b10, 0, 1}
	for channelMode, expected := range map[byte][]byte{
		0x00: {0, 1, 0, 0, 254, 0, 0, 0},     // bytes: +1, then -2 and -1
		0x01: {0, 2, 0, 0, 126, 1, 0, 0},     // shorts: +1, then -130
		0x12: {254, 1, 0, 0, 127, 1, 0, 128}, // XOR with 2 and 0x103, rotated right by 1
	} {
		stream := slices.Concat([]byte{0xa1}, block, make([]byte, 19), []byte{255, 1, 0, 0, channelMode})
		if actual, err := meshopt.Decode(stream, 2, 4, "ATTRIBUTES", ""); !bytes.Equal(actual, expected) {
			t.Errorf("mode %#x: decoded %v, %v; expected %v", channelMode, actual, err, expected)
		}
		for length := range len(stream) {
			if _, err := meshopt.Decode(stream[:length], 2, 4, "ATTRIBUTES", ""); err == nil {
				t.Errorf("mode %#x: %d bytes decode without an error", channelMode, length)
			}
		}
	}
}
