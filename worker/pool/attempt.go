package pool

import (
	"context"
	"errors"
	"fmt"
	"time"

	"glimpse/worker/protocol"
)

var errWorkerExited = errors.New("worker process exited")

// runAttempt runs work once in slot and fills in result. The slot is released when the worker has finished the call,
// which after a cancellation can be later than runAttempt returns.
func (p *Pool) runAttempt(ctx context.Context, slot *slotRequest, work Work, result *Result) error {
	child := slot.process
	startTime := time.Now()
	initialProgressCount := child.progressCount.Load()
	c := child.startCall(work.buildMessage(), work.PartialOutput)

	for {
		select {
		case fieldPath := <-c.inputRequests:
			fetchStart := time.Now()
			child.sendInput(ctx, c.id, fieldPath, work.Inputs[fieldPath])
			result.FetchTime += time.Since(fetchStart)

		case progress := <-c.progress:
			if slot.crashCount == 1 && child.isolatedRequest.Load() == slot {
				p.updateAndDispatch(slot.endIsolation)
			}
			if work.Progress != nil {
				work.Progress(progress.Done, progress.Total)
			}

		case response := <-c.finished:
			p.releaseSlot(slot)
			return applyResponse(ctx, response, result)

		case <-child.exited:
			p.cancelCall(slot, c)
			return errWorkerExited

		case <-ctx.Done():
			elapsed := time.Since(startTime)
			isStalled := elapsed > p.config.CancelTimeout && child.progressCount.Load() == initialProgressCount
			if isStalled && errors.Is(ctx.Err(), context.DeadlineExceeded) {
				child.kill(fmt.Errorf("stalled: no frame completed in %v", elapsed.Round(time.Second)))
			}
			go p.cancelCall(slot, c)
			return context.Cause(ctx)
		}
	}
}

// applyResponse moves a successful response into result, or returns the response's error.
func applyResponse(ctx context.Context, response callResponse, result *Result) error {
	if err := response.message.Err(); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	result.Outcome = *response.message.Outcome
	result.file = response.file
	return nil
}

// sendInput opens input and sends it in response to an InputRequest.
func (p *process) sendInput(ctx context.Context, callID uint64, fieldPath string, input Input) {
	files, err := input.Open(ctx)
	if ctx.Err() != nil {
		return // The Cancel message that follows ends the worker's wait.
	}

	response := &protocol.Message{Kind: protocol.InputResponse, ID: callID, FieldPath: fieldPath}
	if err != nil {
		response.SetError(err)
		p.send(response, nil)
		return
	}
	response.Entries = files.Entries
	p.send(response, files.Buffer.File())
}

// cancelCall cancels c, discards its output and releases slot. It blocks until the worker has finished the call, and
// kills a worker that takes longer than CancelTimeout.
func (p *Pool) cancelCall(slot *slotRequest, c *call) {
	child := slot.process
	timer := time.AfterFunc(p.config.CancelTimeout, func() {
		child.kill(fmt.Errorf("stalled: cancelled work was still running after %v", p.config.CancelTimeout))
	})
	defer timer.Stop()
	defer p.releaseSlot(slot)

	child.send(&protocol.Message{Kind: protocol.Cancel, ID: c.id}, nil)
	select {
	case response := <-c.finished:
		response.closeFile()
	case <-child.exited:
		if len(c.finished) > 0 { // The response arrived just before the exit.
			response := <-c.finished
			response.closeFile()
		}
	}
}
