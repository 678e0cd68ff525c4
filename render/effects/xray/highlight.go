package xray

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/shaders"
)

// passName is the label of the effect's passes in reports and metrics.
const passName = "xray"

var (
	highlightShader = shaders.From(files, "highlight.comp")
	lavaShader      = shaders.From(files, "highlight.comp", "HAS_LAVA")
	noiseShader     = shaders.From(files, "highlight.comp", "SHOW_NOISE")
)

var (
	highlightBuffers = graph.NewHandle[frameBuffers]("xray highlight buffers")
	noiseBuffers     = graph.NewHandle[frameBuffers]("xray noise buffers")
)

// frameBuffers accumulates the occluded samples of one frame's targets.
type frameBuffers struct {
	targets activeTargets
	tables  gpu.Bindings
	// rect contains the pixels that the targets may touch. The images store only those.
	rect      image.Rectangle
	highlight *gpu.Image // premultiplied RGBA16F
	coverage  *gpu.Image // of coverage.glsl
}

type highlightParameters struct {
	Highlight     *gpu.Image
	CoverageImage *gpu.Image
	HighlightRect image.Rectangle
	Transmittance *gpu.Image
	TileRect      image.Rectangle
	SampleWeight  float64
	DrawTargets   *gpu.Texture
	HighlightFlag *gpu.Image
	Seed          int
	HasLayers     bool

	IsFrontLayer   bool
	IsNearestLayer bool
	IsPeeledLayer  bool

	Tables    gpu.Bindings
	Occluders gpu.Bindings
}

func (x *XRay) newHighlightPasses() []frame.Pass {
	shader := highlightShader
	if x.hasGroup(func(group Group) bool { return group.Style.Material == MaterialLavaLamp }) {
		shader = lavaShader
	}
	outlineRadius := x.computeOutlineRadius()
	return []frame.Pass{
		x.newAccumulationPass(highlightBuffers, shader),
		x.newAccumulationPass(noiseBuffers, noiseShader),
		x.newDimPass(),
		x.newCompositePass(outlineRadius),
		newCompositeStagePass(highlightAOV, highlightBuffers, outlineRadius),
		newCompositeStagePass(noiseAOV, noiseBuffers, 0),
		hiddenMaskPass,
	}
}

// newAccumulationPass returns the pass that shades the occluded samples of the targets into output.
func (x *XRay) newAccumulationPass(output graph.Handle[frameBuffers], shader *gpu.Shader) frame.Pass {
	return frame.Pass{
		Name:   passName,
		Phase:  graph.Tiled,
		Writes: []graph.Resource{output},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			buffers := x.newFrameBuffers(f)
			if output == noiseBuffers {
				buffers.targets.layeredDraws = nil // the noise is opaque
			}
			resources.Set(output, buffers)
		},
		ExecuteTile: func(f *frame.Frame, resources graph.Scope, tile *frame.Tile) {
			x.accumulateTile(f, tile, resources.Get(output), shader)
		},
	}
}

func (x *XRay) newFrameBuffers(f *frame.Frame) frameBuffers {
	targets := x.getActiveTargets(f)
	rect := f.View.BoxRect(computeBounds(f.Pose.Pose, targets.draws.Draws))
	size := image.Pt(max(rect.Dx(), 1), max(rect.Dy(), 1))
	return frameBuffers{
		targets:   targets,
		tables:    x.uploadTables(f),
		rect:      rect,
		highlight: f.Arena.Image(gpu.RGBA16F, size).Clear(),
		coverage:  f.Arena.Image(gpu.RG32UI, size).Clear(),
	}
}

func (x *XRay) accumulateTile(f *frame.Frame, tile *frame.Tile, buffers frameBuffers, shader *gpu.Shader) {
	job := f.ClipJobToDraws(tile.Opaque.Job, buffers.targets.draws)
	if job.Rect.Empty() {
		return
	}

	// The camera's visibility buffer provides the occluders. Where it holds a target instead, that target is visible
	// and covers any highlight.
	occluders := tile.Opaque
	if x.solidDraws != occluders.Draws {
		solidJob := job
		solidJob.Draws = x.solidDraws
		occluders = raster.Rasterize(f.Arena, solidJob)
		defer occluders.Release()
	}

	parameters := highlightParameters{
		Highlight:     buffers.highlight,
		CoverageImage: buffers.coverage,
		HighlightRect: buffers.rect,
		Transmittance: buffers.highlight, // a placeholder: an input must be bound even if it is not read
		TileRect:      job.Rect,
		SampleWeight:  tile.SampleWeight,
		DrawTargets:   x.drawTargetsView,
		HighlightFlag: x.highlightFlag.device,
		Seed:          f.Settings.Seed,
		HasLayers:     buffers.targets.layeredDraws != nil,
		Tables:        buffers.tables,
		Occluders:     occluders.Bindings("occluder"),
	}
	if parameters.HasLayers {
		parameters.Transmittance = f.Arena.Image(gpu.RGBA16F, job.Rect.Size())
		defer f.Arena.ReleaseBuffers(parameters.Transmittance.Buffer)
	}

	layer := raster.Rasterize(f.Arena, job)
	defer layer.Release()
	parameters.IsFrontLayer = true
	parameters.IsNearestLayer = !buffers.targets.hasTransparent
	layer.Dispatch(shader, gpu.BindStrict(parameters))
	parameters.IsFrontLayer = false

	if buffers.targets.hasTransparent {
		// A transparent target can be in front of the occluder of another target.
		job.MinDepth = occluders
		layer = raster.Rasterize(f.Arena, job)
		defer layer.Release()
		parameters.IsNearestLayer = true
		layer.Dispatch(shader, gpu.BindStrict(parameters))
	}

	if parameters.HasLayers {
		job.MinDepth = layer
		second := f.RasterizeLayer(f.ClipJobToDraws(job, buffers.targets.layeredDraws))
		defer second.Release()
		parameters.IsNearestLayer = false
		parameters.IsPeeledLayer = true
		f.PeelDepthLayers(second, func(peeled *raster.Visibility) {
			peeled.Dispatch(shader, gpu.BindStrict(parameters))
		})
	}
}
