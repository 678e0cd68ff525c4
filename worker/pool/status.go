package pool

import (
	"context"
	"time"

	"glimpse/worker/protocol"
)

// Status describes one worker.
type Status struct {
	Ready    bool   `json:"ready" doc:"Whether the worker has passed its self-test and accepts work."`
	Renderer string `json:"renderer" doc:"The OpenGL renderer string of its device."`
	Software bool   `json:"software" doc:"Whether it renders on the CPU."`
	Running  int    `json:"running" doc:"Number of requests and jobs in progress."`
	Restarts int    `json:"restarts" doc:"Number of times its process has been restarted."`
}

// Workers returns the status of each worker.
func (p *Pool) Workers() []Status {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	statuses := make([]Status, len(p.workers))
	for i, w := range p.workers {
		statuses[i] = Status{
			Ready:    w.process != nil && w.process.isAlive(),
			Renderer: w.renderer,
			Software: w.isSoftware,
			Running:  w.countUsedSlots(),
			Restarts: w.restartCount,
		}
	}
	return statuses
}

// QueueLength returns the number of queued requests and the age of the oldest.
func (p *Pool) QueueLength() (length int, oldestAge time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, slot := range p.queue {
		oldestAge = max(oldestAge, time.Since(slot.enqueuedAt))
	}
	return len(p.queue), oldestAge
}

// CollectStats requests a worker's statistics. It returns nil if the worker is down or ctx is done first.
func (p *Pool) CollectStats(ctx context.Context, workerIndex int) *protocol.Stats {
	p.mutex.Lock()
	var child *process
	if workerIndex < len(p.workers) {
		child = p.workers[workerIndex].process
	}
	p.mutex.Unlock()
	if child == nil {
		return nil
	}

	c := child.startCall(&protocol.Message{Kind: protocol.StatsRequest}, nil)
	select {
	case response := <-c.finished:
		return response.message.Stats
	case <-child.exited:
		return nil
	case <-ctx.Done():
		return nil
	}
}
