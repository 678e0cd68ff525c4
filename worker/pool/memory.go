package pool

import (
	"errors"
	"fmt"
	"os"
	"time"
)

const memoryPollInterval = 100 * time.Millisecond

// A worker's resident memory exceeds its budget by its idle buffers, the driver, and garbage that is not yet collected.
const (
	drainLimitFactor   = 1.5
	drainLimitOverhead = 1 << 30
	// drainShareOfKillLimit leaves room for the replacement to work while a process drains.
	drainShareOfKillLimit = 0.8
	// killShareOfMemory leaves room for the server process, and for allocations between two polls.
	killShareOfMemory = 0.85
)

var (
	errDrained        = errors.New("drained")
	errMemoryExceeded = errors.New("the worker exceeded its memory limit")
)

// MemoryLimits bounds the resident memory of a worker, in bytes. The pool enforces it because the kernel's OOM killer
// may kill every process of a container, as Kubernetes configures it to. The zero value disables the limits.
type MemoryLimits struct {
	// A process over DrainBytes is replaced, and exits when its calls have finished.
	DrainBytes int64
	// A process over KillBytes is killed, and its calls are retried. For a draining process, the memory of its
	// replacement also counts.
	KillBytes int64
}

// NewMemoryLimits returns the limits of a worker whose engine may reserve budgetBytes, and whose share of the memory of
// the container or host is shareBytes. A budget that exceeds the share takes precedence.
func NewMemoryLimits(budgetBytes, shareBytes int64) MemoryLimits {
	killBytes := (drainLimitFactor*float64(budgetBytes) + drainLimitOverhead) / drainShareOfKillLimit
	if safeBytes := killShareOfMemory * float64(shareBytes); float64(budgetBytes) < safeBytes {
		killBytes = min(killBytes, safeBytes)
	}
	return MemoryLimits{DrainBytes: int64(drainShareOfKillLimit * killBytes), KillBytes: int64(killBytes)}
}

// monitorMemory enforces the memory limits on child, a process of w. It returns when child has exited.
func (p *Pool) monitorMemory(w *worker, child *process) {
	var ticks <-chan time.Time
	if p.config.Memory != (MemoryLimits{}) {
		ticks = time.Tick(memoryPollInterval)
	}
	for {
		select {
		case <-child.exited:
			return
		case <-ticks:
			p.checkMemory(w, child)
		}
	}
}

func (p *Pool) checkMemory(w *worker, child *process) {
	p.mutex.Lock()
	current := w.process
	p.mutex.Unlock()

	isIdle := child.countPendingWork() == 0
	if isIdle && current != child {
		child.kill(errDrained) // A call whose slot was granted but that has not yet been sent is retried.
		return
	}
	if isIdle && child.progressCount.Load() == 0 {
		return // A replacement would use as much memory as this process, which has done no work.
	}

	residentBytes := child.readResidentBytes()
	if current != nil && current != child {
		residentBytes += current.readResidentBytes()
	}
	if limit := p.config.Memory.KillBytes; residentBytes > limit {
		child.kill(fmt.Errorf("%w: %d bytes are resident, over %d", errMemoryExceeded, residentBytes, limit))
	} else if residentBytes > p.config.Memory.DrainBytes {
		select {
		case child.drainLimitExceeded <- struct{}{}:
		default: // The supervisor has already begun the replacement.
		}
	}
}

// readResidentBytes returns the resident set size, or 0 if the process has exited.
func (p *process) readResidentBytes() int64 {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.pid))
	var totalPages, residentPages int64
	_, _ = fmt.Sscan(string(content), &totalPages, &residentPages)
	return residentPages * int64(os.Getpagesize())
}
