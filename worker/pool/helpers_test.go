package pool

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/servertest"
)

const testCancelTimeout = time.Second

type testPool struct {
	*Pool
	t           *testing.T
	devicePath  string // Workers start only while it exists.
	unblockPath string // Creating this file ends the work from newBlockingWork.
}

type testPoolSize struct {
	workers, slots, queue int
	memory                MemoryLimits
}

func startTestPool(t *testing.T, size testPoolSize) *testPool {
	t.Parallel()
	devicePath := t.TempDir()
	config := Config{
		Slots:            [workClassCount]int{Still: size.slots, Video: size.slots, Job: size.slots},
		MaxQueueLength:   size.queue,
		HeartbeatTimeout: 2 * time.Second,
		CancelTimeout:    testCancelTimeout,
		Memory:           size.memory,
	}
	for range size.workers {
		config.Workers = append(config.Workers, WorkerConfig{Args: []string{"worker", devicePath}})
	}

	unblockPath := filepath.Join(t.TempDir(), "unblock")
	p := &testPool{Pool: Start(config), t: t, devicePath: devicePath, unblockPath: unblockPath}
	t.Cleanup(p.Close)
	if err := p.WaitUntilStarted(t.Context()); err != nil {
		t.Fatal(err)
	}
	return p
}

// newWork returns work that makes fakeEngine execute command.
func newWork(class WorkClass, command string) Work {
	return Work{Class: class, Request: fmt.Appendf(nil, `{"camera": {"name": %q}}`, command)}
}

func (p *testPool) newBlockingWork(class WorkClass) Work {
	return newWork(class, "wait-for-file "+p.unblockPath)
}

func (p *testPool) runWork(ctx context.Context, work Work) (output string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute) // A request that is never scheduled fails only its test.
	defer cancel()
	result, err := p.Do(ctx, work)
	if err != nil {
		return "", err
	}
	defer result.Close()
	body, err := io.ReadAll(result.Body())
	return string(body), err
}

func (p *testPool) expectSuccess(work Work) (output string) {
	p.t.Helper()
	output, err := p.runWork(p.t.Context(), work)
	if err != nil {
		p.t.Errorf("%s: %v", work.Request, err)
	}
	return output
}

func (p *testPool) expectError(work Work, kind apperr.Kind, substring string) {
	p.t.Helper()
	_, err := p.runWork(p.t.Context(), work)
	if apperr.KindOf(err) != kind || !strings.Contains(err.Error(), substring) {
		p.t.Errorf("%s: error = %v, expected kind %v with %q", work.Request, err, kind, substring)
	}
}

// startBlockingWork submits count requests that must succeed, and that run until finish is called.
func (p *testPool) startBlockingWork(class WorkClass, count int) (finish func()) {
	return p.startCopies(p.newBlockingWork(class), count)
}

// startCopies is startBlockingWork for a variation of newBlockingWork.
func (p *testPool) startCopies(work Work, count int) (finish func()) {
	var group sync.WaitGroup
	for range count {
		group.Go(func() { p.expectSuccess(work) })
	}
	servertest.WaitUntil(p.t, "all work is queued or running", func() bool {
		total, _ := p.QueueLength()
		for _, status := range p.Workers() {
			total += status.Running
		}
		return total == count
	})

	return func() {
		if err := os.WriteFile(p.unblockPath, nil, 0o600); err != nil {
			p.t.Fatal(err)
		}
		group.Wait()
	}
}

// waitUntilIdle waits until the first worker is ready, has no slot in use, and has restarted restartCount times.
func (p *testPool) waitUntilIdle(restartCount int) {
	p.t.Helper()
	servertest.WaitUntil(p.t, "the worker is idle", func() bool {
		status := p.Workers()[0]
		return status.Ready && status.Running == 0 && status.Restarts == restartCount
	})
}
