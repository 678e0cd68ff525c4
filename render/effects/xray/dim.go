package xray

import (
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

var dimShader = shaders.From(files, "dim.comp")

type dimParameters struct {
	Color          *gpu.Image
	Dim            float64
	Exposure       float64
	HighlightFlag  *gpu.Image
	NeedsHighlight bool
}

// newDimPass returns the pass that dims the scene. It precedes the scanner, whose light is not dimmed.
func (x *XRay) newDimPass() frame.Pass {
	return frame.Pass{
		Name:   passName,
		Phase:  graph.AfterOpaque,
		Reads:  []graph.Resource{highlightBuffers, frame.Color}, // the writer of the former sets x.highlightFlag
		Writes: []graph.Resource{frame.Color},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			if x.settings.Dim == 0 || len(x.targets.list) == 0 {
				return
			}
			f.GPU.Dispatch2D(dimShader, f.Settings.Size, gpu.BindStrict(dimParameters{
				Color:         resources.Get(frame.Color),
				Dim:           x.settings.Dim,
				Exposure:      f.Settings.Exposure,
				HighlightFlag: x.highlightFlag.device,
				// The frames of a video must not change brightness when a target passes behind a wall.
				NeedsHighlight: len(f.Settings.Views) == 1,
			}))
		},
	}
}
