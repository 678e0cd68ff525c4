package pool

import (
	"context"
	"errors"
	"time"

	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/worker/protocol"
)

// Files is a set of files in a memory file, whose descriptor is sent to a worker on a cache miss.
type Files struct {
	Buffer  *memfile.Buffer // must stay open until Do returns
	Entries []memfile.Entry // the main file first
}

// Input is a source as the server holds it.
type Input = task.Source[Files]

// Work is a render or, if Request is nil, a request to describe the input at request.SceneFieldPath.
type Work struct {
	Class WorkClass
	// IsLarge work leaves one slot of its class to other work, if the class has several.
	IsLarge  bool
	Owner    Owner
	Request  []byte                // a validated request.Request, as JSON
	Entry    string                // the model to describe, in a zip that holds several
	Inputs   map[string]Input      // by field path
	Progress func(done, total int) // optional
	// PartialOutput, if not nil, receives the part of a large archive that has been written, and must close it. It
	// must not block. A retry starts another file, and a canceled call may still report after Do has returned.
	PartialOutput func(*Result)
}

func (work Work) buildMessage() *protocol.Message {
	message := &protocol.Message{
		Kind:      protocol.Render,
		Request:   work.Request,
		Entry:     work.Entry,
		InputKeys: make(map[string]string, len(work.Inputs)),

		AcceptsPartialOutput: work.PartialOutput != nil,
	}
	if work.Request == nil {
		message.Kind = protocol.Describe
	}
	for fieldPath, input := range work.Inputs {
		message.InputKeys[fieldPath] = input.Key
	}
	return message
}

// Do runs work on a worker. If ctx is done, it returns context.Cause(ctx) without waiting for the worker.
//
// Work that was running during a crash is retried in isolation, and fails only if the worker crashes while running
// nothing else.
func (p *Pool) Do(ctx context.Context, work Work) (*Result, error) {
	result := &Result{}
	startTime := time.Now()
	crashCount := 0
	for {
		slot, err := p.acquireSlot(ctx, work, crashCount)
		if err != nil {
			return nil, err
		}
		result.QueueTime += time.Since(slot.enqueuedAt)

		err = p.runAttempt(ctx, slot, work, result)
		if err == nil {
			return result, nil
		}
		if !errors.Is(err, errWorkerExited) {
			return nil, attributeTimeout(ctx, err, result.QueueTime, time.Since(startTime)-result.QueueTime)
		}

		crashedAlone := crashCount > 1 || (crashCount == 1 && slot.process.pendingWorkAtExit <= 1)
		if crashedAlone {
			return nil, newCrashError(slot.process.exitReason)
		}

		// A crash while another request was isolated does not count against work that has had its own retry.
		isolated := slot.process.isolatedRequest.Load()
		if crashCount == 0 || isolated == nil || isolated == slot {
			crashCount++
		}
	}
}

// newCrashError returns the error for work that ended its worker process while it ran alone.
func newCrashError(exitReason error) error {
	if errors.Is(exitReason, errMemoryExceeded) {
		return apperr.New(apperr.LimitExceeded,
			"%v: try a smaller model or output, or raise --worker-memory", exitReason)
	}
	return apperr.Invalid("this request crashed the renderer on every attempt (%v): "+
		"check the model with a glTF validator, or try a smaller one", exitReason)
}
