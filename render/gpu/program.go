package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// maxLogBytes bounds the compiler or linker log in a CompileError.
const maxLogBytes = 4096

// program is a linked GL program.
type program struct {
	id            uint32
	groupSize     image.Point
	inputs        []input
	declaredNames map[string]bool // only in debug mode
	variants      map[string]bool // the keys of the machine code that exists; only with Context.compilesToDiskCache
	lastUse       uint64          // a value of programCache.useCount
}

// compileProgram builds the compute program of text, which was assembled from source.
func compileProgram(name string, source Source, text string) *program {
	p, log := linkProgram(map[uint32]string{gl.COMPUTE_SHADER: text})
	if p == nil {
		abortOnGLError("compiling " + name) // a lost context is not the shader's fault
		Abort(newCompileError(name, log, source.Files))
	}

	var groupSize [3]int32
	gl.GetProgramiv(p.id, gl.COMPUTE_WORK_GROUP_SIZE, &groupSize[0])
	p.groupSize = image.Pt(int(groupSize[0]), int(groupSize[1]))
	return p
}

// linkProgram compiles and links the text of each shader stage. On failure it deletes the objects that it created,
// and returns nil and the driver's log.
func linkProgram(stages map[uint32]string) (p *program, log string) {
	id := gl.CreateProgram()
	for stage, text := range stages {
		shader := gl.CreateShader(stage)
		gl.AttachShader(id, shader)
		gl.DeleteShader(shader) // takes effect when the program is deleted
		if !compileShader(shader, text) {
			log = readInfoLog(gl.GetShaderInfoLog, shader)
			gl.DeleteProgram(id)
			return nil, log
		}
	}

	gl.LinkProgram(id)
	var status int32
	gl.GetProgramiv(id, gl.LINK_STATUS, &status)
	if status == gl.FALSE {
		log = readInfoLog(gl.GetProgramInfoLog, id)
		gl.DeleteProgram(id)
		return nil, log
	}

	p = &program{id: id, variants: map[string]bool{}}
	p.reflectInputs()
	return p, ""
}

// compileShader reports whether text compiled.
func compileShader(shader uint32, text string) bool {
	cText, free := gl.Strs(text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, cText, nil)
	gl.CompileShader(shader)

	var status int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &status)
	return status != gl.FALSE
}

func readInfoLog(getInfoLog func(object uint32, size int32, length *int32, log *uint8), object uint32) string {
	var log [maxLogBytes]byte
	var length int32
	getInfoLog(object, maxLogBytes, &length, &log[0])
	return string(log[:length])
}
