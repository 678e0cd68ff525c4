package obradinn

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

// The side of a cell of the glow's coverage map, in output pixels: at a height of 720, and at least.
const (
	glowCellSize    = 12
	minGlowCellSize = 4
)

var (
	fillBlackShader    = shaders.From(shaderFiles, "fill_black.comp")
	glowCoverageShader = shaders.From(shaderFiles, "glow_coverage.comp")
)

type fillBlackParameters struct {
	Target *gpu.Image
}

// glowParameters are the inputs of glow.glsl and glow_coverage.comp.
type glowParameters struct {
	Glow         *gpu.Image
	GlowCoverage *gpu.Image
	GlowCellSize int
}

// fillBlackPass replaces the shaded scene with opaque black, so that frame.Color ends up with only the light that later
// passes add.
var fillBlackPass = frame.Pass{
	Name:   Name + "_unlit",
	Phase:  graph.AfterLighting,
	Writes: []graph.Resource{frame.Color},
	Execute: func(f *frame.Frame, resources graph.Scope) {
		target := resources.Set(frame.Color, f.NewImage(gpu.RGBA16F))
		f.GPU.Dispatch2D(fillBlackShader, target.Size, gpu.BindStrict(fillBlackParameters{Target: target}))
	},
}

// bindGlow computes a low-resolution map of where glow is not black, and returns the inputs of glow.glsl.
func bindGlow(f *frame.Frame, glow *gpu.Image) gpu.Bindings {
	cellSize := max(int(f.Settings.ScaleToOutputHeight(glowCellSize)), minGlowCellSize)
	coverage := f.Arena.Image(gpu.R32F, f.Settings.Size.Div(cellSize).Add(image.Pt(1, 1)))
	bindings := gpu.BindStrict(glowParameters{Glow: glow, GlowCoverage: coverage, GlowCellSize: cellSize})
	f.GPU.Dispatch2D(glowCoverageShader, coverage.Size, bindings)
	return bindings
}
