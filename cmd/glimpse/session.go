package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"glimpse/client"
	"glimpse/client/localserver"
	"glimpse/client/runner"
)

const (
	connectTimeout = 30 * time.Second
	// defaultServerTimeout is short, because an unrelated program on the default port may never respond.
	defaultServerTimeout = 3 * time.Second
)

// defaultServerURL is the default of the server's --listen. Tests replace it.
var defaultServerURL = "http://127.0.0.1:8080"

// session is the environment in which a command runs.
type session struct {
	ctx            context.Context
	flags          globalFlags
	stdout, stderr io.Writer
	localServer    *localserver.Server // nil unless this command started a server
}

// connect returns the server that --server names, or else the one at the default address. If no server is ready at the
// default address and canStartServer is set, it starts a private one.
func (s *session) connect(canStartServer bool) (runner.Environment, error) {
	if s.flags.Server != "" {
		return s.connectTo(s.flags.Server, s.flags.APIKey, connectTimeout)
	}
	env, err := s.connectTo(defaultServerURL, s.flags.APIKey, defaultServerTimeout)
	if err == nil || !canStartServer || s.ctx.Err() != nil {
		return env, err
	}

	s.localServer, err = localserver.Start(s.ctx)
	if err != nil {
		return env, fmt.Errorf("no server is ready at %s, and starting one failed: %w; specify another with --server",
			defaultServerURL, err)
	}
	return s.connectTo(s.localServer.URL, s.localServer.APIKey, connectTimeout)
}

func (s *session) connectTo(address, apiKey string, timeout time.Duration) (runner.Environment, error) {
	env := runner.Environment{Server: client.New(address, apiKey), Stdout: s.stdout, Stderr: s.stderr}
	env.Server.RetryTimeout = s.flags.RetryTimeout

	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	var err error
	env.Readiness, err = env.Server.GetReadiness(ctx)
	if err == nil && env.Readiness.Renderer == "" {
		err = errors.New(address + " is not a Glimpse server")
	}
	if err != nil {
		return env, fmt.Errorf("no server is ready: %w; start glimpse-server, or specify another with --server", err)
	}
	return env, nil
}

func (s *session) stopLocalServer() {
	if s.localServer != nil {
		s.localServer.Stop()
	}
}
