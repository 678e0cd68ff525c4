package gpu

import (
	"slices"
	"time"
)

// batchTimes measures the device time of a batch. The calls of Interleave overlap, so none has a duration of its own.
// Instead, timestamps divide the steps into intervals, whose durations are shared equally among their commands.
type batchTimes struct {
	isEnabled  bool
	timestamps []TimestampQuery // not yet read
	intervals  []batchInterval
	current    batchInterval
}

type batchInterval struct {
	startIndex     int // in timestamps; the end follows it
	commandCount   int
	timePerCommand time.Duration
}

// sequence is the commands of one call of Interleave's function.
type sequence struct {
	times           *batchTimes
	commandCount    int
	lastCommand     *command
	intervalIndices []int // for each command that has been issued
}

func (s *sequence) add(cmd *command) {
	cmd.sequence = s
	s.lastCommand = cmd
	s.commandCount++
}

// query returns a timestamp that is the sum of the shares of the sequence's commands so far.
func (s *sequence) query() TimestampQuery {
	s.times.isEnabled = true
	if s.lastCommand != nil {
		s.lastCommand.needsTimestamp = true
	}
	return TimestampQuery{sequence: s, commandCount: s.commandCount}
}

// read returns the time of the first commandCount commands. The batch must have ended.
func (s *sequence) read(c *Context, commandCount int) (total time.Duration) {
	s.times.readTimestamps(c)
	for _, index := range s.intervalIndices[:commandCount] {
		total += s.times.intervals[index].timePerCommand
	}
	return total
}

func (t *batchTimes) beginInterval(c *Context) {
	t.current = batchInterval{startIndex: -1}
	if t.isEnabled {
		t.current.startIndex = len(t.timestamps)
		t.timestamps = append(t.timestamps, c.getClock().query())
	}
}

// recordStep adds a step that has been issued to the current interval, and ends the interval if necessary.
func (t *batchTimes) recordStep(c *Context, step []*command, isLast bool) {
	t.current.commandCount += len(step)
	for _, cmd := range step {
		cmd.sequence.intervalIndices = append(cmd.sequence.intervalIndices, len(t.intervals))
	}
	if isLast || slices.ContainsFunc(step, func(cmd *command) bool { return cmd.needsTimestamp }) {
		t.intervals = append(t.intervals, t.current)
		t.beginInterval(c)
	}
}

func (t *batchTimes) readTimestamps(c *Context) {
	if len(t.timestamps) == 0 {
		return
	}
	times := make([]time.Duration, len(t.timestamps))
	for index, timestamp := range t.timestamps {
		times[index] = c.ReadTimestamp(timestamp)
	}
	t.timestamps = nil

	for index := range t.intervals {
		if interval := &t.intervals[index]; interval.startIndex >= 0 {
			duration := times[interval.startIndex+1] - times[interval.startIndex]
			interval.timePerCommand = duration / time.Duration(interval.commandCount)
		}
	}
}
