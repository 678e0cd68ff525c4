package worker

import (
	"context"
	"encoding/json/v2"
	"io"
	"os"

	"glimpse/codec/sink"
	"glimpse/engine/task"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/worker/protocol"
)

// call is one Render, Describe or StatsRequest in progress.
type call struct {
	worker  *worker
	message *protocol.Message // the message that started the call
	ctx     context.Context
	cancel  context.CancelFunc
	inputs  map[string]*remoteInput // by field path
	output  *os.File                // nil until the call creates it
}

func newCall(w *worker, message *protocol.Message) *call {
	ctx, cancel := context.WithCancel(context.Background())
	inputs := make(map[string]*remoteInput, len(message.InputKeys))
	for fieldPath := range message.InputKeys {
		inputs[fieldPath] = newRemoteInput(func() {
			w.send(&protocol.Message{Kind: protocol.InputRequest, ID: message.ID, FieldPath: fieldPath}, nil)
		})
	}
	return &call{worker: w, message: message, ctx: ctx, cancel: cancel, inputs: inputs}
}

// execute runs the call and fills in response. It returns the file to send with response, if there is one.
func (c *call) execute(response *protocol.Message) (*os.File, error) {
	if c.message.Kind == protocol.StatsRequest {
		response.Stats = new(c.worker.engine.Stats())
		return nil, nil
	}

	produceOutput := c.render
	if c.message.Kind == protocol.Describe {
		produceOutput = c.describe
	}
	result, err := produceOutput()
	if err != nil {
		return nil, err
	}
	size, err := c.output.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	response.Outcome = &protocol.Outcome{Result: result, Size: size}
	return c.output, nil
}

func (c *call) describe() (task.Result, error) {
	description, err := c.worker.engine.Describe(c.ctx, c.getTaskInputs()[request.SceneFieldPath], c.message.Entry)
	if err != nil {
		return task.Result{}, err
	}
	c.output, err = memfile.Create()
	if err != nil {
		return task.Result{}, err
	}
	_, err = c.output.Write(description)
	return task.Result{ContentType: "application/json"}, err
}

func (c *call) render() (task.Result, error) {
	renderTask := task.Task{Inputs: c.getTaskInputs(), CreateOutput: c.createOutput, Progress: c.sendProgress}
	if c.message.AcceptsPartialOutput {
		renderTask.PartialOutput = c.sendPartialOutput
	}
	if err := json.Unmarshal(c.message.Request, &renderTask.Request); err != nil {
		return task.Result{}, err
	}

	return c.worker.engine.Render(c.ctx, renderTask)
}

// createOutput replaces c.output with an empty file, which is on disk if isLarge is set and otherwise in memory.
func (c *call) createOutput(isLarge bool) (io.Writer, error) {
	if c.output != nil {
		c.output.Close()
	}
	create := memfile.Create
	if isLarge {
		create = sink.CreateTempFile
	}
	var err error
	c.output, err = create()
	return c.output, err
}

func (c *call) getTaskInputs() map[string]task.Input {
	inputs := make(map[string]task.Input, len(c.inputs))
	for fieldPath, input := range c.inputs {
		inputs[fieldPath] = task.Input{Key: c.message.InputKeys[fieldPath], Open: input.open}
	}
	return inputs
}

func (c *call) sendProgress(done, total int) {
	if total <= 1 {
		return // For a single frame, the Finished message follows immediately.
	}
	c.worker.send(&protocol.Message{Kind: protocol.Progress, ID: c.message.ID, Done: done, Total: total}, nil)
}

func (c *call) sendPartialOutput(result task.Result, size int64) {
	outcome := &protocol.Outcome{Result: result, Size: size}
	c.worker.send(&protocol.Message{Kind: protocol.PartialOutput, ID: c.message.ID, Outcome: outcome}, c.output)
}

func (c *call) close() {
	c.cancel()
	for _, input := range c.inputs {
		input.close()
	}
	if c.output != nil {
		c.output.Close()
	}
}
