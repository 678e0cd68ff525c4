package gpu

import (
	"slices"
	"testing"
	"time"
)

// fakeTimestampSource answers each query with the value that now had when it was issued.
type fakeTimestampSource struct {
	now           time.Duration
	lastID        uint32
	unreadResults map[uint32]time.Duration
}

func (s *fakeTimestampSource) issueQuery() uint32 {
	s.lastID++
	s.unreadResults[s.lastID] = s.now
	return s.lastID
}

func (s *fakeTimestampSource) readQuery(id uint32) time.Duration {
	result, ok := s.unreadResults[id]
	if !ok {
		panic("the query was already read")
	}
	delete(s.unreadResults, id)
	return result
}

func TestClock_ExcludesPauses(t *testing.T) {
	source := &fakeTimestampSource{unreadResults: map[uint32]time.Duration{}}
	c := &clock{source: source}
	var queries []TimestampQuery
	queryAfter := func(duration time.Duration) {
		source.now += duration
		queries = append(queries, c.query())
	}
	pauseFor := func(duration time.Duration) {
		resume := c.pause()
		source.now += duration
		resume()
	}

	queryAfter(1)
	source.now += 2
	pauseFor(100)
	pauseFor(200)
	queryAfter(4)
	queryAfter(8)
	pauseFor(400) // is pending when the earlier queries are read, and must not affect them
	var actual []time.Duration
	for _, query := range queries {
		actual = append(actual, c.read(query))
	}
	queryAfter(16)
	actual = append(actual, c.read(queries[3]))

	if expected := []time.Duration{1, 7, 15, 31}; !slices.Equal(actual, expected) {
		t.Errorf("timestamps are %v, expected %v", actual, expected)
	}
	if len(source.unreadResults) > 0 {
		t.Errorf("queries %v were never read", source.unreadResults)
	}
}
