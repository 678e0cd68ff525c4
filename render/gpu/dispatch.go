package gpu

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// maxGroupsPerAxis is the minimum GL_MAX_COMPUTE_WORK_GROUP_COUNT that OpenGL guarantees.
const maxGroupsPerAxis = 65535

// dispatchBarriers makes a dispatch's writes visible to all later commands.
const dispatchBarriers = gl.TEXTURE_FETCH_BARRIER_BIT | gl.SHADER_IMAGE_ACCESS_BARRIER_BIT |
	gl.SHADER_STORAGE_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT | gl.TEXTURE_UPDATE_BARRIER_BIT

// Dispatch2D runs one invocation for each point of grid, rounded up to whole work groups. Its writes are visible to
// all later commands. It may Yield before and between work groups.
func (c *Context) Dispatch2D(shader *Shader, grid image.Point, bindings ...Bindings) {
	p := c.prepareProgram(shader, bindings)
	groups := image.Pt(ceilDiv(grid.X, p.groupSize.X), ceilDiv(grid.Y, p.groupSize.Y))
	c.dispatch(shader, p, groups, bindings)
}

// Dispatch1D is like Dispatch2D, but runs at least count invocations, which read their index from GLOBAL_INDEX in
// common.glsl.
func (c *Context) Dispatch1D(shader *Shader, count int, bindings ...Bindings) {
	p := c.prepareProgram(shader, bindings)
	c.dispatch(shader, p, p.arrangeGroups(count), bindings)
}

// arrangeGroups returns a grid of work groups that has at least invocationCount invocations.
func (p *program) arrangeGroups(invocationCount int) image.Point {
	groupCount := ceilDiv(invocationCount, p.groupSize.X*p.groupSize.Y)
	rowCount := max(ceilDiv(groupCount, maxGroupsPerAxis), 1)
	return image.Pt(ceilDiv(groupCount, rowCount), rowCount)
}

// CommandCounts holds the numbers of GL commands of some kinds.
type CommandCounts struct {
	Dispatches   int // including those that Interleave has only recorded
	Barriers     int // between dispatches
	Fences       int
	Compilations int
}

// GetCommandCounts returns the numbers of commands so far.
func (c *Context) GetCommandCounts() CommandCounts { return c.commandCounts }

func (c *Context) dispatch(shader *Shader, p *program, groups image.Point, sets []Bindings) {
	if groups.X <= 0 || groups.Y <= 0 {
		return
	}
	invocationCost, _ := findValue(sets, costKey).(int)
	c.splitDispatch(groups, max(invocationCost, 1)*p.groupSize.X*p.groupSize.Y, func(rect image.Rectangle) {
		c.issueDispatch(shader, dispatchPart{rect: rect, groupCounts: groups}, sets)
	})
}

// issueDispatch runs or records the work groups of part. It does not yield.
func (c *Context) issueDispatch(shader *Shader, part dispatchPart, sets []Bindings) {
	p := c.getProgram(shader) // another job may have evicted it since the previous part
	values, err := p.resolveInputs(part, sets)
	if err == nil && c.debug {
		err = validateBindings(p, sets)
	}
	if err != nil {
		Abort(fmt.Errorf("shader %s: %w", shader.Name, err))
	}

	cmd := &command{shader: shader, program: p, part: part, values: values}
	c.commandCounts.Dispatches++
	if c.batch != nil {
		c.batch.add(cmd)
		return
	}
	err = c.issueCommand(cmd)
	c.issueBarrier()
	if err != nil {
		Abort(err)
	}
}

func (c *Context) issueCommand(cmd *command) error {
	if err := c.bindInputs(cmd.program, cmd.values); err != nil {
		return fmt.Errorf("shader %s: %w", cmd.shader.Name, err)
	}
	groups := cmd.part.rect.Size()
	gl.DispatchCompute(uint32(groups.X), uint32(groups.Y), 1) // hoistUniforms depends on the depth being 1
	if c.debug {
		return getGLError("running " + cmd.shader.Name)
	}
	return nil
}

func (c *Context) issueBarrier() {
	gl.MemoryBarrier(dispatchBarriers)
	c.commandCounts.Barriers++
}

// validateBindings performs the debug checks that Bindings and BindStrict describe.
func validateBindings(p *program, sets []Bindings) error {
	for _, in := range p.inputs {
		if hasConflict(sets, in.name) {
			return fmt.Errorf("input %s is bound to two different values", in.name)
		}
	}
	for _, set := range sets {
		names, _ := set[strictNamesKey].([]string)
		for _, name := range names {
			if !p.declaredNames[name] {
				return fmt.Errorf("parameter %s is not declared in the source", name)
			}
		}
	}
	return nil
}

func ceilDiv(n, divisor int) int { return (n + divisor - 1) / divisor }
