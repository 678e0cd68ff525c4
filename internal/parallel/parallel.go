// Package parallel runs a loop on all available CPUs.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For splits [0, count) into consecutive ranges of at most chunkSize items, calls process on each concurrently, and
// waits for all calls. The ranges do not depend on the CPU count. A single range runs on the calling goroutine.
func For(count, chunkSize int, process func(start, end int)) {
	var nextIndex atomic.Int64
	processChunks := func() {
		for {
			start := int(nextIndex.Add(int64(chunkSize))) - chunkSize
			if start >= count {
				return
			}
			process(start, min(start+chunkSize, count))
		}
	}

	chunkCount := (count + chunkSize - 1) / chunkSize
	extraGoroutineCount := min(runtime.GOMAXPROCS(0), chunkCount) - 1
	var group sync.WaitGroup
	for range extraGoroutineCount {
		group.Go(processChunks)
	}
	processChunks()
	group.Wait()
}
