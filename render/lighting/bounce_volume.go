package lighting

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/shaders"
)

const (
	// directionCount is the number of directions of the occlusion maps.
	directionCount = 2 * occlusionAxisCount
	// bounceBinCount is BOUNCE_BIN_COUNT in light/occlusion/bounce_volume.glsl.
	bounceBinCount = 6
	// typicalBounceCellCount is the size of the bounce volume of a box that is neither flat nor long.
	typicalBounceCellCount = 4096
	surfelCount            = directionCount * (occlusionMapSize / surfelSpacing) * (occlusionMapSize / surfelSpacing)
)

var (
	directionShader = shaders.Load("light/occlusion/directions.comp")
	injectShader    = shaders.Load("light/occlusion/inject.comp")

	getPropagateShader = shaders.Variants("light/occlusion/propagate.comp", func(readsSums bool) map[string]bool {
		return map[string]bool{"FROM_SUMS": readsSums}
	})
)

// directionParameters are the inputs of light/occlusion/directions.glsl.
type directionParameters struct{ DirectionRadiances *gpu.Image }

// bounceGridParameters are the inputs of light/occlusion/bounce_volume.glsl that describe its grid.
type bounceGridParameters struct {
	BounceCellCounts [4]int
	BounceCellSize   float64
}

type injectParameters struct {
	Sums *gpu.Buffer `glsl:"Sums"`
}

type propagateParameters struct {
	Source    *gpu.Texture
	Target    *gpu.Texture
	AxisIndex int
}

// bounceVolumeParameters are the inputs of light/occlusion/directions.glsl and light/occlusion/bounce_volume.glsl.
type bounceVolumeParameters struct {
	BounceVolume *gpu.Texture
	Grid         gpu.Bindings
	Directions   gpu.Bindings
}

// newDirectionTable returns a table for light/occlusion/directions.glsl, with undefined content.
func newDirectionTable(arena *gpu.Arena) *gpu.Image {
	return arena.Image(gpu.RGBA32F, image.Pt(directionCount+1, 1))
}

// newBounceGrid returns a grid of cubic cells that covers a box of the given size in scene space.
func newBounceGrid(size mgl64.Vec3) bounceGridParameters {
	cellSize := max(
		math.Cbrt(size.X()*size.Y()*size.Z()/typicalBounceCellCount),
		max(size.X(), size.Y(), size.Z())/maxBounceCellsPerSide,
	)
	grid := bounceGridParameters{BounceCellSize: cellSize}
	for axis, side := range size {
		grid.BounceCellCounts[axis] = min(max(int(math.Ceil(side/cellSize)), 1), maxBounceCellsPerSide)
	}
	return grid
}

// drawBounceVolume lights the surfaces in the occlusion maps of job with its environment, and returns the
// light that those surfaces reflect. The results belong to arena.
func drawBounceVolume(arena *gpu.Arena, deviceScene *gpuscene.Scene, job AmbientJob, maps gpu.Bindings) gpu.Bindings {
	context := arena.Context
	directions := gpu.Bind(directionParameters{DirectionRadiances: newDirectionTable(arena)})
	environment := job.Environment.Bindings(1, job.EnvironmentRotation)
	context.Dispatch1D(directionShader, directionCount, directions, environment, maps)

	grid := newBounceGrid(computeOcclusionBox(deviceScene, job.Bounds).OcclusionHalfSize.Mul(2))
	gridBindings, counts := gpu.Bind(grid), grid.BounceCellCounts
	binCount := bounceBinCount * counts[0] * counts[1] * counts[2]
	source, target := arena.Buffer(binCount*gpu.RGBA32F.Size), arena.Buffer(binCount*gpu.RGBA32F.Size)
	source.Fill(binCount*gpu.RGBA32UI.Size, 0)
	deviceScene.ShadowCasters.EnsureTextureMipmaps(gpuscene.NewSlotMask(scene.BaseColorMap))
	context.Dispatch1D(injectShader, surfelCount, gpu.BindStrict(injectParameters{Sums: source}),
		gridBindings, directions, maps, deviceScene.Bindings, gpu.WithCost(traceCost))

	sourceFormat := gpu.RGBA32UI
	for axis := range 3 {
		parameters := gpu.BindStrict(propagateParameters{
			Source:    source.View(sourceFormat),
			Target:    target.View(gpu.RGBA32F),
			AxisIndex: axis,
		})
		context.Dispatch1D(getPropagateShader(axis == 0), binCount/counts[axis], parameters, gridBindings)
		source, target, sourceFormat = target, source, gpu.RGBA32F
	}
	arena.ReleaseBuffers(target)
	return gpu.Bind(bounceVolumeParameters{
		BounceVolume: source.View(gpu.RGBA32F),
		Grid:         gridBindings,
		Directions:   directions,
	})
}
