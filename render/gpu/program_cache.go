package gpu

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// maxCachedPrograms bounds the programs of a context. One frame uses a few dozen.
const maxCachedPrograms = 512

// programCache is an LRU cache of programs, keyed by the hash of their source.
type programCache struct {
	programs map[[sha256.Size]byte]*program
	capacity int
	useCount uint64
}

func newProgramCache() programCache {
	return programCache{programs: map[[sha256.Size]byte]*program{}, capacity: maxCachedPrograms}
}

// getProgram returns the program of shader. On a cache miss it compiles it without suspending the job, and aborts with
// a *CompileError if the driver rejects the shader.
func (c *Context) getProgram(shader *Shader) *program {
	source := shader.mustLoadSource()
	cache := &c.programCache
	p := cache.programs[source.hash]
	if p == nil {
		p = compileProgram(shader.Name, source.Source, source.assemble(c.Caps))
		c.addProgram(source, p)
	}
	cache.useCount++
	p.lastUse = cache.useCount
	return p
}

func (c *Context) addProgram(source *hashedSource, p *program) {
	if c.debug {
		p.declaredNames = source.findDeclaredNames()
	}
	cache := &c.programCache
	if len(cache.programs) >= cache.capacity {
		c.evictProgram()
	}
	cache.programs[source.hash] = p
	c.addUsage(1, 0)
	c.commandCounts.Compilations++
}

// evictProgram deletes the least recently used program. The linear scan is negligible beside the compilation that
// precedes it.
func (c *Context) evictProgram() {
	programs := c.programCache.programs
	oldest := slices.MinFunc(slices.Collect(maps.Keys(programs)), func(a, b [sha256.Size]byte) int {
		return cmp.Compare(programs[a].lastUse, programs[b].lastUse)
	})
	c.deleteProgram(oldest)
}

func (c *Context) deleteProgram(hash [sha256.Size]byte) {
	c.issueBatch()
	gl.DeleteProgram(c.programCache.programs[hash].id)
	delete(c.programCache.programs, hash)
	c.addUsage(-1, 0)
}
