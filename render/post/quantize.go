package post

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

var linearQuantizeShader = shaders.Load("output/quantize.comp", "LINEAR")

// quantizeShaders is keyed by the source of an AOV.
var quantizeShaders = map[frame.AOV]*gpu.Shader{
	frame.Depth:     shaders.Load("output/quantize.comp", "DEPTH"),
	frame.Normals:   linearQuantizeShader,
	frame.Position:  linearQuantizeShader,
	frame.Roughness: linearQuantizeShader,
	frame.Albedo:    shaders.Load("output/quantize.comp", "ALBEDO"),
	frame.IDs:       shaders.Load("output/quantize.comp", "IDS"),
}

type quantizeParameters struct {
	Source          *gpu.Texture
	Target          *gpu.Texture
	QuadCount       int
	DepthRange      mgl64.Vec2
	BackgroundPixel uint32
	ValueTransform  mgl64.Mat4
}

// quantize returns source, which is the source image of output, as packed 8-bit RGBA.
func quantize(f *frame.Frame, output frame.Output, source *gpu.Image, backgroundPixel uint32) *gpu.Image {
	shader, isGeometry := quantizeShaders[output.AOV.GetSource()]
	if !isGeometry {
		if source.Format == gpu.R32UI {
			return source
		}
		return toneMap(f, toneMapVariant{toneMap: frame.ToneMapNone}, toneMapParameters{Color: source, Exposure: 1})
	}

	near, far := f.Plan.DepthRange()
	target := f.NewImage(gpu.R32UI)
	sourceFormat := gpu.RGBA32F
	if source.Format == gpu.R32UI {
		sourceFormat = gpu.RGBA32UI
	}
	quadCount := (target.Size.X*target.Size.Y + 3) / 4
	f.GPU.Dispatch1D(shader, quadCount, gpu.Bind(quantizeParameters{
		Source:          source.Buffer.View(sourceFormat),
		Target:          target.Buffer.View(gpu.RGBA32UI),
		QuadCount:       quadCount,
		DepthRange:      mgl64.Vec2{near, far}.Mul(f.Scene.Space.Scale),
		BackgroundPixel: backgroundPixel,
		ValueTransform:  getUnitRangeTransform(f, output),
	}))
	return target
}
