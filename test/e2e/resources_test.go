package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"glimpse/internal/testutil/servertest"
)

const memoryFileName = "memfd:glimpse"

func readProcFile(t *testing.T, pid int, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func listProcDirectory(t *testing.T, pid int, name string) []string {
	t.Helper()
	paths, err := filepath.Glob(fmt.Sprintf("/proc/%d/%s/*", pid, name))
	if len(paths) == 0 {
		t.Fatalf("/proc/%d/%s is empty or unreadable: %v", pid, name, err)
	}
	return paths
}

// readMemoryMB returns a field of /proc/PID/status, such as VmRSS.
func readMemoryMB(t *testing.T, pid int, field string) int {
	t.Helper()
	match := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(readProcFile(t, pid, "status"))
	if match == nil {
		t.Fatalf("/proc/%d/status has no %s", pid, field)
	}
	kilobytes, _ := strconv.Atoi(string(match[1])) // The pattern matches only digits.
	return kilobytes >> 10
}

// countRequestFiles returns the number of memory files and temporary files that a process has open or mapped.
func countRequestFiles(t *testing.T, pid int) int {
	count := bytes.Count(readProcFile(t, pid, "maps"), []byte(memoryFileName))
	for _, path := range listProcDirectory(t, pid, "fd") {
		target, _ := os.Readlink(path) // The descriptor may have been closed since the listing.
		if strings.Contains(target, memoryFileName) || strings.HasPrefix(filepath.Base(target), "glimpse-") {
			count++
		}
	}
	return count
}

// waitUntilIdle waits until no render is running and every input and output has been released.
func waitUntilIdle(t *testing.T, server *servertest.Server) {
	t.Helper()
	waitForRunningCount(t, server, 0)
	waitForMetric(t, server, queueBytesMetric, 0)
	servertest.WaitUntil(t, "all inputs and outputs are closed and unmapped", func() bool {
		return countRequestFiles(t, server.PID())+countRequestFiles(t, server.WorkerPID(0)) == 0
	})
}

// resourceUsage is a snapshot of the resources of an idle server.
type resourceUsage struct {
	serverMemoryMB    int
	workerMemoryMB    int
	gpuMemoryMB       int
	serverDescriptors int
	workerDescriptors int
	workerThreads     int
	goroutines        int
	glObjects         int
}

func measureResourceUsage(t *testing.T, server *servertest.Server) resourceUsage {
	waitUntilIdle(t, server)
	workerPID := server.WorkerPID(0)
	return resourceUsage{
		serverMemoryMB:    readMemoryMB(t, server.PID(), "VmRSS"),
		workerMemoryMB:    readMemoryMB(t, workerPID, "VmRSS"),
		gpuMemoryMB:       int(server.Metric("glimpse_gpu_memory_bytes")) >> 20,
		serverDescriptors: len(listProcDirectory(t, server.PID(), "fd")),
		workerDescriptors: len(listProcDirectory(t, workerPID, "fd")),
		workerThreads:     len(listProcDirectory(t, workerPID, "task")),
		goroutines:        int(server.Metric("go_goroutines")),
		glObjects:         int(server.Metric("glimpse_gl_objects")),
	}
}

// Without concurrency or a scene cache, the buffer pool does not depend on scheduling, so counts must become constant.
func TestResources_SerialRequestsLeakNothing(t *testing.T) {
	server := startParallelServer(t, "--scene-cache", "0")
	renderAll := func() {
		for i, parameters := range parameterSets {
			if strings.Contains(parameters, "webm") {
				continue // The number of frames in flight depends on scheduling.
			}
			request := buildRequestPrefix(formatDataSource(buildQuad(i)), parameters) + formatRequestSuffix(48, 32)
			server.Post("/render", request).ExpectStatus(t, 200)
		}
		server.Post("/render", buildModelRequest(buildQuadWithBuffer(1, "absent.bin"))).ExpectStatus(t, 422)
	}

	// Pooled buffers acquire texture views on demand during the first rounds. A leak never reaches a steady state.
	const maxRounds, steadyRounds = 16, 4
	type objectCounts struct{ glObjects, descriptors int }
	var history []objectCounts
	for range maxRounds {
		renderAll()
		usage := measureResourceUsage(t, server)
		counts := objectCounts{glObjects: usage.glObjects, descriptors: usage.workerDescriptors}
		history = append(history, counts)
		if len(history) >= steadyRounds && history[len(history)-steadyRounds] == counts {
			return
		}
	}
	t.Errorf("counts after each round = %+v, expected them to stop growing", history)
}
