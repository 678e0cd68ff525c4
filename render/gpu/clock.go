package gpu

import (
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// maxUnreadPauses bounds the query objects of a long job. The device has passed older pauses, so reading them does not
// block.
const maxUnreadPauses = 64

// TimestampQuery is a pending measurement of the time at which the device reaches a point in the command stream.
type TimestampQuery struct {
	clock      *clock // nil if hostTime is the result
	id         uint32
	pauseCount int           // the number of pauses that ended before the query
	hostTime   time.Duration // since hostEpoch

	// Within Context.Interleave, these replace the other fields.
	sequence     *sequence
	commandCount int
}

var hostEpoch = time.Now()

// getClock returns the clock of the running job.
func (c *Context) getClock() *clock {
	if c.execution != nil {
		return &c.execution.clock
	}
	return &c.clock
}

// QueryTimestamp records the device's time without waiting for it. Without Caps.TimerQueries it records the host's
// time, which is equivalent because dispatches are then synchronous. Only the timestamps of one job are comparable.
// Within Interleave, only those of one call are, and they must be read after it has returned.
func (c *Context) QueryTimestamp() TimestampQuery {
	if !c.Caps.TimerQueries {
		return TimestampQuery{hostTime: time.Since(hostEpoch) - c.getClock().suspendedHostTime}
	}
	if c.batch != nil {
		return c.batch.sequence.query()
	}
	return c.getClock().query()
}

// ReadTimestamp returns the result of query, excluding the time that the device spent waiting for the host or running
// other jobs. Each query must be read once. ReadTimestamp does not block if a later fence is signaled.
func (c *Context) ReadTimestamp(query TimestampQuery) time.Duration {
	if query.sequence != nil {
		return query.sequence.read(c, query.commandCount)
	}
	if query.clock == nil {
		return query.hostTime
	}
	return query.clock.read(query)
}

// pauseClock stops the clock after the commands issued so far. After resume, it restarts with the next command.
func (c *Context) pauseClock() (resume func()) {
	if !c.getClock().hasQueries {
		return func() {}
	}
	return c.getClock().pause()
}

// suspendClock is like pauseClock, but also stops the host's time.
func (c *Context) suspendClock() (resume func()) {
	jobClock, start, resumeDevice := c.getClock(), time.Now(), c.pauseClock()
	return func() {
		resumeDevice()
		jobClock.suspendedHostTime += time.Since(start)
	}
}

// timestampSource provides raw device timestamps.
type timestampSource interface {
	issueQuery() (id uint32)
	// readQuery returns the result of a query and invalidates its id.
	readQuery(id uint32) time.Duration
}

// pauseInterval is the pair of queries around a pause.
type pauseInterval struct{ startID, endID uint32 }

// clock subtracts pauses from the timestamps of a source.
type clock struct {
	source            timestampSource
	hasQueries        bool
	pausedTimes       []time.Duration // for each pause that was read, the sum of all pauses up to its end
	unreadPauses      []pauseInterval // oldest first
	suspendedHostTime time.Duration
}

func (c *clock) query() TimestampQuery {
	c.hasQueries = true
	return TimestampQuery{clock: c, id: c.source.issueQuery(), pauseCount: c.countPauses()}
}

func (c *clock) countPauses() int { return len(c.pausedTimes) + len(c.unreadPauses) }

func (c *clock) pause() (resume func()) {
	c.readPauses(maxUnreadPauses)
	startID := c.source.issueQuery()
	return func() {
		c.unreadPauses = append(c.unreadPauses, pauseInterval{startID: startID, endID: c.source.issueQuery()})
	}
}

// readPauses reads the oldest pauses until at most unreadCount remain.
func (c *clock) readPauses(unreadCount int) {
	for len(c.unreadPauses) > unreadCount {
		pause := c.unreadPauses[0]
		c.unreadPauses = c.unreadPauses[1:]
		duration := c.source.readQuery(pause.endID) - c.source.readQuery(pause.startID)
		c.pausedTimes = append(c.pausedTimes, c.sumPauses(len(c.pausedTimes))+duration)
	}
}

// sumPauses returns the total duration of the first count pauses, which must have been read.
func (c *clock) sumPauses(count int) time.Duration {
	if count == 0 {
		return 0
	}
	return c.pausedTimes[count-1]
}

func (c *clock) read(query TimestampQuery) time.Duration {
	c.readPauses(c.countPauses() - query.pauseCount)
	return c.source.readQuery(query.id) - c.sumPauses(query.pauseCount)
}

// glTimestampSource issues GL timer queries and recycles their objects.
type glTimestampSource struct {
	context *Context
	freeIDs []uint32
}

func (s *glTimestampSource) issueQuery() uint32 {
	var id uint32
	if last := len(s.freeIDs) - 1; last >= 0 {
		id = s.freeIDs[last]
		s.freeIDs = s.freeIDs[:last]
	} else {
		gl.CreateQueries(gl.TIMESTAMP, 1, &id)
		s.context.addUsage(1, 0)
	}
	gl.QueryCounter(id, gl.TIMESTAMP)
	return id
}

func (s *glTimestampSource) readQuery(id uint32) time.Duration {
	var nanoseconds uint64
	gl.GetQueryObjectui64v(id, gl.QUERY_RESULT, &nanoseconds)
	s.freeIDs = append(s.freeIDs, id)
	return time.Duration(nanoseconds)
}
