package lighting

import (
	"image"

	"glimpse/render/gpu"
	"glimpse/shaders"
)

// cellBlockSize is CELL_BLOCK_SIZE in light/occlusion/grid.glsl.
var cellBlockSize = image.Pt(4, 2)

var listBlocksShader = shaders.Load("light/occlusion/list_blocks.comp")

type listBlocksParameters struct {
	CellDepths *gpu.Image
	Blocks     *gpu.Buffer `glsl:"Blocks"`
}

// coveredCells are the inputs of light/occlusion/covered_cells.glsl.
type coveredCells struct {
	CellBlocks     *gpu.Texture // nil on a GPU, which processes all blocks
	CellBlockCount int
	Grid           gpu.Bindings
}

// findCoveredCells returns the cells of grid that have a surface in depths. Their list belongs to arena.
func findCoveredCells(arena *gpu.Arena, depths *gpu.Image, grid gpu.Bindings) coveredCells {
	padded := depths.Size.Add(cellBlockSize).Sub(image.Pt(1, 1))
	blockCounts := image.Pt(padded.X/cellBlockSize.X, padded.Y/cellBlockSize.Y)
	cells := coveredCells{CellBlockCount: blockCounts.X * blockCounts.Y, Grid: grid}
	if !arena.Context.Caps.CPUShaders {
		return cells
	}

	// On a CPU an invocation that returns early is not cheaper, so empty blocks are not dispatched at all.
	count := []uint32{0}
	blocks := arena.Buffer((1 + cells.CellBlockCount) * wordBytes)
	blocks.Write(0, gpu.Bytes(count))
	parameters := gpu.BindStrict(listBlocksParameters{CellDepths: depths, Blocks: blocks})
	arena.Context.Dispatch2D(listBlocksShader, blockCounts, parameters, grid)
	blocks.Read(gpu.Bytes(count))
	cells.CellBlocks, cells.CellBlockCount = blocks.View(gpu.R32UI), int(count[0])
	return cells
}

// dispatch runs a shader that includes light/occlusion/covered_cells.glsl.
func (c coveredCells) dispatch(context *gpu.Context, shader *gpu.Shader, bindings ...gpu.Bindings) {
	context.Dispatch1D(shader, c.CellBlockCount*cellBlockSize.X*cellBlockSize.Y, append(bindings, gpu.Bind(c))...)
}
