package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"glimpse/client"
)

const memorySampleInterval = time.Millisecond

// resourceUsage is the timing of a request and the server's peak memory during it.
type resourceUsage struct {
	measurement
	peakMiB float64
}

// measureUsage times a request on a new server, and then samples memory use in additional runs, because sampling
// slows the server.
func (r *runner) measureUsage(mode cacheMode, runCount int, getBody func(int) client.Body) (resourceUsage, error) {
	var usage resourceUsage
	err := r.withServer(mode, func(s *server) error {
		transport, err := dialSyncTransport(s.address)
		if err != nil {
			return err
		}
		defer transport.Close()
		s.HTTP.Transport = transport

		// The response buffer is reused, as in a long-running client.
		var buffer []byte
		run := func(runIndex int) (measurement, error) {
			m, err := s.timeRequest(http.MethodPost, "/render", getBody(runIndex), buffer[:0])
			buffer = m.output
			return m, err
		}
		usage.measurement, err = measureMedian(runCount, run)
		if err != nil {
			return err
		}
		usage.output = slices.Clone(usage.output)

		usage.peakMiB, err = samplePeakMemory(s.process.Pid, func() error {
			_, err := measureMedian(1, run)
			return err
		})
		return err
	})
	return usage, err
}

// samplePeakMemory runs work and returns the peak total proportional set size (PSS), in MiB, of a process and its
// children.
func samplePeakMemory(parentPID int, work func() error) (float64, error) {
	pids := append(listChildProcesses(parentPID), parentPID)
	done := make(chan error)
	go func() { done <- work() }()

	var peakMiB float64
	for {
		var totalMiB float64
		for _, pid := range pids {
			totalMiB += readPSSMiB(pid)
		}
		peakMiB = max(peakMiB, totalMiB)

		select {
		case err := <-done:
			return peakMiB, err
		case <-time.After(memorySampleInterval):
		}
	}
}

// readPSSMiB returns the PSS of a process, or 0 if it has exited.
func readPSSMiB(pid int) float64 {
	smaps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps", pid)) // gVisor has no smaps_rollup.

	var totalKiB float64
	for line := range bytes.Lines(smaps) {
		if value, ok := bytes.CutPrefix(line, []byte("Pss:")); ok {
			sizeKiB, _ := strconv.ParseFloat(string(bytes.Fields(value)[0]), 64)
			totalKiB += sizeKiB
		}
	}
	return totalKiB / 1024
}

func listChildProcesses(parentPID int) []int {
	statPaths, _ := filepath.Glob("/proc/[0-9]*/stat")

	var pids []int
	for _, path := range statPaths {
		stat, _ := os.ReadFile(path)
		// The state and the parent's PID follow the parenthesized command name, which can contain any character.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) > 1 && string(fields[1]) == strconv.Itoa(parentPID) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}
