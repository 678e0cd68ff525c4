package pool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"glimpse/worker/protocol"
)

// startTimeout is long enough to compile the shaders on a slow, loaded machine.
const startTimeout = 3 * time.Minute

// mallocTunables limits fragmentation of a worker's C heap. With glibc's per-thread cache, a driver's aligned
// allocations fragment the heap; with its dynamic thresholds, each thread's arena stays at its peak size.
const mallocTunables = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0" +
	":glibc.malloc.mmap_threshold=0x400000" +
	":glibc.malloc.trim_threshold=0x400000"

// process is one operating system process of a worker.
type process struct {
	pid   int
	conn  *protocol.Conn
	kill  context.CancelCauseFunc
	ready chan *protocol.Message // receives the Ready message; closed on exit
	// drainLimitExceeded receives while the resident memory is over MemoryLimits.DrainBytes.
	drainLimitExceeded chan struct{}

	missedHeartbeats atomic.Int64 // consecutive intervals without a message
	progressCount    atomic.Int64 // frames and calls completed
	// isolatedRequest is being retried after a crash. While it is set, no new work is scheduled on the process.
	isolatedRequest atomic.Pointer[slotRequest]

	mutex      sync.Mutex
	lastCallID uint64
	calls      map[uint64]*call

	exited            chan struct{} // closed once the process is reaped and the fields below are set
	exitReason        error
	pendingWorkAtExit int
}

// NewSelfCommand returns a command that runs the current executable, even if its file has since been replaced.
// The child is killed when this process exits, and does not receive the terminal's signals.
func NewSelfCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/proc/self/exe", args...)
	cmd.Args[0] = os.Args[0]
	cmd.Stderr = os.Stderr
	cmd.Env = append([]string{mallocTunables}, os.Environ()...) // The last value wins, so an operator can override it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	return cmd
}

// startProcess starts a worker process and waits for its Ready message.
func startProcess(
	ctx context.Context, args []string, input []byte, heartbeatTimeout time.Duration,
) (*process, *protocol.Message, error) {
	conn, childSocket, err := protocol.NewPair()
	if err != nil {
		return nil, nil, err
	}
	ctx, kill := context.WithCancelCause(ctx)
	cmd := NewSelfCommand(ctx, args...)
	cmd.Stdin = bytes.NewReader(input)
	cmd.ExtraFiles = []*os.File{childSocket}
	err = cmd.Start()
	childSocket.Close()
	if err != nil {
		kill(err)
		conn.Close()
		return nil, nil, err
	}

	p := &process{
		pid:    cmd.Process.Pid,
		conn:   conn,
		kill:   kill,
		ready:  make(chan *protocol.Message, 1),
		calls:  map[uint64]*call{},
		exited: make(chan struct{}),

		drainLimitExceeded: make(chan struct{}),
	}
	go p.monitorHeartbeat(heartbeatTimeout)
	go func() {
		p.receiveMessages()
		p.reap(ctx, cmd)
	}()

	ready, err := p.waitUntilReady()
	if err != nil {
		return nil, nil, err
	}
	return p, ready, nil
}

// waitUntilReady returns the Ready message. If it returns an error, the process has exited.
func (p *process) waitUntilReady() (*protocol.Message, error) {
	timer := time.AfterFunc(startTimeout, func() { p.kill(fmt.Errorf("not ready after %v", startTimeout)) })
	defer timer.Stop()

	ready, received := <-p.ready
	if !received {
		<-p.exited
		return nil, p.exitReason
	}
	if err := ready.Err(); err != nil {
		<-p.exited
		return nil, err
	}
	return ready, nil
}

// receiveMessages delivers the worker's messages until the socket is closed.
func (p *process) receiveMessages() {
	defer p.conn.Close()
	for {
		message, file, err := p.conn.Receive()
		if err != nil {
			return
		}
		p.missedHeartbeats.Store(0)
		p.deliver(message, file)
	}
}

// reap kills the process if necessary, waits for it, and records why it exited.
func (p *process) reap(ctx context.Context, cmd *exec.Cmd) {
	p.exitReason = context.Cause(ctx)
	_ = cmd.Process.Kill() // A process that is already exiting keeps its own exit status.
	_ = cmd.Wait()
	if p.exitReason == nil {
		p.exitReason = errors.New(cmd.ProcessState.String())
	}

	p.kill(nil)
	p.pendingWorkAtExit = p.countPendingWork()
	close(p.ready)
	close(p.exited)
}

// monitorHeartbeat kills the process if it sends no message for timeout. It counts ticks instead of elapsed time, so
// that suspending the whole machine does not kill the worker.
func (p *process) monitorHeartbeat(timeout time.Duration) {
	ticker := time.NewTicker(protocol.HeartbeatInterval)
	defer ticker.Stop()
	for {
		select {
		case <-p.exited:
			return
		case <-ticker.C:
			missedCount := p.missedHeartbeats.Add(1)
			if time.Duration(missedCount)*protocol.HeartbeatInterval > timeout {
				p.kill(fmt.Errorf("no heartbeat for %v", timeout))
			}
		}
	}
}

func (p *process) isAlive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}
