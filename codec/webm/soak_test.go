//go:build soak

package webm_test

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

func TestWebM_MemoryIndependentOfFrameCount(t *testing.T) {
	const maxGrowthMiB = 30
	short := measureRSSAfterEncoding(t, 64)
	long := measureRSSAfterEncoding(t, 1500)
	if long > short+maxGrowthMiB {
		t.Errorf("RSS is %d MiB after 64 frames and %d MiB after 1,500", short, long)
	}
}

// measureRSSAfterEncoding encodes frameCount frames and returns the resident set size in MiB.
func measureRSSAfterEncoding(t *testing.T, frameCount int) int {
	options := newOptions(640, 360, frameCount)
	frame := newMovingDisc(options).renderFrame(0)
	encodeFrames(t, options, func(int) pixel.PlanarImage { return frame })
	debug.FreeOSMemory()

	var totalPages, residentPages int
	statm := encodetest.Must(os.ReadFile("/proc/self/statm"))
	encodetest.Must(fmt.Sscan(string(statm), &totalPages, &residentPages))
	return residentPages * os.Getpagesize() >> 20
}
