// Package protocol defines the messages between the server and a worker process. Only small messages cross the
// socket: inputs and outputs are passed as file descriptors.
package protocol

import (
	"errors"
	"time"

	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
)

// SocketFD is the descriptor on which a worker inherits its end of the socket.
const SocketFD = 3

// HeartbeatInterval is the time between a worker's Heartbeat messages.
const HeartbeatInterval = 250 * time.Millisecond

// Kind is the type of a message. The comment on each constant lists the Message fields that it uses.
type Kind uint8

// Messages from the server.
const (
	Render        Kind = iota + 1 // Request, InputKeys, AcceptsPartialOutput
	Describe                      // Entry, InputKeys
	StatsRequest                  // no fields
	InputResponse                 // FieldPath, and either Entries with a file or an error
	Cancel                        // no fields
)

// Messages from the worker.
const (
	Heartbeat     Kind = iota + 16 // no fields
	Ready                          // Renderer and Software, or an error
	InputRequest                   // FieldPath
	Progress                       // Done, Total
	Finished                       // Outcome with a file, or Stats, or an error
	PartialOutput                  // Outcome with a file that is still growing
)

// Timing is the duration of one stage or GPU pass.
type Timing = task.Timing

// Stats is a snapshot of a worker's cache and GPU usage.
type Stats = task.Stats

// Message is the union of all message types. Kind determines which fields are set.
type Message struct {
	Kind Kind
	ID   uint64 // the call that the message belongs to; 0 for Heartbeat and Ready

	Request   []byte            // a request.Request, as JSON
	InputKeys map[string]string // the cache key of each input, by field path
	Entry     string            // the model to describe, in a zip that holds several

	AcceptsPartialOutput bool

	FieldPath string
	Entries   []memfile.Entry

	Renderer    string
	Software    bool
	Done, Total int // frame counts
	Outcome     *Outcome
	Stats       *Stats

	// Use SetError and Err to access these. At most one is set.
	ClientError   *apperr.Error
	InternalError string

	HasFile bool // set by Conn.Send
}

// Outcome describes the output file of a successful call, or the part of it that has been written.
type Outcome struct {
	task.Result
	Size int64 // in bytes
}

// SetError stores err in the message. An *apperr.Error keeps its type; of any other error only the text is sent.
func (m *Message) SetError(err error) {
	if clientError, ok := errors.AsType[*apperr.Error](err); ok {
		m.ClientError = clientError
		return
	}
	m.InternalError = err.Error()
}

// Err returns the error stored by SetError, or nil.
func (m *Message) Err() error {
	if m.ClientError != nil {
		return m.ClientError
	}
	if m.InternalError != "" {
		return errors.New(m.InternalError)
	}
	return nil
}
