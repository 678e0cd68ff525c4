// Package localserver runs an installed glimpse-server for the duration of one command.
package localserver

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	executableName = "glimpse-server"
	logFileName    = "server.log"
	// stopTimeout is how long the server may take to exit after SIGTERM before it is killed.
	stopTimeout = 5 * time.Second
	// maxLogBytesInError is the length of the end of the server's log that a startup error quotes.
	maxLogBytesInError = 1000
)

var startupMessagePattern = regexp.MustCompile(`^Glimpse is ready at (http://127\.0\.0\.1:\d+)`)

// sharedServerVariables would connect the server to the storage or the API keys of a shared deployment.
var sharedServerVariables = []string{"GLIMPSE_NATS_URL", "GLIMPSE_NATS_REPLICAS", "GLIMPSE_TENANTS_FILE"}

// Server is a server process on a free loopback port. Its random API key keeps other users of the machine out.
type Server struct {
	URL    string
	APIKey string

	directory string // holds the store and the log
	cmd       *exec.Cmd
	terminate context.CancelFunc
}

// Start runs the server and waits until it is ready. The caller must call Stop unless Start returns an error.
func Start(ctx context.Context) (*Server, error) {
	executablePath, err := findExecutable()
	if err != nil {
		return nil, err
	}
	directory, err := os.MkdirTemp("", "glimpse-")
	if err != nil {
		return nil, err
	}

	// The process outlives ctx, so that an interrupted command can still cancel its jobs.
	processCtx, terminate := context.WithCancel(context.WithoutCancel(ctx))
	s := &Server{APIKey: rand.Text(), directory: directory, terminate: terminate}
	s.cmd = s.newCommand(processCtx, executablePath)
	detachFromCtx := context.AfterFunc(ctx, terminate)
	defer detachFromCtx()

	if err := s.startAndWaitUntilReady(); err != nil {
		s.Stop()
		return nil, fmt.Errorf("%s: %w", executablePath, err)
	}
	return s, nil
}

// findExecutable prefers the server that is installed beside this program, because it has the same version.
func findExecutable() (string, error) {
	if ownPath, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(ownPath), executableName)); err == nil {
			return path, nil
		}
	}
	return exec.LookPath(executableName)
}

func (s *Server) newCommand(ctx context.Context, executablePath string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, executablePath,
		"--listen", "127.0.0.1:0", "--data-dir", filepath.Join(s.directory, "data"), "--log-level", "error",
		"--no-precompile")
	cmd.SysProcAttr = newProcessAttributes()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopTimeout

	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(sharedServerVariables, name)
	})
	// The last value of a variable wins. No other client waits for this server, so a render may take as long as a job.
	// The key is not an argument, because other users can read those.
	cmd.Env = slices.Concat([]string{"GLIMPSE_RENDER_TIMEOUT=30m"}, inherited, []string{"GLIMPSE_API_KEYS=" + s.APIKey})
	return cmd
}

func (s *Server) startAndWaitUntilReady() error {
	logFile, err := os.Create(filepath.Join(s.directory, logFileName))
	if err != nil {
		return err
	}
	defer logFile.Close()
	s.cmd.Stderr = logFile
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := s.cmd.Start(); err != nil {
		return err
	}

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if match := startupMessagePattern.FindStringSubmatch(lines.Text()); match != nil {
			s.URL = match[1]
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return nil
		}
	}
	log, _ := os.ReadFile(logFile.Name()) // Without the log, the error is only less specific.
	log = log[max(0, len(log)-maxLogBytesInError):]
	return errors.New("exited during startup: " + strings.Join(strings.Fields(string(log)), " "))
}

// Stop terminates the server, waits for it to exit, and deletes its data.
func (s *Server) Stop() {
	s.terminate()
	_ = s.cmd.Wait() // The error only reports the termination, or that the process did not start.
	_ = os.RemoveAll(s.directory)
}
