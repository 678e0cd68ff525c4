package xray

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/shaders"
)

// Stages lists the AOVs of the effect, without their prefix.
var Stages = []string{"occluder_depth", "hidden_mask", "highlight", "noise"}

const (
	occluderDepthAOV frame.AOV = "xray.occluder_depth"
	hiddenMaskAOV    frame.AOV = "xray.hidden_mask"
	highlightAOV     frame.AOV = "xray.highlight"
	noiseAOV         frame.AOV = "xray.noise"
)

var (
	hiddenMaskShader    = shaders.From(files, "hidden_mask.comp")
	occluderDepthShader = shaders.From(files, "occluder_depth.comp")
)

type hiddenMaskParameters struct {
	Target        *gpu.Image
	CoverageImage *gpu.Image
	HighlightRect image.Rectangle
}

type occluderDepthParameters struct {
	Target     *gpu.Image
	DepthRange mgl64.Vec2
	Occluders  gpu.Bindings
	View       gpu.Bindings
}

var hiddenMaskPass = frame.Pass{
	Name:   passName,
	Phase:  graph.AfterOpaque,
	Reads:  []graph.Resource{highlightBuffers},
	Writes: []graph.Resource{hiddenMaskAOV.Image()},
	Execute: func(f *frame.Frame, resources graph.Scope) {
		buffers := resources.Get(highlightBuffers)
		f.GPU.Dispatch2D(hiddenMaskShader, f.Settings.Size, gpu.BindStrict(hiddenMaskParameters{
			Target:        resources.Set(hiddenMaskAOV.Image(), f.NewImage(gpu.R32UI)),
			CoverageImage: buffers.coverage,
			HighlightRect: buffers.rect,
		}))
	},
}

// newCompositeStagePass returns the pass that composites input over a transparent image.
func newCompositeStagePass(aov frame.AOV, input graph.Handle[frameBuffers], outlineRadius int) frame.Pass {
	return frame.Pass{
		Name:   passName,
		Phase:  graph.AfterOpaque,
		Reads:  []graph.Resource{input},
		Writes: []graph.Resource{aov.Image()},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			target := resources.Set(aov.Image(), f.NewImage(gpu.RGBA16F).Clear())
			compositeHighlight(f, resources.Get(input), outlineRadius, 0, target)
		},
	}
}

func newOccluderDepthPass(occluders *gpuscene.DrawList) frame.Pass {
	return frame.Pass{
		Name:   passName,
		Phase:  graph.AfterOpaque,
		Writes: []graph.Resource{occluderDepthAOV.Image()},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			depths := raster.RasterizeDepth(f.Arena, raster.Job{Draws: occluders, View: f.View, Rect: f.View.Rect()})
			defer depths.Release()
			near, far := f.Plan.DepthRange()
			f.GPU.Dispatch2D(occluderDepthShader, f.Settings.Size, gpu.BindStrict(occluderDepthParameters{
				Target:     resources.Set(occluderDepthAOV.Image(), f.NewImage(gpu.R32UI)),
				DepthRange: mgl64.Vec2{near, far}.Mul(f.Scene.Space.Scale),
				Occluders:  depths.Bindings("occluder"),
				View:       f.View.Bindings,
			}))
		},
	}
}
