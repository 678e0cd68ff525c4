package video

import (
	"context"
	"math"

	"glimpse/codec/encoding"
	"glimpse/pixel"
)

// Schedule lists the frames of an animated image, which stores an integer duration for each frame instead of a rate.
type Schedule []ScheduledFrame

// ScheduledFrame is one stored frame.
type ScheduledFrame struct {
	SourceIndex int
	Duration    int // in ticks
}

// NewSchedule rounds the start time of each frame to a tick, so that rounding errors do not accumulate. It drops the
// frames that would make a duration shorter than minDuration ticks.
func NewSchedule(options encoding.Options, ticksPerSecond float64, minDuration int) Schedule {
	getStartTime := func(index int) int { return int(math.Round(ticksPerSecond * float64(index) / options.FPS)) }
	endTime := max(getStartTime(options.FrameCount), minDuration)

	schedule := Schedule{{Duration: endTime}}
	previousStart := 0
	for index := range options.FrameCount {
		start := getStartTime(index)
		if start-previousStart < minDuration || endTime-start < minDuration {
			continue
		}
		schedule[len(schedule)-1].Duration = start - previousStart
		schedule = append(schedule, ScheduledFrame{SourceIndex: index, Duration: endTime - start})
		previousStart = start
	}
	return schedule
}

// SelectFrames returns a source whose indices are those of s.
func (s Schedule) SelectFrames(source encoding.FrameSource) encoding.FrameSource {
	return func(ctx context.Context, index int) (pixel.Frame, func(), error) {
		return source(ctx, s[index].SourceIndex)
	}
}
