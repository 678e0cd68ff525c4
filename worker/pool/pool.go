// Package pool runs work on supervised worker processes. Go can neither recover from a crash in a graphics driver nor
// interrupt a blocked driver call, so a worker that exits or hangs is restarted and its work is retried.
package pool

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

// WorkClass is a category of work. Each class has its own slots, so one class never waits for another.
type WorkClass int

// The work classes.
const (
	Still WorkClass = iota
	Video           // also any other request with many frames
	Job
	workClassCount
)

// WorkerConfig configures one worker.
type WorkerConfig struct {
	// Args are command-line arguments. The pool runs the current executable with them, and that process must call
	// worker.Serve.
	Args       []string
	DeviceName string // for the log
}

// Config configures a Pool.
type Config struct {
	Workers []WorkerConfig
	// WorkerInput is the standard input of every worker process.
	WorkerInput []byte
	// SkipFailedWorkers removes a worker whose first start fails, unless it is the last one.
	SkipFailedWorkers bool
	// FallbackWorker, if it is not nil, replaces the last worker when SkipFailedWorkers cannot remove it.
	FallbackWorker *WorkerConfig
	Memory         MemoryLimits
	// Slots is the maximum number of concurrent calls per worker, indexed by WorkClass.
	Slots [workClassCount]int
	// MaxQueueLength is the maximum number of requests that wait for a slot.
	MaxQueueLength int
	// HeartbeatTimeout is how long a worker may send no message before it is killed.
	HeartbeatTimeout time.Duration
	// CancelTimeout is how long a worker may keep running a cancelled call before it is killed.
	CancelTimeout time.Duration
}

// Pool is a set of workers and the queue of requests that wait for them.
type Pool struct {
	config         Config
	stop           context.CancelFunc
	supervisors    sync.WaitGroup
	startupResults chan error // receives the result of each worker's first start

	mutex   sync.Mutex
	workers []*worker // shrinks only during startup, and is never empty
	queue   []*slotRequest

	fairness fairness
}

// worker is the state of one worker that outlives its processes. It is guarded by Pool.mutex.
type worker struct {
	config WorkerConfig // used only by the supervisor

	process      *process // nil unless the worker is ready
	startErr     error    // the result of the latest start
	usedSlots    [workClassCount]int
	largeSlots   [workClassCount]int // those of usedSlots that hold large work
	renderer     string
	isSoftware   bool
	restartCount int
}

func (w *worker) countUsedSlots() int {
	total := 0
	for _, count := range w.usedSlots {
		total += count
	}
	return total
}

// Start launches the workers in the background. Work that arrives before they are ready is queued.
func Start(config Config) *Pool {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pool{config: config, stop: stop, startupResults: make(chan error, len(config.Workers))}
	for _, workerConfig := range config.Workers {
		p.workers = append(p.workers, &worker{config: workerConfig})
	}
	for _, w := range slices.Clone(p.workers) {
		p.supervisors.Go(func() { p.superviseWorker(ctx, w) })
	}
	return p
}

// WaitUntilStarted blocks until every worker has passed its self-test or ctx is done. It returns an error if a worker
// fails to start and is not skipped. It must be called at most once.
func (p *Pool) WaitUntilStarted(ctx context.Context) error {
	for range p.config.Workers {
		select {
		case err := <-p.startupResults:
			if err != nil && ctx.Err() == nil {
				return fmt.Errorf("a worker could not start: %w", err)
			}
		case <-ctx.Done():
		}
	}
	return nil
}

// Close kills the workers. Any remaining work fails.
func (p *Pool) Close() {
	p.stop()
	p.supervisors.Wait()
}
