package store

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"golang.org/x/sys/unix"
)

const (
	startupTimeout      = 10 * time.Second
	healthCheckInterval = time.Second
)

// embeddedServer is a NATS server in this process. It listens on no port.
type embeddedServer struct {
	directory       string
	lockFile        *os.File
	server          atomic.Pointer[server.Server]
	isUnhealthy     atomic.Bool
	stopMonitor     chan struct{}
	lastHealthError string // used only by monitorHealth
	monitor         sync.WaitGroup
}

func hasJetStreamData(directory string) bool {
	_, err := os.Stat(filepath.Join(directory, server.JetStreamStoreDir))
	return err == nil
}

func startEmbeddedServer(directory string) (*embeddedServer, error) {
	lockFile, err := lockDirectory(directory)
	if err != nil {
		return nil, err
	}

	e := &embeddedServer{directory: directory, lockFile: lockFile, stopMonitor: make(chan struct{})}
	if err := e.start(); err != nil {
		lockFile.Close()
		return nil, err
	}
	e.createPlaceholder()
	e.monitor.Go(e.monitorHealth)
	return e, nil
}

// lockDirectory creates directory and locks it exclusively until the returned file is closed.
func lockDirectory(directory string) (*os.File, error) {
	if err := os.MkdirAll(directory, 0o700); err != nil {
		return nil, err
	}
	file, err := os.Open(directory)
	if err != nil {
		return nil, err
	}
	if unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil {
		file.Close()
		return nil, fmt.Errorf(
			"another server is using %s: use one directory per server, or share a store with --nats-url", directory)
	}
	return file, nil
}

func (e *embeddedServer) start() error {
	natsServer, err := server.NewServer(&server.Options{
		ServerName:        "glimpse",
		DontListen:        true,
		NoSigs:            true,
		JetStream:         true,
		StoreDir:          e.directory,
		SyncAlways:        true,    // by default, an accepted job can stay unsynced for two minutes
		JetStreamMaxStore: 1 << 60, // each stream enforces its own quota
	})
	if err != nil {
		return err
	}

	natsServer.SetLogger(natsLogger{}, false, false)
	natsServer.Start()
	if !natsServer.JetStreamEnabled() || !natsServer.ReadyForConnections(startupTimeout) {
		natsServer.Shutdown()
		return errors.New("the embedded NATS server did not start: see the log")
	}
	e.server.Store(natsServer)
	return nil
}

func (e *embeddedServer) stop() {
	natsServer := e.server.Load()
	natsServer.Shutdown()
	natsServer.WaitForShutdown()
}

func (e *embeddedServer) monitorHealth() {
	for {
		select {
		case <-e.stopMonitor:
			return
		case <-time.After(healthCheckInterval):
			e.restartIfUnhealthy()
			e.createPlaceholder()
		}
	}
}

// restartIfUnhealthy restarts the server after a failed write, from which JetStream does not recover by itself.
func (e *embeddedServer) restartIfUnhealthy() {
	natsServer := e.server.Load()
	healthError := "JetStream is disabled"
	if natsServer.JetStreamEnabled() {
		healthError = natsServer.Healthz(nil).Error
	}
	e.isUnhealthy.Store(healthError != "")

	// Healthz also fails for a stream or consumer that is being created, so only a repeated error counts.
	isPersistent := healthError != "" && healthError == e.lastHealthError
	e.lastHealthError = healthError
	if !isPersistent || e.isDiskFull() {
		return
	}

	slog.Warn("restarting the embedded NATS server", "error", healthError)
	e.lastHealthError = ""
	e.stop()
	if err := e.start(); err != nil {
		slog.Error("storage is unavailable", "error", err)
		return
	}
	e.isUnhealthy.Store(false)
}

// InProcessConn implements nats.InProcessConnProvider. It connects to the current server instance.
func (e *embeddedServer) InProcessConn() (net.Conn, error) {
	return e.server.Load().InProcessConn()
}

func (e *embeddedServer) close() {
	close(e.stopMonitor)
	e.monitor.Wait()
	e.stop()
	e.lockFile.Close()
}
