package post

import (
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

// toneMapFunctions names the functions of output/tonemap.glsl.
var toneMapFunctions = [...]string{
	frame.ToneMapNone:    "toneMapNone",
	frame.ToneMapNeutral: "toneMapNeutral",
	frame.ToneMapACES:    "toneMapACES",
	frame.ToneMapAgX:     "toneMapAgX",
}

type toneMapVariant struct {
	toneMap       frame.ToneMap
	hasSky        bool
	hasSkyBlur    bool
	hasGradient   bool
	hasBloom      bool
	hasUnlitColor bool
}

var getToneMapShader = shaders.Variants("output/tonemap.comp", func(v toneMapVariant) map[string]bool {
	return map[string]bool{
		fmt.Sprint("TONE_MAP ", toneMapFunctions[v.toneMap]): true,
		"HAS_SKY":         v.hasSky,
		"HAS_SKY_BLUR":    v.hasSkyBlur,
		"HAS_GRADIENT":    v.hasGradient,
		"HAS_BLOOM":       v.hasBloom,
		"HAS_UNLIT_COLOR": v.hasUnlitColor,
	}
})

type toneMapParameters struct {
	Color            *gpu.Image
	UnlitColor       *gpu.Image
	Bloom            *gpu.Image
	Target           *gpu.Image
	ActiveRect       image.Rectangle
	Exposure         float64
	BloomStrength    float64
	Background       mgl64.Vec4 // premultiplied
	GradientStart    mgl64.Vec3 // sRGB
	GradientEnd      mgl64.Vec3
	IsRadialGradient bool
	SkyBlur          float64
	View             gpu.Bindings
	Environment      gpu.Bindings
}

func newToneMapPass(settings *frame.Settings) frame.Pass {
	variant := toneMapVariant{
		toneMap:     settings.ToneMap,
		hasSky:      settings.Background.ShowsEnvironment,
		hasSkyBlur:  settings.Background.EnvironmentBlur > 0,
		hasGradient: settings.Background.HasGradient(),
		hasBloom:    settings.BloomStrength > 0,
	}
	reads := []graph.Resource{frame.Color, frame.UnlitColor}
	if variant.hasBloom {
		reads = append(reads, bloom)
	}
	return frame.Pass{
		Name:   "finish",
		Phase:  graph.ToneMap,
		Reads:  reads,
		Writes: []graph.Resource{frame.Final.Image()},
		Execute: func(f *frame.Frame, resources graph.Scope) {
			parameters := toneMapParameters{Color: resources.Get(frame.Color), Exposure: settings.Exposure}
			parameters.UnlitColor = resources.Get(frame.UnlitColor)
			if variant.hasBloom {
				parameters.Bloom = resources.Get(bloom)
				parameters.BloomStrength = settings.BloomStrength
			}
			resources.Set(frame.Final.Image(), toneMap(f, variant, parameters))
		},
	}
}

// toneMap composites parameters.Color over the background, and returns it in the format of frame.Final. It sets the
// parameters that depend only on f.
func toneMap(f *frame.Frame, variant toneMapVariant, parameters toneMapParameters) *gpu.Image {
	variant.hasUnlitColor = parameters.UnlitColor != nil
	parameters.Target = f.NewImage(gpu.R32UI)
	parameters.ActiveRect = f.ActiveRect
	parameters.View = f.View.Bindings
	parameters.Environment = f.EnvironmentBindings()
	if background := f.Settings.Background; !background.IsTransparent() {
		parameters.Background = background.LinearColor.Vec4(1)
		parameters.GradientStart = toUnitRange(background.Color)
		parameters.GradientEnd = toUnitRange(background.GradientEnd)
		parameters.IsRadialGradient = background.IsRadialGradient
		parameters.SkyBlur = background.EnvironmentBlur
	}
	f.GPU.Dispatch2D(getToneMapShader(variant), parameters.Target.Size, gpu.Bind(parameters))
	return parameters.Target
}

func toUnitRange(c color.NRGBA) mgl64.Vec3 {
	return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(1.0 / 255)
}
