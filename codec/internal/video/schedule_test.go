package video_test

import (
	"math"
	"testing"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
)

func TestSchedule_KeepsStartTimesAtAnyFrameRate(t *testing.T) {
	const ticksPerSecond, minDuration = 100, 2
	for _, fps := range []float64{1, 12.5, 24, 29.97, 30, 50, 51, 60, 144, 240} {
		for _, frameCount := range []int{1, 2, 7, 600} {
			options := encoding.Options{FPS: fps, FrameCount: frameCount}
			schedule := video.NewSchedule(options, ticksPerSecond, minDuration)
			time := 0.0
			for _, frame := range schedule {
				expected := ticksPerSecond * float64(frame.SourceIndex) / fps
				if math.Abs(time-expected) > 0.5 || frame.Duration < minDuration {
					t.Fatalf("%v fps: %+v starts at %v, expected %v", fps, frame, time, expected)
				}
				time += float64(frame.Duration)
			}
			if expected := max(ticksPerSecond*float64(frameCount)/fps, minDuration); math.Abs(time-expected) > 0.5 {
				t.Errorf("%v fps: %d frames last %v ticks, expected %v", fps, frameCount, time, expected)
			}
			if fps <= 50 && len(schedule) != frameCount {
				t.Errorf("%v fps: %d of %d frames remain", fps, len(schedule), frameCount)
			}
		}
	}
}
