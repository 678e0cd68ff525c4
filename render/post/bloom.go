package post

import (
	"image"
	"slices"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

// minBloomSide ends the pyramid, so that the glow's radius is proportional to the image size.
const minBloomSide = 24

// bloom is the glow at half resolution, in linear RGBA16F with exposure applied.
var bloom = graph.NewHandle[*gpu.Image]("bloom")

var (
	bloomThresholdShader  = shaders.Load("output/bloom.comp", "THRESHOLD")
	bloomDownsampleShader = shaders.Load("output/bloom.comp", "DOWNSAMPLE")
	bloomUpsampleShader   = shaders.Load("output/bloom.comp")
)

type bloomParameters struct {
	Source   *gpu.Image
	Target   *gpu.Image
	Exposure float64
}

var bloomPass = frame.Pass{
	Name:    "bloom",
	Phase:   graph.Bloom,
	Reads:   []graph.Resource{frame.Color},
	Writes:  []graph.Resource{bloom},
	Execute: drawBloom,
}

func drawBloom(f *frame.Frame, resources graph.Scope) {
	var levels []*gpu.Image
	downsample := func(shader *gpu.Shader, source *gpu.Image) *gpu.Image {
		target := f.Arena.Image(gpu.RGBA16F, source.Size.Add(image.Pt(1, 1)).Div(2))
		parameters := bloomParameters{Source: source, Target: target, Exposure: f.Settings.Exposure}
		f.GPU.Dispatch2D(shader, target.Size, gpu.Bind(parameters))
		levels = append(levels, target)
		return target
	}
	smallest := downsample(bloomThresholdShader, resources.Get(frame.Color))
	for min(smallest.Size.X, smallest.Size.Y) > minBloomSide {
		smallest = downsample(bloomDownsampleShader, smallest)
	}

	for index, target := range slices.Backward(levels[:len(levels)-1]) {
		parameters := bloomParameters{Source: levels[index+1], Target: target}
		f.GPU.Dispatch2D(bloomUpsampleShader, target.Size, gpu.Bind(parameters))
	}
	resources.Set(bloom, levels[0])
}
