// Package tint is the example effect of CONTRIBUTING.md. It multiplies the scene's radiance by a color.
package tint

import (
	"embed"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

//go:embed *.comp
var files embed.FS

var shader = shaders.From(files, "tint.comp")

// Effect implements frame.Effect.
type Effect struct {
	Color mgl64.Vec3 `json:"color"` // linear RGB
}

type shaderParameters struct {
	Color *gpu.Image
	Tint  mgl64.Vec3
}

// Prepare returns the passes of each frame.
func (e Effect) Prepare(*frame.Frame) []frame.Pass {
	return []frame.Pass{{
		Name:   "tint",
		Phase:  graph.BeforeToneMap,
		Reads:  []graph.Resource{frame.Color},
		Writes: []graph.Resource{frame.Color},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			color := resources.Get(frame.Color)
			f.GPU.Dispatch2D(shader, color.Size, gpu.BindStrict(shaderParameters{Color: color, Tint: e.Color}))
		},
	}}
}

// Report returns the effect's part of the report.
func (e Effect) Report() any { return map[string]any{"parameters": e} }
