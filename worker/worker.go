// Package worker is the child process of a pool. It receives calls from the server and runs them on an engine.
package worker

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"glimpse/engine/task"
	"glimpse/worker/protocol"
)

// Engine is the part of the engine that a worker uses. Every method must be safe for concurrent use.
type Engine interface {
	Renderer() (name string, software bool)
	Render(context.Context, task.Task) (task.Result, error)
	Describe(ctx context.Context, input task.Input, entry string) (jsontext.Value, error)
	Stats() task.Stats
}

type worker struct {
	conn     *protocol.Conn
	engine   Engine
	fatalErr error
	calls    sync.Map   // call ID -> *call
	exit     chan error // receives the return value of Serve
}

// Serve opens an engine and runs the parent process's calls until the parent closes the socket or a call fails with
// fatalErr. The process must exit when Serve returns, because calls may still be running.
func Serve(openEngine func() (Engine, error), fatalErr error) error {
	// A signal sent to the whole process group must not interrupt the requests that the server is draining.
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM)
	// Make the OOM killer prefer a worker, which is restarted, to the server.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)

	conn, err := protocol.NewConn(os.NewFile(protocol.SocketFD, "socket"))
	if err != nil {
		return err
	}
	w := &worker{conn: conn, fatalErr: fatalErr, exit: make(chan error)}
	go w.sendHeartbeats()

	ready := &protocol.Message{Kind: protocol.Ready}
	w.engine, err = openEngine()
	if err != nil {
		ready.SetError(err)
		return conn.Send(ready, nil)
	}
	ready.Renderer, ready.Software = w.engine.Renderer()
	if err := conn.Send(ready, nil); err != nil {
		return err
	}

	go w.receiveMessages()
	return <-w.exit
}

func (w *worker) send(message *protocol.Message, file *os.File) {
	if err := w.conn.Send(message, file); err != nil {
		w.exit <- err
	}
}

func (w *worker) sendHeartbeats() {
	for range time.Tick(protocol.HeartbeatInterval) {
		w.send(&protocol.Message{Kind: protocol.Heartbeat}, nil)
	}
}

// receiveMessages dispatches the server's messages until the socket is closed.
func (w *worker) receiveMessages() {
	for {
		message, file, err := w.conn.Receive()
		if err != nil {
			w.exit <- nil
			return
		}
		if message.Kind == protocol.InputResponse || message.Kind == protocol.Cancel {
			w.deliverToCall(message, file)
			continue
		}

		// Register the call before the next Receive, so that a Cancel that follows immediately finds it.
		c := newCall(w, message)
		w.calls.Store(message.ID, c)
		go w.runCall(c)
	}
}

// deliverToCall passes a Cancel or an InputResponse to its call, unless that has finished. It closes file.
func (w *worker) deliverToCall(message *protocol.Message, file *os.File) {
	if file != nil {
		defer file.Close()
	}
	value, isRunning := w.calls.Load(message.ID)
	if !isRunning {
		return
	}

	c := value.(*call)
	if message.Kind == protocol.Cancel {
		c.cancel()
		return
	}
	c.inputs[message.FieldPath].setResponse(message, file)
}

// runCall executes c and sends its Finished message.
func (w *worker) runCall(c *call) {
	defer c.close()

	response := &protocol.Message{Kind: protocol.Finished, ID: c.message.ID}
	output, err := c.execute(response)
	w.calls.Delete(c.message.ID)
	if errors.Is(err, w.fatalErr) {
		w.exit <- err // Without a response, the pool treats this as a crash and retries the call.
		return
	}
	if err != nil {
		response.SetError(err)
	}
	w.send(response, output)
}
