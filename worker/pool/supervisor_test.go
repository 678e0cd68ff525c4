package pool

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/servertest"
)

const mebibyte = 1 << 20

func startMemoryLimitedPool(t *testing.T) *testPool {
	limits := MemoryLimits{DrainBytes: 128 * mebibyte, KillBytes: 256 * mebibyte}
	return startTestPool(t, testPoolSize{workers: 1, slots: 2, queue: 8, memory: limits})
}

func TestPool_DrainsAndReplacesWorkerOverMemoryLimit(t *testing.T) {
	p := startMemoryLimitedPool(t)
	firstPID := p.expectSuccess(newWork(Still, "write-pid"))
	finish := p.startBlockingWork(Video, 1)
	p.expectSuccess(newWork(Still, "leak-mebibytes 128"))

	servertest.WaitUntil(t, "another process renders", func() bool {
		return p.expectSuccess(newWork(Still, "write-pid")) != firstPID
	})
	if status := p.Workers()[0]; !isProcessRunning(firstPID) || !status.Ready || status.Running != 1 {
		t.Errorf("status = %+v, expected a ready worker, and process %s to still run the video", status, firstPID)
	}

	finish()
	servertest.WaitUntil(t, "the drained process has exited", func() bool { return !isProcessRunning(firstPID) })
	p.waitUntilIdle(1)
}

func isProcessRunning(pid string) bool {
	_, err := os.Stat("/proc/" + pid)
	return err == nil
}

func TestPool_KillLimitFailsOnlyCausingRequest(t *testing.T) {
	p := startMemoryLimitedPool(t)
	finish := p.startBlockingWork(Video, 1)
	var group sync.WaitGroup
	group.Go(func() { p.expectError(newWork(Still, "hold-mebibytes 256"), apperr.LimitExceeded, "--worker-memory") })
	// The last attempt runs alone, so it waits for the video if that reaches a replacement first.
	servertest.WaitUntil(t, "two processes have ended", func() bool { return p.Workers()[0].Restarts >= 2 })
	finish()
	group.Wait()
	p.expectSuccess(newWork(Still, "write-pid"))
}

func TestPool_StillsRunWhileIsolatedRetryWaitsForVideo(t *testing.T) {
	p := startTestPool(t, testPoolSize{workers: 1, slots: 2, queue: 8})
	finish := p.startBlockingWork(Video, 1)
	retry := newSlotRequest(newWork(Still, "crash"), 2)
	p.enqueue(retry)
	nextVideo := newSlotRequest(newWork(Video, "write-pid"), 0)
	p.enqueue(nextVideo)

	p.expectSuccess(newWork(Still, "write-pid"))
	finish()
	<-retry.resolved
	if length, _ := p.QueueLength(); length != 1 {
		t.Errorf("%d requests are queued, expected the second video to wait for the retry", length)
	}
}

func TestNewMemoryLimits_StayBetweenBudgetAndShare(t *testing.T) {
	for _, share := range []int64{512 * mebibyte, 16 << 30, 1 << 40} {
		for _, budget := range []int64{share / 100, share / 2} {
			limits := NewMemoryLimits(budget, share)
			if limits.DrainBytes <= budget || limits.KillBytes <= limits.DrainBytes || limits.KillBytes >= share {
				t.Errorf("limits = %+v, expected increasing values from %d to %d", limits, budget, share)
			}
		}
		if limits := NewMemoryLimits(2*share, share); limits.DrainBytes <= 2*share {
			t.Errorf("limits = %+v, expected more than the budget of %d", limits, 2*share)
		}
	}
}

func TestPool_StartupWithFailingDevices(t *testing.T) {
	working := WorkerConfig{Args: []string{"worker", t.TempDir()}}
	failing := WorkerConfig{Args: []string{"worker", filepath.Join(t.TempDir(), "absent")}}
	for name, test := range map[string]struct {
		config              Config
		expectedWorkerCount int // 0 for a startup error
	}{
		"named device": {config: Config{Workers: []WorkerConfig{working, failing}}},
		"none left":    {config: Config{Workers: []WorkerConfig{failing, failing}, SkipFailedWorkers: true}},
		"skipped": {
			config: Config{
				Workers:           []WorkerConfig{failing, working, failing, working},
				SkipFailedWorkers: true,
			},
			expectedWorkerCount: 2,
		},
		"fallback": {
			config: Config{
				Workers:           []WorkerConfig{failing, failing},
				SkipFailedWorkers: true,
				FallbackWorker:    &working,
			},
			expectedWorkerCount: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.config.Slots[Still] = 1
			test.config.HeartbeatTimeout = time.Minute
			p := &testPool{Pool: Start(test.config), t: t}
			defer p.Close()

			err := p.WaitUntilStarted(t.Context())
			if test.expectedWorkerCount == 0 {
				if err == nil || !strings.Contains(err.Error(), "device not found") {
					t.Errorf("error = %v, expected the worker's startup error", err)
				}
				return
			}
			if statuses := p.Workers(); err != nil || len(statuses) != test.expectedWorkerCount {
				t.Fatalf("workers = %+v, %v, expected %d", statuses, err, test.expectedWorkerCount)
			}
			p.expectSuccess(newWork(Still, "write-pid"))
		})
	}
}
