package gpu

import (
	"slices"
	"time"
)

// scheduler selects the job that runs the next slice. It is a feedback queue with two levels, which share the device's
// time equally while both have work. A job takes its first slice from the foreground, in the order of arrival, so a
// short job waits for at most one slice of the long ones. It takes further slices from the background, round-robin.
type scheduler struct {
	foreground []*execution
	background []*execution
	// foregroundLead is the excess of the foreground's recent time over the background's, within one slice duration.
	foregroundLead time.Duration
	// groupOwners holds, for each Job.Group, the job that has started and not finished.
	groupOwners map[any]*execution
}

func (s *scheduler) isEmpty() bool { return len(s.foreground)+len(s.background) == 0 }

func (s *scheduler) add(e *execution) {
	e.isBackground = e.job.LowPriority || e.isIdle
	if e.isBackground {
		s.background = append(s.background, e)
	} else {
		s.foreground = append(s.foreground, e)
	}
}

// selectNext removes and returns the next job, or returns nil if none is runnable.
func (s *scheduler) selectNext() *execution {
	preferred, other := &s.foreground, &s.background
	if s.foregroundLead > 0 {
		preferred, other = other, preferred
	}
	if e := s.takeRunnable(preferred); e != nil {
		return e
	}
	return s.takeRunnable(other)
}

// takeRunnable removes and returns the first runnable job of level. It drops those that were canceled before starting.
func (s *scheduler) takeRunnable(level *[]*execution) *execution {
	for {
		index := slices.IndexFunc(*level, s.isRunnable)
		if index < 0 {
			return nil
		}
		e := (*level)[index]
		*level = slices.Delete(*level, index, index+1)
		if e.isStarted() || e.claim() {
			return e
		}
	}
}

func (s *scheduler) isRunnable(e *execution) bool {
	owner := s.groupOwners[e.job.Group]
	if (owner != nil && owner != e) || e.isOnDevice || e.isBlocked() {
		return false
	}
	return !e.hasIdlePriority() || e.isCanceled() || !s.hasNormalJob()
}

// hasNormalJob reports whether a job without idle priority is queued.
func (s *scheduler) hasNormalJob() bool {
	return len(s.foreground) > 0 || slices.ContainsFunc(s.background, func(e *execution) bool { return !e.isIdle })
}

// recordSlice accounts for a slice of e, and queues e again unless it has finished.
func (s *scheduler) recordSlice(e *execution, duration time.Duration) {
	if e.isBackground {
		duration = -duration
	}
	maxLead := e.context.Caps.SliceDuration
	s.foregroundLead = min(max(s.foregroundLead+duration, -maxLead), maxLead)

	if !e.isFinished {
		e.isBackground = true
		s.background = append(s.background, e)
	}
	if e.job.Group != nil {
		s.endGroupTurn(e)
	}
}

// endGroupTurn moves the waiting jobs of the group of e behind those of other groups.
func (s *scheduler) endGroupTurn(e *execution) {
	if s.groupOwners == nil {
		s.groupOwners = map[any]*execution{}
	}
	s.groupOwners[e.job.Group] = e
	if e.isFinished {
		delete(s.groupOwners, e.job.Group)
	}

	var members []*execution
	s.background = slices.DeleteFunc(s.background, func(other *execution) bool {
		isMember := other.job.Group == e.job.Group
		if isMember {
			members = append(members, other)
		}
		return isMember
	})
	s.background = append(s.background, members...)
}
