package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// operationTimeout bounds one round trip to NATS.
	operationTimeout       = 5 * time.Second
	defaultClusterReplicas = 3
)

// stream is a JetStream stream whose subjects are "glimpse.NAME.KEY".
type stream struct {
	store  *Store
	name   string
	config jetstream.StreamConfig
}

func (s *stream) subject(key string) string { return "glimpse." + s.name + "." + key }

// hasQuota reports whether the stream is one that clients can fill.
func (s *stream) hasQuota() bool { return s.config.MaxBytes > 0 }

// do runs operation with a timeout and translates its error. It creates the stream if it does not exist.
func (s *stream) do(ctx context.Context, operation func(context.Context, jetstream.Stream) error) error {
	timeoutCtx, cancel := context.WithTimeout(ctx, operationTimeout)
	defer cancel()

	handle, err := s.getHandle(timeoutCtx)
	if err == nil {
		err = operation(timeoutCtx, handle)
	}

	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrNoStreamResponse) {
		s.store.streamHandles.Delete(s.name)
	}
	return translateError(err)
}

func (s *stream) getHandle(ctx context.Context) (jetstream.Stream, error) {
	if handle, ok := s.store.streamHandles.Load(s.name); ok {
		return handle.(jetstream.Stream), nil
	}
	if err := s.store.connect(); err != nil {
		return nil, err
	}

	handle, err := s.openOrCreate(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(handle.CachedInfo().Config.Metadata[formatMetadataKey]); err != nil {
		return nil, err
	}
	handle, err = s.updateConfig(ctx, handle)
	if err != nil {
		return nil, err
	}

	s.store.streamHandles.Store(s.name, handle)
	return handle, nil
}

func (s *stream) openOrCreate(ctx context.Context) (jetstream.Stream, error) {
	name := "glimpse_" + s.name
	handle, err := s.store.jetStream.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return handle, err
	}

	config := s.config
	config.Name = name
	config.Subjects = []string{s.subject(">")}
	config.Metadata = map[string]string{formatMetadataKey: strconv.Itoa(Format)}
	config.Replicas = s.store.config.NatsReplicas
	if config.Replicas == 0 && s.store.conn.ConnectedClusterName() != "" {
		config.Replicas = defaultClusterReplicas
	}
	return s.store.jetStream.CreateStream(ctx, config)
}

// updateConfig applies the current format version and quota to an existing stream. It never sets a quota below the
// stream's current size, because JetStream would enforce that by deleting the oldest messages.
func (s *stream) updateConfig(ctx context.Context, handle jetstream.Stream) (jetstream.Stream, error) {
	info := handle.CachedInfo()
	config := info.Config
	hasCurrentQuota := !s.hasQuota() || config.MaxBytes == s.config.MaxBytes
	if hasCurrentQuota && config.Metadata[formatMetadataKey] == strconv.Itoa(Format) {
		return handle, nil
	}

	config.Metadata[formatMetadataKey] = strconv.Itoa(Format)
	if s.hasQuota() {
		config.MaxBytes = max(s.config.MaxBytes, int64(info.State.Bytes))
	}
	return s.store.jetStream.UpdateStream(ctx, config)
}

// publish blocks until message is stored.
func (s *stream) publish(ctx context.Context, message *nats.Msg, options ...jetstream.PublishOpt) error {
	return s.do(ctx, func(ctx context.Context, _ jetstream.Stream) error {
		if embedded := s.store.embedded; embedded != nil {
			if err := embedded.checkDiskSpace(!s.hasQuota()); err != nil {
				return err
			}
		}
		_, err := s.store.jetStream.PublishMsg(ctx, message, options...)
		return err
	})
}

// purge deletes the messages whose keys match pattern.
func (s *stream) purge(ctx context.Context, pattern string, options ...jetstream.StreamPurgeOpt) error {
	options = append(options, jetstream.WithPurgeSubject(s.subject(pattern)))
	return s.do(ctx, func(ctx context.Context, handle jetstream.Stream) error {
		return handle.Purge(ctx, options...)
	})
}

// getNextMessage returns the first message after sequence whose key matches pattern, or ErrNotFound.
func (s *stream) getNextMessage(ctx context.Context, pattern string, sequence uint64) (*jetstream.RawStreamMsg, error) {
	var message *jetstream.RawStreamMsg
	err := s.do(ctx, func(ctx context.Context, handle jetstream.Stream) (err error) {
		message, err = handle.GetMsg(ctx, sequence+1, jetstream.WithGetMsgSubject(s.subject(pattern)))
		return err
	})
	return message, err
}

// getLastMessage returns the last message whose key matches pattern, or ErrNotFound.
func (s *stream) getLastMessage(ctx context.Context, pattern string) (*jetstream.RawStreamMsg, error) {
	var message *jetstream.RawStreamMsg
	err := s.do(ctx, func(ctx context.Context, handle jetstream.Stream) (err error) {
		message, err = handle.GetLastMsgForSubject(ctx, s.subject(pattern))
		return err
	})
	return message, err
}

func (s *stream) getState(ctx context.Context, options ...jetstream.StreamInfoOpt) (jetstream.StreamState, error) {
	var state jetstream.StreamState
	err := s.do(ctx, func(ctx context.Context, sharedHandle jetstream.Stream) error {
		// Info modifies its handle, so calling it on the shared handle would be a data race.
		handle, err := s.store.jetStream.Stream(ctx, sharedHandle.CachedInfo().Config.Name)
		if err != nil {
			return err
		}
		info, err := handle.Info(ctx, options...)
		if err != nil {
			return err
		}
		state = info.State
		return nil
	})
	return state, err
}
