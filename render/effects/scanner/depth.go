package scanner

import (
	"image"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

// keptSampleIndex is the sample that the depth image keeps of each pattern, if there are four. As in depth.comp.
const keptSampleIndex = 1

// depthImage holds four reversed depths for each pixel of getDepthRect. It is nil in a frame that shows no scan.
var depthImage = graph.NewHandle[*gpu.Image]("scanner depth")

var depthShader = shaders.From(files, "depth.comp")

// depthParameters are the inputs of depth.glsl, with the view and the sample positions of the depths.
type depthParameters struct {
	Depths    *gpu.Image
	DepthRect image.Rectangle
	Samples   gpu.Bindings
	View      gpu.Bindings
}

type copyDepthParameters struct {
	Target        *gpu.Image
	DepthRect     image.Rectangle
	PatternIndex  int
	KeepsPrevious bool
	Visibility    gpu.Bindings
}

// newDepthPass returns the pass that merges the depths of opaque and blended surfaces, so that rings lie on a lake
// instead of on its bed.
func (s *Scanner) newDepthPass(first *frame.Frame) frame.Pass {
	blendedDrawLists := s.newBlendedDrawLists(first)
	return frame.Pass{
		Name:   "scanner_depth",
		Phase:  graph.Tiled,
		Writes: []graph.Resource{depthImage},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			var target *gpu.Image
			if f.Time < s.settings.Timeline.Duration() || hasStageOutput(f.Settings, waveStages) {
				target = f.Arena.Image(gpu.RGBA32F, getDepthRect(f).Size())
			}
			resources.Set(depthImage, target)
		},
		ExecuteTile: func(f *frame.Frame, resources graph.Scope, tile *frame.Tile) {
			if target := resources.Get(depthImage); target != nil {
				copyTileDepths(f, tile, blendedDrawLists, target)
			}
		},
	}
}

// isSolid reports whether the scan is drawn on a draw. It passes through clear glass.
func (s *Scanner) isSolid(index int) bool {
	const minAlpha = 0.5
	draw := &s.plan.Scene.Draws[index]
	return draw.AlphaMode != scene.Blend || draw.Material.BaseColor.W() >= minAlpha
}

// newBlendedDrawLists returns the blended draws that the scan is drawn on. It returns nil if that is all of them with
// no alpha test, in which case Tile.Blended has their depths.
func (s *Scanner) newBlendedDrawLists(first *frame.Frame) []*gpuscene.DrawList {
	draws := first.Scene.Draws
	isWater := func(draw int) bool { return s.settings.Surfaces[draw] == SurfaceWater }
	hasGaps := func(draw int) bool { return !isWater(draw) && (!s.isSolid(draw) || draws[draw].IsAlphaTested()) }
	if !slices.ContainsFunc(first.Scene.Blended.Draws, hasGaps) {
		return nil
	}

	isBlendedWater := func(draw int) bool { return draws[draw].AlphaMode == scene.Blend && isWater(draw) }
	isBlendedSolid := func(draw int) bool {
		return draws[draw].AlphaMode == scene.Blend && !isWater(draw) && s.isSolid(draw)
	}
	return []*gpuscene.DrawList{
		first.Scene.NewDrawList(first.Plan.RequestArena, isBlendedWater, false),
		first.Scene.NewDrawList(first.Plan.RequestArena, isBlendedSolid, true),
	}
}

func copyTileDepths(f *frame.Frame, tile *frame.Tile, blendedDrawLists []*gpuscene.DrawList, target *gpu.Image) {
	patternIndex := -1
	if patterns := raster.Patterns(f.Settings.SampleCount); len(patterns) > 1 {
		patternIndex = slices.Index(patterns, tile.Opaque.Samples)
	}
	copyLayer := func(layer *raster.Visibility) {
		f.GPU.Dispatch2D(depthShader, layer.Rect.Size(), gpu.BindStrict(copyDepthParameters{
			Target:        target,
			DepthRect:     getDepthRect(f),
			PatternIndex:  patternIndex,
			KeepsPrevious: layer != tile.Opaque,
			Visibility:    layer.Bindings("visibility"),
		}))
	}

	copyLayer(tile.Opaque)
	if blendedDrawLists == nil && tile.Blended != nil {
		copyLayer(tile.Blended)
	}
	for _, draws := range blendedDrawLists {
		if job := f.ClipJobToDraws(tile.Opaque.Job, draws); !job.Rect.Empty() {
			layer := raster.RasterizeDepth(f.Arena, job)
			copyLayer(layer)
			layer.Release()
		}
	}
}

// getDepthRect returns the pixels of depthImage. If the scene is out of view, that is one pixel outside the frame.
func getDepthRect(f *frame.Frame) image.Rectangle {
	if f.CoveredRect.Empty() {
		return image.Rect(-1, -1, 0, 0)
	}
	return f.CoveredRect
}

func bindDepths(f *frame.Frame, resources graph.Scope) gpu.Bindings {
	patterns := raster.Patterns(f.Settings.SampleCount)
	pattern := patterns[0]
	if len(patterns) > 1 {
		pattern = raster.CombinePatterns(patterns, keptSampleIndex)
	}
	return gpu.Bind(depthParameters{
		Depths:    resources.Get(depthImage),
		DepthRect: getDepthRect(f),
		Samples:   pattern.Bindings(),
		View:      f.View.Bindings,
	})
}
