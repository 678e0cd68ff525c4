package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"glimpse/client"
)

// cacheMode selects whether a renderer keeps loaded models. The values are those of the peer scripts' --case flag.
type cacheMode string

const (
	uncached cacheMode = "new"
	cached   cacheMode = "cached"
)

const (
	startupTimeout    = 3 * time.Minute
	shutdownTimeout   = 10 * time.Second
	readinessInterval = 5 * time.Millisecond
)

// server is a Glimpse server process and a client for it.
type server struct {
	*client.Client
	ctx       context.Context
	address   string
	process   *os.Process
	startTime time.Time
	exited    chan struct{} // closed when the process has exited
}

// withServer starts a server with empty storage, waits until it is ready, calls use, and stops the server.
func (r *runner) withServer(mode cacheMode, use func(*server) error) error {
	dataDirectory, err := os.MkdirTemp(r.tempDirectory, "data-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dataDirectory)

	logFile, err := os.Create(r.getOutputPath("server.log"))
	if err != nil {
		return err
	}
	defer logFile.Close()

	s, err := r.startServer(mode, dataDirectory, logFile)
	if err != nil {
		return err
	}
	defer s.stop()

	if err := s.waitUntilReady(); err != nil {
		log, _ := os.ReadFile(logFile.Name())
		return fmt.Errorf("%w: %s", err, getLastLine(log))
	}
	return use(s)
}

func (r *runner) startServer(mode cacheMode, dataDirectory string, logFile *os.File) (*server, error) {
	address, err := findFreeAddress()
	if err != nil {
		return nil, err
	}
	args := []string{"--listen", address, "--data-dir", dataDirectory, "--scene-root", r.getSceneRoot()}
	args = append(args, r.ServerArgs...)
	if mode == uncached {
		args = append(args, "--scene-cache", "0")
	}

	command := exec.Command(r.Server, args...)
	// Background compilation would disturb the measurements that follow the start. --precompile overrides this.
	command.Env = slices.Concat(os.Environ(), []string{"GLIMPSE_PRECOMPILE=false"}, r.serverEnvironment)
	command.Stdout = logFile
	command.Stderr = logFile
	startTime := time.Now()
	if err := command.Start(); err != nil {
		return nil, err
	}

	s := &server{
		Client:    client.New(address, ""),
		ctx:       r.ctx,
		address:   address,
		process:   command.Process,
		startTime: startTime,
		exited:    make(chan struct{}),
	}
	go func() {
		_ = command.Wait()
		close(s.exited)
	}()
	return s, nil
}

func findFreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}

func (s *server) waitUntilReady() error {
	for {
		_, err := s.GetReadiness(s.ctx)
		if err == nil || s.ctx.Err() != nil || time.Since(s.startTime) > startupTimeout {
			return err
		}
		select {
		case <-s.exited:
			return errors.New("the server exited during startup")
		case <-time.After(readinessInterval):
		}
	}
}

func (s *server) stop() {
	_ = s.process.Signal(syscall.SIGTERM)
	select {
	case <-s.exited:
	case <-time.After(shutdownTimeout):
		_ = s.process.Kill()
		<-s.exited
	}
}
