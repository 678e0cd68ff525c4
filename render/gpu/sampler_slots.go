package gpu

import (
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// fillSamplerSlots gives every sampler slot of the driver the state that all 2D textures have.
//
// For a buffer texture, Mesa 22.3 leaves in a slot the sampler state of the last 2D texture that used it, and llvmpipe
// generates machine code again for each state that it finds. A program's variants would thus depend on the dispatches
// that preceded it, and differ between contexts.
func (c *Context) fillSamplerSlots() {
	var text strings.Builder
	slotCount := min(queryLimit(gl.MAX_COMPUTE_TEXTURE_IMAGE_UNITS), maxUnits)
	fmt.Fprintf(&text, "#version 450\nlayout(local_size_x = 1) in;\nuniform sampler2D slots[%d];\n", slotCount)
	text.WriteString("buffer Result { int sum; };\nvoid main() {\n")
	for slot := range slotCount {
		fmt.Fprintf(&text, "sum += textureSize(slots[%d], 0).x;\n", slot)
	}
	text.WriteString("}\n")

	p := compileProgram("sampler slots", Source{}, text.String())
	defer gl.DeleteProgram(p.id)
	texture := c.NewTexture(RGBA8, image.Pt(1, 1), false)
	defer texture.Delete()
	gl.BindTextureUnit(0, texture.id) // every element of slots refers to unit 0
	dispatchNothing(p)
}

// dispatchNothing makes the driver prepare a dispatch of p with the current bindings, and leaves no program current.
// The dispatch is indirect, because Mesa discards a direct one of zero work groups before it reaches llvmpipe.
func dispatchNothing(p *program) {
	var groupCounts [3]uint32
	var command uint32
	gl.CreateBuffers(1, &command)
	defer gl.DeleteBuffers(1, &command)
	gl.NamedBufferStorage(command, len(Bytes(groupCounts[:])), gl.Ptr(&groupCounts[0]), 0)
	gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, command)

	gl.UseProgram(p.id)
	gl.DispatchComputeIndirect(0)
	gl.UseProgram(0)
}
