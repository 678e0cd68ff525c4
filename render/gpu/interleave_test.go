package gpu_test

import (
	"errors"
	"slices"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
)

func readWords(buffer *gpu.Buffer, count int) []uint32 {
	words := make([]uint32, count)
	buffer.Read(gpu.Bytes(words))
	return words
}

func TestInterleave_DoesNotPassReleasedBufferToNextCall(t *testing.T) {
	const callCount, commandsPerCall = 8, 2
	gputest.RunWithCaps(t, gpu.HardwareCaps(), func(t *testing.T, c *gpu.Context) {
		arena := c.NewArena()
		var targets []*gpu.Buffer
		for range callCount {
			targets = append(targets, arena.Buffer(4))
		}
		c.Interleave(callCount, func(index int) {
			temporary := arena.BufferOf(gpu.Bytes([]uint32{uint32(index)}))
			targets[index].CopyFrom(0, temporary, 4)
			arena.ReleaseBuffers(temporary)
		})

		if actual := c.GetCommandCounts().Barriers; actual != commandsPerCall {
			t.Errorf("%d barriers, expected %d", actual, commandsPerCall)
		}
		for index, target := range targets {
			if actual := readWords(target, 1)[0]; actual != uint32(index) {
				t.Errorf("target %d holds %d", index, actual)
			}
		}
	})
}

func TestInterleave_ReadAndAbortIssueRecordedDispatches(t *testing.T) {
	gputest.RunWithCaps(t, gpu.HardwareCaps(), func(t *testing.T, c *gpu.Context) {
		buffer, expectedErr := c.NewArena().Buffer(16), errors.New("aborted")
		var actual []uint32
		err := c.RunChecked(func() {
			c.Interleave(3, func(index int) {
				buffer.Fill(16, uint32(index+1))
				if index == 2 {
					gpu.Abort(expectedErr)
				}
				actual = append(actual, readWords(buffer, 1)...)
			})
		})
		actual = append(actual, readWords(buffer, 1)...)
		if expected := []uint32{1, 2, 3}; !slices.Equal(actual, expected) || !errors.Is(err, expectedErr) {
			t.Errorf("read %v with the error %v, expected %v with %v", actual, err, expected, expectedErr)
		}
	})
}
