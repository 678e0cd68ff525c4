package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.5-core/gl"
)

type inputKind int

const (
	plainInput inputKind = iota
	samplerInput
	imageInput
	blockInput
	inputKindCount
)

// maxUnits bounds the texture units, image units or storage block bindings of one program.
const maxUnits = 32

// input is an active uniform or storage block of a program.
type input struct {
	name        string
	kind        inputKind
	glType      uint32
	location    int32  // of a uniform
	unit        uint32 // of a sampler, image or storage block
	arrayLength int32
	lastValue   any // the value that a plain uniform currently has
}

// bufferRange binds a buffer as a storage block from offset on.
type bufferRange struct {
	buffer     *Buffer
	offset     int
	isReadOnly bool
}

// boundState mirrors the context's GL bindings, to skip redundant calls and the driver's validation of them.
type boundState struct {
	program *program
	units   [inputKindCount][maxUnits]any
}

func classifyUniform(glType uint32) inputKind {
	switch {
	case glType >= gl.IMAGE_1D && glType <= gl.UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY:
		return imageInput
	case glType >= gl.SAMPLER_1D && glType <= gl.SAMPLER_2D_RECT_SHADOW,
		glType >= gl.SAMPLER_1D_ARRAY && glType <= gl.SAMPLER_CUBE_SHADOW,
		glType >= gl.INT_SAMPLER_1D && glType <= gl.UNSIGNED_INT_SAMPLER_BUFFER:
		return samplerInput
	default:
		return plainInput
	}
}

// reflectInputs lists the program's active inputs and assigns a unit to each sampler, image and storage block.
func (p *program) reflectInputs() {
	var unitCounts [inputKindCount]uint32
	for index, name := range p.listResources(gl.UNIFORM) {
		in := p.reflectUniform(uint32(index), name)
		if in.kind != plainInput {
			in.unit = unitCounts[in.kind]
			unitCounts[in.kind]++
			gl.ProgramUniform1i(p.id, in.location, int32(in.unit))
		}
		p.inputs = append(p.inputs, in)
	}
	for index, name := range p.listResources(gl.SHADER_STORAGE_BLOCK) {
		gl.ShaderStorageBlockBinding(p.id, uint32(index), uint32(index))
		p.inputs = append(p.inputs, input{name: name, kind: blockInput, unit: uint32(index)})
	}
}

// listResources returns the names of the active resources of a program interface, by resource index.
func (p *program) listResources(programInterface uint32) []string {
	var count int32
	gl.GetProgramInterfaceiv(p.id, programInterface, gl.ACTIVE_RESOURCES, &count)

	names := make([]string, count)
	var name [128]byte
	var length int32
	for i := range names {
		gl.GetProgramResourceName(p.id, programInterface, uint32(i), int32(len(name)), &length, &name[0])
		names[i] = strings.TrimSuffix(string(name[:length]), "[0]")
	}
	return names
}

func (p *program) reflectUniform(index uint32, name string) input {
	properties := [...]uint32{gl.TYPE, gl.LOCATION, gl.ARRAY_SIZE}
	const count = int32(len(properties))
	var values [count]int32
	gl.GetProgramResourceiv(p.id, gl.UNIFORM, index, count, &properties[0], count, nil, &values[0])
	return input{
		name:        strings.TrimSuffix(name, hoistedSuffix),
		kind:        classifyUniform(uint32(values[0])),
		glType:      uint32(values[0]),
		location:    values[1],
		arrayLength: values[2],
	}
}

// resolveInputs returns the value of each of p.inputs. They share no mutable data with sets.
func (p *program) resolveInputs(part dispatchPart, sets []Bindings) ([]any, error) {
	values := make([]any, len(p.inputs))
	for i := range p.inputs {
		in := &p.inputs[i]
		value := part.findValue(in.name, p.groupSize)
		if value == nil {
			value = findValue(sets, in.name)
		}
		if value == nil {
			sized, _ := findValue(sets, strings.TrimSuffix(in.name, "Size")).(*Image)
			if sized == nil {
				return nil, fmt.Errorf("input %s is not bound", in.name)
			}
			value = sized.Size
		}
		switch typed := value.(type) {
		case *Image:
			if typed != nil {
				value = typed.Buffer.View(typed.Format)
			}
		case []float32:
			value = slices.Clone(typed)
		}
		if value == (*Buffer)(nil) || value == (*Texture)(nil) {
			return nil, fmt.Errorf("input %s is nil", in.name)
		}
		values[i] = value
	}
	return values, nil
}

// bindInputs makes p the current program and sets all of its inputs to the result of resolveInputs.
func (c *Context) bindInputs(p *program, values []any) error {
	if c.bound.program != p {
		gl.UseProgram(p.id)
		c.bound.program = p
	}
	for i, value := range values {
		if in := &p.inputs[i]; !c.bindInput(in, value) {
			return fmt.Errorf("input %s cannot be set from %T", in.name, value)
		}
	}
	return nil
}

// bindInput sets one input. It reports whether value has a suitable type.
func (c *Context) bindInput(in *input, value any) bool {
	if in.kind == plainInput {
		return in.setUniform(value)
	}
	current := &c.bound.units[in.kind][in.unit]
	if *current == value {
		return true
	}

	block, _ := value.(bufferRange)
	if buffer, ok := value.(*Buffer); ok {
		block.buffer = buffer
	}
	texture, _ := value.(*Texture)
	switch {
	case in.kind == blockInput && block.buffer != nil:
		size := min(block.buffer.Size-block.offset, MaxBlockBytes)
		gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, in.unit, block.buffer.id, block.offset, size)
	case in.kind == samplerInput && texture != nil:
		gl.BindTextureUnit(in.unit, texture.id)
	case in.kind == imageInput && texture != nil:
		gl.BindImageTexture(in.unit, texture.id, 0, true, 0, gl.READ_WRITE, texture.Format.internalFormat)
	default:
		return false
	}
	*current = value
	return true
}
