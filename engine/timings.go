package engine

import (
	"iter"
	"slices"
	"sync"
	"time"

	"glimpse/engine/task"
)

// The stages of a task, as reports and metrics name them.
const (
	parseStage    = "parse"
	decodeStage   = "decode"
	uploadStage   = "upload"
	planStage     = "plan"
	drawStage     = "draw"
	readbackStage = "readback" // the wait for the device after a frame has been submitted
	encodeStage   = "encode"
)

// timings accumulates the durations of one task. It is safe for concurrent use.
type timings struct {
	mutex  sync.Mutex
	stages []task.Timing
	passes []task.Timing // summed over frames
	frames []time.Duration
}

func (t *timings) recordStage(stage string, duration time.Duration) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stages = addTiming(t.stages, stage, duration)
}

func (t *timings) recordElapsed(stage string, start time.Time) {
	t.recordStage(stage, time.Since(start))
}

// recordFrame adds the pass durations of one frame.
func (t *timings) recordFrame(passes iter.Seq2[string, time.Duration]) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var total time.Duration
	for name, duration := range passes {
		t.passes = addTiming(t.passes, name, duration)
		total += duration
	}
	t.frames = append(t.frames, total)
}

// summarize returns a result that holds only the timings so far.
func (t *timings) summarize() task.Result {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	meanPasses := slices.Clone(t.passes)
	for index := range meanPasses {
		meanPasses[index].Duration /= time.Duration(len(t.frames))
	}
	return task.Result{Stages: slices.Clone(t.stages), Passes: meanPasses, Frames: slices.Clone(t.frames)}
}

// addTiming adds duration to the entry called name, which it appends if there is none.
func addTiming(entries []task.Timing, name string, duration time.Duration) []task.Timing {
	index := slices.IndexFunc(entries, func(entry task.Timing) bool { return entry.Name == name })
	if index < 0 {
		return append(entries, task.Timing{Name: name, Duration: duration})
	}
	entries[index].Duration += duration
	return entries
}
