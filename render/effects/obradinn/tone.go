package obradinn

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
)

// toneParameters are the inputs of tone.glsl.
type toneParameters struct {
	ToneCurve       *gpu.Texture
	HasSolidShadows bool
}

// paletteParameters are the inputs of palette.glsl.
type paletteParameters struct {
	Target     *gpu.Image
	DarkColor  mgl64.Vec3
	LightColor mgl64.Vec3
	IsSoft     bool
	StageIndex int
}

func (d *drawer) bindTone() gpu.Bindings {
	return gpu.BindStrict(toneParameters{
		ToneCurve:       d.effect.curve.buffer.View(gpu.RG32F),
		HasSolidShadows: d.hasSolidShadows(),
	})
}

func (d *drawer) bindPalette() gpu.Bindings {
	return gpu.BindStrict(paletteParameters{
		Target:     d.target,
		DarkColor:  normalizeColor(d.settings.DarkColor),
		LightColor: normalizeColor(d.settings.LightColor),
		IsSoft:     d.settings.Dither.IsSoft,
		StageIndex: slices.Index(toneStages, d.stage),
	})
}

// normalizeColor scales the channels of c to [0, 1]. They stay sRGB-encoded.
func normalizeColor(c color.NRGBA) mgl64.Vec3 {
	return mgl64.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(1.0 / 255)
}
