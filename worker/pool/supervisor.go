package pool

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"glimpse/internal/apperr"
)

// The bounds of the exponential backoff between failed starts of a worker.
const (
	minRestartDelay = 100 * time.Millisecond
	maxRestartDelay = 2 * time.Second
)

// superviseWorker keeps a process running for w until ctx is done.
func (p *Pool) superviseWorker(ctx context.Context, w *worker) {
	defer p.updateAndDispatch(func() { w.startErr = apperr.New(apperr.Unavailable, "the server is stopping") })

	child, err := p.startWorker(ctx, w)
	if err != nil && p.config.SkipFailedWorkers && ctx.Err() == nil {
		if p.removeWorker(w) {
			slog.Warn("skipping a worker that could not start", "device", w.config.DeviceName, "error", err)
			p.startupResults <- nil
			return
		}
		if fallback := p.config.FallbackWorker; fallback != nil {
			slog.Warn("using the fallback device, because no other worker could start",
				"device", w.config.DeviceName, "fallback", fallback.DeviceName, "error", err)
			w.config = *fallback
			child, err = p.startWorker(ctx, w)
		}
	}
	p.startupResults <- err
	p.replaceProcesses(ctx, w, child, err)
}

// removeWorker removes w from the pool, unless it is the only worker.
func (p *Pool) removeWorker(w *worker) (isRemoved bool) {
	p.updateAndDispatch(func() {
		isRemoved = len(p.workers) > 1
		if isRemoved {
			p.workers = slices.DeleteFunc(p.workers, func(other *worker) bool { return other == w })
		}
	})
	return isRemoved
}

// replaceProcesses starts the next process of w whenever the latest fails to start, exits or must be drained. child and
// startErr are the result of the first start.
func (p *Pool) replaceProcesses(ctx context.Context, w *worker, child *process, startErr error) {
	var previous *process // has exited, or is draining
	var restartDelay time.Duration
	for {
		if startErr == nil {
			restartDelay = 0
			p.waitUntilReplaceable(ctx, w, child, previous)
			previous = child
		} else {
			p.updateAndDispatch(func() {
				w.process = nil
				w.startErr = startErr
			})
			restartDelay = min(2*restartDelay+minRestartDelay, maxRestartDelay)
			select {
			case <-time.After(restartDelay):
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return
		}

		child, startErr = p.startWorker(ctx, w)
		if startErr != nil && ctx.Err() == nil {
			p.getLogger(w).Error("worker could not start", "error", startErr)
		}
	}
}

// startWorker starts a process for w and makes it the one to which the scheduler sends work.
func (p *Pool) startWorker(ctx context.Context, w *worker) (*process, error) {
	child, ready, err := startProcess(ctx, w.config.Args, p.config.WorkerInput, p.config.HeartbeatTimeout)
	if err != nil {
		return nil, err
	}

	p.getLogger(w).Info("worker ready", "renderer", ready.Renderer, "software", ready.Software, "pid", child.pid)
	p.updateAndDispatch(func() {
		w.process = child
		w.startErr = nil
		w.renderer = ready.Renderer
		w.isSoftware = ready.Software
	})
	p.supervisors.Go(func() { p.monitorMemory(w, child) })
	return child, nil
}

// waitUntilReplaceable blocks until child exits, or until it is over the drain limit and previous, which may be nil,
// has exited. In the second case child accepts work until its replacement is ready, so no request waits.
func (p *Pool) waitUntilReplaceable(ctx context.Context, w *worker, child, previous *process) {
	select {
	case <-child.exited:
	case <-child.drainLimitExceeded:
		if previous != nil {
			select {
			case <-previous.exited:
			case <-child.exited:
			}
		}
	}

	isAlive := child.isAlive()
	p.updateAndDispatch(func() {
		w.restartCount++
		if !isAlive {
			w.process = nil
		}
	})
	if isAlive {
		p.getLogger(w).Warn("draining and replacing a worker whose resident memory exceeds the limit",
			"limit", p.config.Memory.DrainBytes, "pid", child.pid)
	} else if ctx.Err() == nil {
		p.getLogger(w).Error("worker lost", "reason", child.exitReason, "pid", child.pid)
	}
}

func (p *Pool) getLogger(w *worker) *slog.Logger {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slog.With("worker", slices.Index(p.workers, w))
}
