package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"glimpse/service/tenant"
)

const (
	idleConnectionTimeout = 2 * time.Minute
	maxRequestHeaderBytes = 64 << 10
)

func (s *serveCommand) listen(tenants tenant.Registry) (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", s.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	if !address.IP.IsLoopback() && !tenants.HasKeys() && !s.AllowAnonymous {
		return nil, fmt.Errorf(
			"--listen %s is reachable from the network: set --api-keys, or --allow-anonymous to require no key",
			s.Listen)
	}
	return net.ListenTCP("tcp", address)
}

// serveHTTP serves until ctx is cancelled, and then waits up to --drain-timeout for requests in flight.
func (s *serveCommand) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: s.HTTP.StallTimeout,
		IdleTimeout:       idleConnectionTimeout,
		MaxHeaderBytes:    maxRequestHeaderBytes,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}

	slog.Info("listening", "address", listener.Addr().String(), "version", version)
	serveErr := make(chan error, 1)
	go func() { serveErr <- server.Serve(listener) }()
	select {
	case err := <-serveErr:
		return err
	case <-ctx.Done():
	}

	slog.Info("stopping")
	drainCtx, cancel := context.WithTimeout(context.Background(), s.DrainTimeout)
	defer cancel()
	if server.Shutdown(drainCtx) != nil {
		slog.Warn("aborting the requests that exceeded --drain-timeout")
		return server.Close()
	}
	return nil
}

// printStartupMessage prints the server's URL and an example command.
func (s *serveCommand) printStartupMessage(listenAddress net.Addr, tenants tenant.Registry) {
	address := *listenAddress.(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	baseURL := "http://" + address.String()

	authOption := ""
	if tenants.HasKeys() {
		authOption = ` -H "Authorization: Bearer $KEY"`
	}

	const exampleRequest = `{"scene": {"sample": "shapes"}}`
	fmt.Printf("Glimpse is ready at %s. Try:\n\n  curl%s -d '%s' %s/render -o shapes.png\n\n",
		baseURL, authOption, exampleRequest, baseURL)
}
