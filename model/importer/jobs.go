package importer

import (
	"context"
	"sync"

	"glimpse/internal/parallel"
)

// Job decodes one part of a model into memory that no other job writes.
type Job func() error

// RunJobs runs jobs in parallel. If several fail, it returns the error of the one with the lowest index, so the result
// does not depend on scheduling. It skips jobs that follow a failed one, and starts none after ctx is canceled.
func RunJobs(ctx context.Context, jobs []Job) error {
	failure := firstFailure{index: len(jobs)}
	parallel.For(len(jobs), 1, func(index, _ int) {
		if failure.precedes(index) {
			return
		}
		err := ctx.Err()
		if err == nil {
			err = jobs[index]()
		}
		if err != nil {
			failure.record(index, err)
		}
	})
	return failure.err
}

// firstFailure tracks the failed job with the lowest index.
type firstFailure struct {
	mutex sync.Mutex
	index int
	err   error
}

func (f *firstFailure) precedes(index int) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.index < index
}

func (f *firstFailure) record(index int, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if index < f.index {
		f.index = index
		f.err = err
	}
}
