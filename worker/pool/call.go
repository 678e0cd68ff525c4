package pool

import (
	"os"

	"glimpse/worker/protocol"
)

// call is one request-response exchange with a process. Its channels are buffered so that delivery never blocks.
type call struct {
	id            uint64
	kind          protocol.Kind
	inputRequests chan string            // field paths
	progress      chan *protocol.Message // holds the latest Progress message only
	finished      chan callResponse
	partialOutput func(*Result) // see Work.PartialOutput
}

// callResponse is a Finished message and the output file that came with it.
type callResponse struct {
	message *protocol.Message
	file    *os.File
}

func (r callResponse) closeFile() {
	if r.file != nil {
		r.file.Close()
	}
}

// startCall assigns an ID to message, registers the call and sends message.
func (p *process) startCall(message *protocol.Message, partialOutput func(*Result)) *call {
	c := &call{
		kind:          message.Kind,
		inputRequests: make(chan string, len(message.InputKeys)),
		progress:      make(chan *protocol.Message, 1),
		finished:      make(chan callResponse, 1),
		partialOutput: partialOutput,
	}

	p.mutex.Lock()
	p.lastCallID++
	c.id = p.lastCallID
	p.calls[c.id] = c
	p.mutex.Unlock()

	message.ID = c.id
	p.send(message, nil)
	return c
}

// send returns no error: a write failure closes the socket, which ends the process and thereby every call.
func (p *process) send(message *protocol.Message, file *os.File) {
	if err := p.conn.Send(message, file); err != nil {
		p.conn.Close()
	}
}

// deliver routes a message from the worker to its call.
func (p *process) deliver(message *protocol.Message, file *os.File) {
	if message.Kind == protocol.Ready {
		p.ready <- message
		return
	}

	p.mutex.Lock()
	c := p.calls[message.ID]
	if message.Kind == protocol.Finished {
		delete(p.calls, message.ID)
	}
	p.mutex.Unlock()
	if c == nil {
		return
	}

	switch message.Kind {
	case protocol.InputRequest:
		c.inputRequests <- message.FieldPath
	case protocol.Progress:
		p.progressCount.Add(1)
		select {
		case <-c.progress: // Discard the stale message.
		default:
		}
		c.progress <- message
	case protocol.PartialOutput:
		c.partialOutput(NewResult(*message.Outcome, file))
	case protocol.Finished:
		if message.Outcome != nil {
			p.progressCount.Add(1)
		}
		c.finished <- callResponse{message: message, file: file}
	}
}

// countPendingWork returns the number of unfinished calls that could have crashed the process.
func (p *process) countPendingWork() int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	count := 0
	for _, c := range p.calls {
		if c.kind != protocol.StatsRequest {
			count++
		}
	}
	return count
}
