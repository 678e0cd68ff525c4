package gpu

import (
	"errors"
	"image"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.5-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// SetProgramCapacity replaces maxCachedPrograms.
func (c *Context) SetProgramCapacity(capacity int) { c.programCache.capacity = capacity }

// CountDriverObjects returns the number of program and shader objects that exist in the driver, among the first
// thousand names.
func (c *Context) CountDriverObjects() (programCount, shaderCount int) {
	gl.UseProgram(0) // the deletion of the current program is deferred
	c.bound.program = nil
	for name := range uint32(1000) {
		if gl.IsProgram(name) {
			programCount++
		}
		if gl.IsShader(name) {
			shaderCount++
		}
	}
	return programCount, shaderCount
}

// GetProgramName returns the GL name of the program of shader, or 0 if it is not cached.
func (c *Context) GetProgramName(shader *Shader) uint32 {
	source, err := shader.loadSource()
	if err != nil || c.programCache.programs[source.hash] == nil {
		return 0
	}
	return c.programCache.programs[source.hash].id
}

// DrawWithPipeline rasterizes triangles with OpenGL's graphics pipeline. vertices are in clip space, with depth from
// 1 (near) to 0. For each pixel it returns 1 + the index of the nearest triangle, or 0.
func (c *Context) DrawWithPipeline(vertices []mgl32.Vec4, size image.Point) []uint32 {
	p, log := linkProgram(map[uint32]string{
		gl.VERTEX_SHADER: `#version 450
			uniform samplerBuffer vertices;
			void main() { gl_Position = texelFetch(vertices, gl_VertexID); }`,
		gl.FRAGMENT_SHADER: `#version 450
			out uint id;
			void main() { id = uint(gl_PrimitiveID) + 1u; }`,
	})
	if p == nil {
		Abort(newCompileError("reference pipeline", log, nil))
	}
	arena := c.NewArena()
	defer arena.Release()
	parameters := struct{ Vertices *Texture }{Vertices: arena.BufferOf(Bytes(vertices)).View(RGBA32F)}
	values, err := p.resolveInputs(dispatchPart{}, []Bindings{Bind(parameters)})
	if err := errors.Join(err, c.bindInputs(p, values)); err != nil {
		Abort(err)
	}

	width, height := int32(size.X), int32(size.Y)
	bindClearedFramebuffer(width, height)
	var vertexArray uint32
	gl.CreateVertexArrays(1, &vertexArray)
	gl.BindVertexArray(vertexArray)

	gl.Viewport(0, 0, width, height)
	gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.GREATER)
	gl.Enable(gl.CULL_FACE)
	gl.FrontFace(gl.CW) // y points down
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(vertices)))

	ids := make([]uint32, size.X*size.Y)
	gl.ReadPixels(0, 0, width, height, gl.RED_INTEGER, gl.UNSIGNED_INT, unsafe.Pointer(&ids[0]))
	return ids
}

// bindClearedFramebuffer binds a new framebuffer whose R32UI color and depth are 0.
func bindClearedFramebuffer(width, height int32) {
	var framebuffer, color, depth uint32
	gl.CreateFramebuffers(1, &framebuffer)
	gl.CreateRenderbuffers(1, &color)
	gl.CreateRenderbuffers(1, &depth)
	gl.NamedRenderbufferStorage(color, gl.R32UI, width, height)
	gl.NamedRenderbufferStorage(depth, gl.DEPTH_COMPONENT32F, width, height)
	gl.NamedFramebufferRenderbuffer(framebuffer, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color)
	gl.NamedFramebufferRenderbuffer(framebuffer, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)

	var clearColor [4]uint32
	var clearDepth float32
	gl.ClearBufferuiv(gl.COLOR, 0, &clearColor[0])
	gl.ClearBufferfv(gl.DEPTH, 0, &clearDepth)
}

// StallCompilers occupies the compiler threads of one priority until resume is called.
func (q *Queue) StallCompilers(isIdle bool) (resume func()) {
	pool := q.context.helpers.compilers
	if isIdle {
		pool = q.context.helpers.idleCompilers
	}
	resumed := make(chan struct{})
	for range GetCompilerCount() {
		pool.work <- func(*Context) { <-resumed }
	}
	return sync.OnceFunc(func() { close(resumed) })
}

// CompilesToDiskCache reports whether compiler threads generate machine code, instead of sharing programs.
func (c *Context) CompilesToDiskCache() bool { return c.compilesToDiskCache() }

// PrepareProgram does what precedes a dispatch of shader.
func (c *Context) PrepareProgram(shader *Shader, sets ...Bindings) { c.prepareProgram(shader, sets) }

// WaitForDiskCacheWrites waits until Mesa has written the entries of its cache.
func WaitForDiskCacheWrites() { waitForDiskCacheWrites() }
