package servertest

import (
	"testing"
	"time"
)

const (
	// waitTimeout is long enough for any expected event on a slow, loaded machine.
	waitTimeout  = 2 * time.Minute
	pollInterval = 20 * time.Millisecond
)

// WaitUntil polls condition until it returns true, and fails the test after a timeout.
func WaitUntil(tb testing.TB, description string, condition func() bool) {
	tb.Helper()
	deadline := time.Now().Add(waitTimeout)
	for !condition() {
		if time.Now().After(deadline) {
			tb.Fatalf("timed out waiting until %s", description)
		}
		time.Sleep(pollInterval)
	}
}
