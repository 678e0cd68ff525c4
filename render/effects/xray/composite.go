package xray

import (
	"image"
	"math"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

var (
	distanceRowsShader = shaders.From(files, "distance_rows.comp")
	compositeShader    = shaders.From(files, "composite.comp")
)

// outlineParameters are the inputs that both halves of the outline's distance transform share.
type outlineParameters struct {
	CoverageImage *gpu.Image
	HighlightRect image.Rectangle
	OutlineRadius int
	RowDistances  *gpu.Image
}

type compositeParameters struct {
	Highlight   *gpu.Image
	Color       *gpu.Image
	OccluderDim float64
	Outline     gpu.Bindings
	Tables      gpu.Bindings
}

// computeOutlineRadius returns the width in pixels of the widest outline, rounded up.
func (x *XRay) computeOutlineRadius() int {
	width := 0.0
	for _, group := range x.settings.Groups {
		width = max(width, x.plan.Settings.ScaleToOutputHeight(group.Style.OutlineWidth))
	}
	return int(math.Ceil(width))
}

// newCompositePass returns the pass that draws the highlight. It follows the scanner, which would otherwise dim it.
func (x *XRay) newCompositePass(outlineRadius int) frame.Pass {
	return frame.Pass{
		Name:   passName,
		Phase:  graph.BeforeToneMap,
		Reads:  []graph.Resource{highlightBuffers, frame.Color},
		Writes: []graph.Resource{frame.Color},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			buffers, color := resources.Get(highlightBuffers), resources.Get(frame.Color)
			compositeHighlight(f, buffers, outlineRadius, x.settings.Dim, color)
			x.highlightFlag.copyToHost()
			if f.Index == 0 {
				x.plan.WarnAfterDrawing(x.checkHighlight)
			}
		},
	}
}

// compositeHighlight blends the highlight and its outline over color, an image of the whole frame. It darkens
// the occluders under the highlight by dim.
func compositeHighlight(f *frame.Frame, buffers frameBuffers, outlineRadius int, dim float64, color *gpu.Image) {
	if buffers.rect.Empty() {
		return
	}
	size := buffers.rect.Size()
	outline := gpu.BindStrict(outlineParameters{
		CoverageImage: buffers.coverage,
		HighlightRect: buffers.rect,
		OutlineRadius: outlineRadius,
		RowDistances:  f.Arena.Image(gpu.R32UI, size),
	})
	f.GPU.Dispatch2D(distanceRowsShader, size, outline)
	f.GPU.Dispatch2D(compositeShader, size, gpu.BindStrict(compositeParameters{
		Highlight:   buffers.highlight,
		Color:       color,
		OccluderDim: dim,
		Outline:     outline,
		Tables:      buffers.tables,
	}))
}
