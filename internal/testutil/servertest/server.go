// Package servertest runs the server executable on a free loopback port for tests.
package servertest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const anyLoopbackPort = "127.0.0.1:0"

var (
	startupMessagePattern = regexp.MustCompile(`Glimpse is ready at http://([\d.]+:\d+)`)
	accessLogPattern      = regexp.MustCompile(`.* level=INFO msg=(request|job) .*\n`)
	workerReadyPattern    = regexp.MustCompile(`msg="worker ready" worker=(\d+) .* pid=(\d+)`)
)

// Server is a server process.
type Server struct {
	URL     string // such as http://127.0.0.1:43210
	DataDir string
	Key     string // If it is set, the request methods send it as a bearer token.
	// OnResponse, if set, is called with each complete response, from the goroutine that sent the request.
	OnResponse func(*http.Request, Response)

	tb      testing.TB
	address string
	flags   []string
	logPath string
	cmd     *exec.Cmd
	exited  chan struct{}
}

// Start runs a server with the given flags and waits until it is ready. It is killed when the test ends.
func Start(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	directory := tb.TempDir()
	s := &Server{
		DataDir: filepath.Join(directory, "data"),
		tb:      tb,
		address: anyLoopbackPort,
		flags:   flags,
		logPath: filepath.Join(directory, "log"),
	}
	tb.Cleanup(func() {
		s.Kill()
		s.reportLog()
	})
	s.address = s.startProcess()
	s.URL = "http://" + s.address
	return s
}

// Restart starts a server that has exited, with the same flags, port and data directory.
func (s *Server) Restart() {
	s.tb.Helper()
	s.startProcess()
}

// startProcess starts the executable and waits for the address in its startup message.
func (s *Server) startProcess() (address string) {
	s.tb.Helper()
	logOffset := len(s.Log())
	logFile, err := os.OpenFile(s.logPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		s.tb.Fatal(err)
	}
	defer logFile.Close()

	cmd := exec.Command(Binary(s.tb), append([]string{"--listen", s.address, "--data-dir", s.DataDir}, s.flags...)...)
	cmd.Env = append([]string{"GLIMPSE_PRECOMPILE=false"}, os.Environ()...) // --precompile overrides it
	cmd.Stdout = logFile
	cmd.Stderr = logFile
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		s.tb.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // The result is in cmd.ProcessState.
		close(exited)
	}()
	s.cmd = cmd
	s.exited = exited

	var match []string
	WaitUntil(s.tb, "the server is ready", func() bool {
		select {
		case <-exited:
			s.tb.Fatalf("the server exited: %v", cmd.ProcessState)
		default:
		}
		match = startupMessagePattern.FindStringSubmatch(s.Log()[logOffset:])
		return match != nil
	})
	return match[1]
}

// reportLog fails the test if the server detected a data race, and prints the log if the test has failed.
func (s *Server) reportLog() {
	log := s.Log()
	if _, report, found := strings.Cut(log, "DATA RACE"); found {
		s.tb.Errorf("the server has a data race:\n%.8000s", report)
	} else if s.tb.Failed() {
		s.tb.Logf("server log, without access lines:\n%.8000s", accessLogPattern.ReplaceAllString(log, ""))
	}
}

// Log returns the server's standard output and standard error, across restarts.
func (s *Server) Log() string {
	content, _ := os.ReadFile(s.logPath) // The file does not exist before the first start.
	return string(content)
}

// PID returns the server's process ID.
func (s *Server) PID() int { return s.cmd.Process.Pid }

// WorkerPID returns the ID of the latest process that became ready as the worker at index.
func (s *Server) WorkerPID(index int) int {
	s.tb.Helper()
	pid := 0
	for _, match := range workerReadyPattern.FindAllStringSubmatch(s.Log(), -1) {
		if match[1] == strconv.Itoa(index) {
			pid, _ = strconv.Atoi(match[2]) // The pattern matches only digits.
		}
	}
	if pid == 0 {
		s.tb.Fatalf("worker %d is not in the log", index)
	}
	return pid
}

// Stop sends SIGTERM, waits for the server to exit, and returns its exit code.
func (s *Server) Stop() int {
	s.tb.Helper()
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // It may have exited already.
	select {
	case <-s.exited:
	case <-time.After(waitTimeout):
		s.tb.Fatal("timed out waiting until the server exits")
	}
	return s.cmd.ProcessState.ExitCode()
}

// Kill sends SIGKILL and waits for the server to exit.
func (s *Server) Kill() {
	if s.cmd == nil {
		return
	}
	_ = s.cmd.Process.Kill() // It may have exited already.
	<-s.exited
}
