package gpu

import (
	"crypto/sha256"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// compilationKey identifies a compilation in progress, for which any number of jobs wait.
type compilationKey struct {
	hash   [sha256.Size]byte
	isIdle bool
}

// compilation is the work of a compiler thread on one shader. Its results are valid once the operation has succeeded.
type compilation struct {
	*operation

	program  *program // linked in a shared context; nil with compilesToDiskCache
	textures Bindings // with compilesToDiskCache, the result of describeTextures
}

// prepareProgram returns the program of shader, ready for a dispatch with sets. If that takes a compilation, it
// suspends the running job meanwhile.
func (c *Context) prepareProgram(shader *Shader, sets []Bindings) *program {
	source := shader.mustLoadSource()
	for c.canUseHelpers() && !c.isPrepared(source, sets) {
		key := compilationKey{hash: source.hash, isIdle: c.execution.hasIdlePriority()}
		pending := c.compilations[key]
		if pending == nil {
			pending = c.startCompilation(shader, sets, key.isIdle)
			c.compilations[key] = pending
		}

		c.waitForOperation(pending.operation)
		isFirstWaiter := c.compilations[key] == pending
		if isFirstWaiter {
			delete(c.compilations, key)
		}
		if !pending.succeeded {
			break
		}
		if isFirstWaiter {
			c.adoptCompilation(shader, pending)
		}
	}

	p := c.getProgram(shader)
	if c.compilesToDiskCache() && !c.canUseHelpers() {
		p.variants[p.getVariantKey(sets)] = true // the dispatch generates it
	}
	return p
}

func (c *Context) isPrepared(source *hashedSource, sets []Bindings) bool {
	p := c.programCache.programs[source.hash]
	return p != nil && (!c.compilesToDiskCache() || p.variants[p.getVariantKey(sets)])
}

func (c *Context) startCompilation(shader *Shader, sets []Bindings, isIdle bool) *compilation {
	pool := c.helpers.compilers
	if isIdle {
		pool = c.helpers.idleCompilers
	}
	// The text is assembled here, because a starved thread that is running Go code delays the garbage collector.
	source := shader.mustLoadSource().Source
	text := source.assemble(c.Caps)

	pending := &compilation{}
	work := func(*Context) { pending.program = compileProgram(shader.Name, source, text) }
	if c.compilesToDiskCache() {
		pending.textures = describeTextures(sets)
		work = func(helper *Context) {
			helper.fillDiskCache(compileProgram(shader.Name, source, text), pending.textures)
		}
	}
	pending.operation = c.helpers.start(pool, work)
	return pending
}

// adoptCompilation puts the result of a compilation that succeeded into the program cache.
func (c *Context) adoptCompilation(shader *Shader, finished *compilation) {
	source := shader.mustLoadSource()
	previous := c.programCache.programs[source.hash]
	switch {
	case finished.program == nil:
		c.loadFromDiskCache(shader, finished.textures)
	case previous == nil:
		c.addProgram(source, finished.program)
	default:
		gl.DeleteProgram(finished.program.id) // a job of the other priority also compiled it
	}
}
