package gpu

import (
	"cmp"
	"slices"
)

// Interleave calls run with each index in [0, count). The result is that of running the calls in order, but with
// Caps.CanInterleave their dispatches are recorded and then issued in steps, with one barrier for each step.
//
// A dispatch goes into the first step after the previous dispatch of its call, and after every recorded dispatch with
// which it shares a resource that either may write. Independent calls therefore advance together, and calls that
// depend on each other need no other code. Waiting for the device, or a suspension, issues what has been recorded.
func (c *Context) Interleave(count int, run func(index int)) {
	if count < 2 || !c.Caps.CanInterleave() {
		for index := range count {
			run(index)
		}
		return
	}

	c.batch = &batch{times: &batchTimes{}}
	defer func() {
		defer func() { c.batch = nil }()
		c.issueBatch() // also after an abort, because caches assume that their dispatches have run
	}()
	for index := range count {
		c.batch.sequence = &sequence{times: c.batch.times}
		c.batch.nextStep = 0
		run(index)
	}
}

// batch holds the dispatches that Interleave has recorded and not yet issued.
type batch struct {
	steps [][]*command
	uses  []*resourceUse // those that are not zero
	times *batchTimes

	sequence *sequence // that of the running call
	nextStep int       // the first step for its next command
}

// command is a dispatch whose inputs have been resolved.
type command struct {
	shader  *Shader
	program *program
	part    dispatchPart
	values  []any // for each of program.inputs

	sequence       *sequence
	needsTimestamp bool // after its step
}

// resourceUse describes the recorded commands that access a resource.
type resourceUse struct {
	firstReadStep  int // the step after the last write
	firstWriteStep int // the step after the last access
	lastSequence   *sequence
}

// add appends cmd to the first step in which it can run.
func (b *batch) add(cmd *command) {
	step := b.nextStep
	cmd.forEachResource(func(use *resourceUse, isWritten bool) {
		if isWritten {
			step = max(step, use.firstWriteStep)
		} else {
			step = max(step, use.firstReadStep)
		}
	})
	cmd.forEachResource(func(use *resourceUse, isWritten bool) {
		if use.lastSequence == nil {
			b.uses = append(b.uses, use)
		}
		use.firstWriteStep = max(use.firstWriteStep, step+1)
		if isWritten {
			use.firstReadStep = step + 1
		}
		use.lastSequence = b.sequence
	})

	if step == len(b.steps) {
		b.steps = append(b.steps, nil)
	}
	b.steps[step] = append(b.steps[step], cmd)
	b.nextStep = step + 1
	b.sequence.add(cmd)
}

// forEachResource visits the buffers and textures of cmd. It assumes that a shader writes every image and storage
// block, so data that calls share must be read through samplers for them to interleave.
func (cmd *command) forEachResource(visit func(use *resourceUse, isWritten bool)) {
	for index, value := range cmd.values {
		switch value := value.(type) {
		case *Buffer:
			visit(&value.use, true)
		case bufferRange:
			visit(&value.buffer.use, !value.isReadOnly)
		case *Texture:
			visit(value.use, cmd.program.inputs[index].kind != samplerInput)
		}
	}
}

// isUsedByOtherCall reports whether reusing buffer would make the running call wait for an earlier one. b may be nil.
func (b *batch) isUsedByOtherCall(buffer *Buffer) bool {
	return b != nil && buffer.use.lastSequence != nil && buffer.use.lastSequence != b.sequence
}

// issueBatch issues the recorded dispatches, if there are any. It must precede any other GL command that depends on
// them, or that deletes one of their inputs.
func (c *Context) issueBatch() {
	b := c.batch
	if b == nil || len(b.steps) == 0 {
		return
	}
	steps := b.steps
	b.steps, b.nextStep = nil, 0
	for _, use := range b.uses {
		*use = resourceUse{}
	}
	b.uses = nil

	var firstErr error
	b.times.beginInterval(c)
	for index, step := range steps {
		// Consecutive dispatches of one program need to set only the inputs that differ.
		slices.SortStableFunc(step, func(a, b *command) int { return cmp.Compare(a.program.id, b.program.id) })
		for _, cmd := range step {
			firstErr = cmp.Or(firstErr, c.issueCommand(cmd))
		}
		c.issueBarrier()
		b.times.recordStep(c, step, index == len(steps)-1)
	}
	if firstErr != nil {
		Abort(firstErr)
	}
}

// suspendBatch issues the running job's recorded dispatches, and keeps other jobs from recording until resume.
func (c *Context) suspendBatch() (resume func()) {
	c.issueBatch()
	b := c.batch
	c.batch = nil
	return func() { c.batch = b }
}
