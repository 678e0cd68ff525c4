package raster

import (
	"image"
	"math"
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

// invalidID is INVALID_ID in GLSL: an empty sample, or a culled cluster.
const invalidID = math.MaxUint32

// The size of a block of raster/covered.glsl, in pixels.
const (
	blockWidth     = 8
	blockHeight    = 4
	pixelsPerBlock = blockWidth * blockHeight
)

var listBlocksShader = shaders.Load("raster/blocks.comp")

type listBlocksParameters struct {
	Blocks *gpu.Buffer `glsl:"Blocks"`
}

type coveredParameters struct {
	Blocks         *gpu.Texture
	BlockCount     int
	BlocksPerGroup int
}

// Visibility is a visibility buffer: the ID and reversed depth of the nearest triangle at each sample of a job.
// Shaders read it with raster/visibility.glsl.
type Visibility struct {
	Job
	// IDs aliases Depths in the result of RasterizeDepth.
	Depths, IDs *gpu.Buffer
	// OpticalDepths is nil without Job.MergesLayers.
	OpticalDepths *gpu.Buffer

	arena       *gpu.Arena
	elementRect image.Rectangle
	blocks      *gpu.Buffer // the blocks that are not empty; nil until IsEmpty is called
	blockCount  int
}

func newVisibility(arena *gpu.Arena, job Job) *Visibility {
	v := &Visibility{Job: job, arena: arena, elementRect: getElementRect(job.Rect, job.Samples)}
	v.Depths = arena.Buffer(v.Bytes())
	v.IDs = v.Depths
	if !job.depthOnly {
		v.IDs = arena.Buffer(v.Bytes())
	}
	if job.MergesLayers {
		v.OpticalDepths = arena.Buffer(v.Bytes())
		v.OpticalDepths.Fill(v.Bytes(), 0)
	}
	return v
}

func (v *Visibility) elementCount() int { return v.elementRect.Dx() * v.elementRect.Dy() }

// Bytes returns the size of the data in each of Depths and IDs.
func (v *Visibility) Bytes() int { return v.elementCount() * uvec4Bytes }

// Bindings returns the shader inputs prefix+"IDs", prefix+"Depths", prefix+"Layout", prefix+"Rect" and, with
// Job.MergesLayers, prefix+"OpticalDepths".
func (v *Visibility) Bindings(prefix string) gpu.Bindings {
	elements := v.elementRect
	bindings := gpu.Bindings{
		prefix + "IDs":    v.IDs.View(gpu.RGBA32UI),
		prefix + "Depths": v.Depths.View(gpu.RGBA32UI),
		prefix + "Layout": [4]int{elements.Min.X, elements.Min.Y, elements.Dx(), v.Samples.elementShift()},
		prefix + "Rect":   v.Rect,
	}
	if v.MergesLayers {
		bindings[prefix+"OpticalDepths"] = v.OpticalDepths.View(gpu.RGBA32UI)
	}
	return bindings
}

// Dispatch runs a shader that includes raster/covered.glsl on the pixels that have a covered sample. In addition to
// bindings, it binds v with the prefix "visibility", the sample positions, the view and the scene.
func (v *Visibility) Dispatch(shader *gpu.Shader, bindings ...gpu.Bindings) {
	v.dispatch(shader, 1, bindings)
}

func (v *Visibility) dispatch(shader *gpu.Shader, blocksPerGroup int, bindings []gpu.Bindings) {
	bindings = append(slices.Clip(bindings),
		v.Bindings("visibility"), v.Samples.Bindings(), v.View.Bindings, v.Draws.Scene.Bindings)
	if !v.arena.Context.Caps.CPUShaders {
		grid := v.blockGridSize()
		v.arena.Context.Dispatch2D(shader, image.Pt(grid.X*pixelsPerBlock, grid.Y), bindings...)
		return
	}

	// On a CPU an invocation that returns early is not cheaper, so empty blocks are not dispatched at all.
	if v.IsEmpty() {
		return
	}
	bindings = append(bindings, gpu.BindStrict(coveredParameters{
		Blocks:         v.blocks.View(gpu.R32UI),
		BlockCount:     v.blockCount,
		BlocksPerGroup: blocksPerGroup,
	}))
	groupCount := (v.blockCount + blocksPerGroup - 1) / blocksPerGroup
	v.arena.Context.Dispatch1D(shader, groupCount*pixelsPerBlock, bindings...)
}

// DispatchTextured is Dispatch for a shader that samples the textures in slots. It first builds their mipmaps.
func (v *Visibility) DispatchTextured(shader *gpu.Shader, slots gpuscene.SlotMask, bindings ...gpu.Bindings) {
	if v.arena.Context.Caps.CPUShaders && v.IsEmpty() {
		return
	}
	v.Draws.EnsureTextureMipmaps(slots)
	v.Dispatch(shader, bindings...)
}

// DispatchRuns is DispatchTextured, with all slots, for a shader whose invocations loop over a run of pixels. On a CPU
// that amortizes the cost of starting an invocation, and lets the shader keep its SIMD lanes busy. On a GPU a run has
// one pixel. pixelCost is the argument of gpu.WithCost for one pixel.
func (v *Visibility) DispatchRuns(shader *gpu.Shader, pixelCost int, bindings ...gpu.Bindings) {
	const (
		maxRunCost    = 16 // also keeps an invocation below llvmpipe's limit on loop iterations
		minGroupCount = 128
	)
	runLength := 1
	if v.arena.Context.Caps.CPUShaders {
		if v.IsEmpty() {
			return
		}
		runLength = max(min(maxRunCost/pixelCost, v.blockCount/minGroupCount), 1)
	}
	v.Draws.EnsureTextureMipmaps(gpuscene.AllSlots)
	v.dispatch(shader, runLength, append(slices.Clip(bindings), gpu.WithCost(runLength*pixelCost)))
}

func (v *Visibility) blockGridSize() image.Point {
	return image.Pt((v.Rect.Dx()+blockWidth-1)/blockWidth, (v.Rect.Dy()+blockHeight-1)/blockHeight)
}

// IsEmpty reports whether no sample is covered. The first call waits for the device.
func (v *Visibility) IsEmpty() bool {
	if v.blocks == nil {
		v.listCoveredBlocks()
	}
	return v.blockCount == 0
}

func (v *Visibility) listCoveredBlocks() {
	grid := v.blockGridSize()
	count := []uint32{0}
	v.blocks = v.arena.Buffer((1 + grid.X*grid.Y) * wordBytes)
	v.blocks.Write(0, gpu.Bytes(count))

	parameters := gpu.BindStrict(listBlocksParameters{Blocks: v.blocks})
	v.arena.Context.Dispatch2D(listBlocksShader, grid, parameters, v.Bindings("visibility"))
	v.blocks.Read(gpu.Bytes(count))
	v.blockCount = int(count[0])
}

// Release returns the buffers to the pool before the arena is released. A nil visibility is ignored.
func (v *Visibility) Release() {
	if v != nil {
		v.arena.ReleaseBuffers(v.Depths, v.IDs, v.OpticalDepths, v.blocks)
	}
}
