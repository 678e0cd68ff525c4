// Package store keeps records and blobs in NATS JetStream. The same code serves a NATS server embedded in
// this process and an external cluster.
package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	reconnectDelay = 250 * time.Millisecond
	pingInterval   = 5 * time.Second
	flushTimeout   = time.Second
)

// Config holds the server flags for storage.
type Config struct {
	DataDir      string `default:"~/.local/state/glimpse" type:"path" help:"Directory in which the embedded NATS server stores assets, jobs and results."`
	NatsURL      string `name:"nats-url" help:"Comma-separated NATS servers with JetStream, used instead of the embedded server."`
	NatsReplicas int    `help:"Number of replicas of each NATS stream. Default: 3 in a cluster, otherwise 1."`
	StorageBytes int64  `default:"21474836480" help:"Maximum total size in bytes of assets, job inputs and results."`
}

// Store is a connection to NATS. It connects on first use, so a server that only renders never starts the
// embedded NATS server.
type Store struct {
	config    Config
	connected chan struct{}
	blobs     *Blobs

	connectMutex sync.Mutex
	embedded     *embeddedServer // nil with an external cluster
	conn         *nats.Conn
	jetStream    jetstream.JetStream

	streams       sync.Map // stream name to *stream
	streamHandles sync.Map // stream name to jetstream.Stream
}

// New returns a store that is not yet connected.
func New(config Config) *Store {
	store := &Store{config: config, connected: make(chan struct{})}
	store.blobs = newBlobs(store)
	return store
}

// Blobs returns the store's blobs.
func (s *Store) Blobs() *Blobs { return s.blobs }

// Connected returns a channel that is closed once the store has connected.
func (s *Store) Connected() <-chan struct{} { return s.connected }

// ConnectIfInUse connects if the store can hold data from an earlier run or from other nodes.
func (s *Store) ConnectIfInUse() error {
	if s.config.NatsURL == "" && !hasJetStreamData(s.config.DataDir) {
		return nil
	}
	return s.connect()
}

// OpenStreams creates or migrates the streams of all tables and blobs. Otherwise that happens on first use, when the
// disk can be full, so that even a read or a deletion fails.
func (s *Store) OpenStreams(ctx context.Context) error {
	for _, declared := range s.streams.Range {
		if _, err := declared.(*stream).getState(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) connect() error {
	s.connectMutex.Lock()
	defer s.connectMutex.Unlock()
	if s.jetStream != nil {
		return nil
	}

	options := newConnectionOptions()
	if s.config.NatsURL == "" {
		embedded, err := startEmbeddedServer(s.config.DataDir)
		if err != nil {
			return fmt.Errorf("--data-dir: %w", err)
		}
		s.embedded = embedded
		options = append(options, nats.InProcessServer(embedded))
	}

	conn, err := nats.Connect(s.config.NatsURL, options...)
	if err != nil {
		// err is not wrapped because it quotes the URL, which can contain a password.
		return errors.New("--nats-url: expected addresses such as nats://host:4222")
	}
	s.conn = conn
	s.jetStream, err = jetstream.New(conn)
	close(s.connected)
	return err
}

func newConnectionOptions() []nats.Option {
	return []nats.Option{
		nats.Name("glimpse"),
		nats.RetryOnFailedConnect(true),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(reconnectDelay),
		nats.PingInterval(pingInterval),
		nats.ReconnectBufSize(-1), // a write that was reported as failed must not be sent after a reconnect
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				slog.Warn("disconnected from NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { slog.Info("reconnected to NATS") }),
	}
}

// Close disconnects and stops the embedded server.
func (s *Store) Close() {
	s.connectMutex.Lock()
	defer s.connectMutex.Unlock()

	if s.conn != nil {
		_ = s.conn.FlushTimeout(flushTimeout) // a lost acknowledgement only causes a redelivery
		s.conn.Close()
	}
	if s.embedded != nil {
		s.embedded.close()
	}
}
