package gpu_test

import (
	"slices"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
)

// The data is larger than the staging buffer, and the offsets are not aligned for a storage block.
func TestBuffer_TransfersExecuteInOrder(t *testing.T) {
	words := make([]uint32, 9<<20)
	for i := range words {
		words[i] = uint32(i) * 2654435761
	}
	size := 4 * len(words)

	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		arena := c.NewArena()
		source := arena.Buffer(size + 4)
		source.Fill(size, 7)
		source.Write(4, gpu.Bytes(words))

		target := arena.Buffer(size + 272)
		target.Fill(272, 9)
		target.CopyFrom(268, source, size+4)
		source.Write(0, gpu.Bytes(words[5:9])) // must not overtake the copy

		actual := make([]uint32, len(words)+68)
		target.Read(gpu.Bytes(actual))
		if actual[66] != 9 || actual[67] != 7 || !slices.Equal(actual[68:], words) {
			t.Errorf("words 66 to 71 are %v, expected 9, 7 and then %v", actual[66:72], words[:4])
		}
	})
}

func TestBuffer_CopyRangeFromStaging(t *testing.T) {
	const size, sourceOffset = 9 << 20, 260
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		arena := c.NewArena()
		staging := arena.Staging(size)
		for i := range staging.Mapped {
			staging.Mapped[i] = byte(i % 251)
		}

		prefix := []byte{1, 2, 3, 4}
		target := arena.Buffer(size)
		target.Write(0, prefix)
		target.CopyRange(len(prefix), staging, sourceOffset, size-sourceOffset)

		expected := slices.Concat(prefix, staging.Mapped[sourceOffset:size])
		actual := make([]byte, len(expected))
		target.Read(actual)
		if !slices.Equal(actual, expected) {
			t.Errorf("the buffer differs; it starts with %v, expected %v", actual[:12], expected[:12])
		}
	})
}
