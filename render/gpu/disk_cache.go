package gpu

import (
	"bytes"
	"image"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// llvmpipe spends a quarter of a compilation on linking. It generates machine code at the first dispatch, separately
// for each context and each combination of texture formats, which this file calls a variant. Sharing a program thus
// saves little. Instead a compiler thread links its own copy and dispatches zero work groups. That stores both results
// in Mesa's disk cache, from which the GL thread loads them in a few milliseconds. If it misses the cache, it compiles.

// hasDiskCache reports whether Mesa's disk cache is enabled. Mesa offers program binaries only then.
func hasDiskCache() bool { return queryLimit(gl.NUM_PROGRAM_BINARY_FORMATS) > 0 }

func (c *Context) compilesToDiskCache() bool { return c.hasMesaDiskCache && c.Caps.CPUShaders }

// describeTexture returns a texture without a GL object for which llvmpipe generates the same code as for value. ok is
// false unless value is a *Texture or an *Image.
func describeTexture(value any) (description Texture, ok bool) {
	if im, _ := value.(*Image); im != nil {
		return Texture{Format: im.Format}, true
	}
	texture, _ := value.(*Texture)
	if texture == nil {
		return Texture{}, false
	}
	size := image.Pt(reduceSide(texture.Size.X), reduceSide(texture.Size.Y))
	return Texture{Format: texture.Format, Size: size, hasMipmaps: texture.hasMipmaps}, true
}

// reduceSide returns a small length that is 0, 1, another power of two or none of these, if side is.
func reduceSide(side int) int {
	if bits.OnesCount(uint(side)) > 1 {
		return 3
	}
	return min(side, 2)
}

// describeTextures returns bindings with the description of each texture of sets. They refer to no GL object.
func describeTextures(sets []Bindings) Bindings {
	descriptions := Bindings{}
	for _, set := range sets {
		for name := range set {
			if description, ok := describeTexture(findValue(sets, name)); ok {
				descriptions[name] = &description
			}
		}
	}
	return descriptions
}

// getVariantKey returns a string that identifies the machine code of a dispatch of p with sets.
func (p *program) getVariantKey(sets []Bindings) string {
	key := make([]byte, 0, 128)
	for i := range p.inputs {
		if in := &p.inputs[i]; in.kind == samplerInput || in.kind == imageInput {
			t, _ := describeTexture(findValue(sets, in.name))
			shape := byte(t.Size.X<<2 | t.Size.Y)
			if t.hasMipmaps {
				shape |= 1 << 4
			}
			key = append(key, byte(t.Format.internalFormat>>8), byte(t.Format.internalFormat), shape)
		}
	}
	return string(key)
}

// fillDiskCache generates the machine code of p for textures, and deletes p. It runs on a compiler thread.
func (c *Context) fillDiskCache(p *program, textures Bindings) {
	defer gl.DeleteProgram(p.id)
	arena := c.NewArena()
	defer arena.Release()
	for i := range p.inputs {
		description, _ := textures[p.inputs[i].name].(*Texture)
		switch {
		case description == nil:
		case description.Size == image.Point{}:
			c.bindInput(&p.inputs[i], arena.Buffer(1).View(description.Format))
		default:
			texture := c.NewTexture(description.Format, description.Size, description.hasMipmaps)
			defer texture.Delete()
			c.bindInput(&p.inputs[i], texture)
		}
	}

	const maxCacheHitDuration = 10 * time.Millisecond // generating the smallest shader takes twice as long
	start := time.Now()
	dispatchNothing(p)
	if time.Since(start) > maxCacheHitDuration {
		waitForDiskCacheWrites()
	}
}

// loadFromDiskCache makes the program of shader ready for textures, whose variant fillDiskCache has stored.
func (c *Context) loadFromDiskCache(shader *Shader, textures Bindings) {
	// Generating code modifies a program's intermediate representation, which is part of the cache key. Only a newly
	// linked program is sure to have the key of the compiler thread's copy.
	variants := map[string]bool{}
	if hash := shader.mustLoadSource().hash; c.programCache.programs[hash] != nil {
		variants = c.programCache.programs[hash].variants
		c.deleteProgram(hash)
	}
	p := c.getProgram(shader)
	p.variants = variants
	p.variants[p.getVariantKey([]Bindings{textures})] = true
}

// waitForDiskCacheWrites waits until the threads on which Mesa writes its cache are asleep. No API reports that.
func waitForDiskCacheWrites() {
	const timeout = time.Second
	for start := time.Now(); isWritingDiskCache() && time.Since(start) < timeout; {
		time.Sleep(time.Millisecond)
	}
}

func isWritingDiskCache() bool {
	const sleeping = 'S'
	return slices.ContainsFunc(listDiskCacheThreadStates(), func(state byte) bool { return state != sleeping })
}

// listDiskCacheThreadStates returns the state, as in proc_pid_stat(5), of each thread that writes Mesa's cache. There
// is none if Mesa could not create the cache's directory.
func listDiskCacheThreadStates() []byte {
	var states []byte
	paths, _ := filepath.Glob("/proc/self/task/*/stat")
	for _, path := range paths {
		status, _ := os.ReadFile(path) // "ID (name) state ...", or nothing if the thread has exited
		if name, state, ok := bytes.Cut(status, []byte(") ")); ok && bytes.Contains(name, []byte("disk$")) {
			states = append(states, state[0])
		}
	}
	return states
}
