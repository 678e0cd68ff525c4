package render

import (
	"iter"
	"time"

	"glimpse/render/gpu"
)

// Timer measures the device time of one frame's passes. The zero value is ready for Renderer.Draw.
type Timer struct {
	device        *gpu.Context
	startTime     gpu.TimestampQuery
	intervals     []interval
	dispatchCount int // the device's count at the last query
}

// interval is the work of one pass since the previous interval.
type interval struct {
	passName string
	end      *gpu.TimestampQuery // nil if the device was given no work
}

func (t *Timer) start(device *gpu.Context) {
	t.device = device
	t.startTime = device.QueryTimestamp()
	t.dispatchCount = device.GetCommandCounts().Dispatches
}

// record attributes the work since the previous call to passName.
func (t *Timer) record(passName string) {
	next := interval{passName: passName}
	if !t.device.Caps.TimerQueries || t.device.GetCommandCounts().Dispatches != t.dispatchCount {
		next.end = new(t.device.QueryTimestamp())
		t.dispatchCount = t.device.GetCommandCounts().Dispatches
	}
	t.intervals = append(t.intervals, next)
}

// ReadDurations yields the pass name and duration of each interval; a name may repeat. Reading frees the timer's
// queries, so it must be iterated exactly once and to its end, on the GL thread, even if Draw failed. It does not block
// once a later fence has been signaled.
func (t *Timer) ReadDurations() iter.Seq2[string, time.Duration] {
	return func(yield func(string, time.Duration) bool) {
		if t.device == nil {
			return
		}
		start := t.device.ReadTimestamp(t.startTime)
		for _, interval := range t.intervals {
			end := start
			if interval.end != nil {
				end = t.device.ReadTimestamp(*interval.end)
			}
			if !yield(interval.passName, end-start) {
				return
			}
			start = end
		}
	}
}
