// Package ordered runs tasks concurrently while keeping their final steps in index order.
package ordered

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Task identifies one call of the function passed to For.
type Task struct {
	Index        int
	previousDone <-chan struct{}
}

// WaitForPrevious blocks until the preceding task has succeeded or ctx is canceled.
func (t Task) WaitForPrevious(ctx context.Context) error {
	select {
	case <-t.previousDone:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// For calls run for each index in [0, count), at most concurrency at a time, and returns the first error once all calls
// have returned. If every task calls WaitForPrevious, the code after that call runs serially in index order. A waiting
// task counts toward concurrency, which bounds the number of results in memory.
func For(ctx context.Context, count, concurrency int, run func(ctx context.Context, task Task) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)

	previousDone := make(chan struct{})
	close(previousDone)
	for index := range count {
		if ctx.Err() != nil {
			group.Go(ctx.Err)
			break
		}
		task := Task{Index: index, previousDone: previousDone}
		done := make(chan struct{})
		group.Go(func() error {
			if err := run(ctx, task); err != nil {
				return err
			}
			close(done)
			return nil
		})
		previousDone = done
	}
	return group.Wait()
}
