package obradinn

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// skyRunLength is the number of adjacent pixels that one invocation of sky.comp draws.
const skyRunLength = 8

type skyVariant struct {
	isScreenSpace  bool
	isSupersampled bool
	hasGlow        bool
	writesStage    bool
}

var getSkyShader = shaders.VariantsFrom(shaderFiles, "sky.comp", func(v skyVariant) map[string]bool {
	return map[string]bool{
		fmt.Sprint("RUN_LENGTH ", skyRunLength): true,
		"SCREEN_SPACE":                          v.isScreenSpace,
		"SUPERSAMPLED":                          v.isSupersampled,
		"HAS_GLOW":                              v.hasGlow,
		"WRITE_STAGE":                           v.writesStage,
	}
})

type skyParameters struct {
	SkyTone       float64
	SunDirection  mgl64.Vec3
	IsTransparent bool
	Pattern       gpu.Bindings
	Sphere        gpu.Bindings
	Palette       gpu.Bindings
	Glow          gpu.Bindings
}

// drawBackground writes every pixel of the target.
func (d *drawer) drawBackground() {
	background := d.frame.Settings.Background
	showsSky := d.stage.usesTones() && d.stage != edgesStage
	switch {
	case !showsSky:
		d.target.Buffer.Fill(d.target.Bytes(), frame.PackColor(background.Color))
	case background.IsTransparent() && !d.settings.HasGlow:
		d.target.Clear()
	default:
		d.drawSky()
	}
}

func (d *drawer) drawSky() {
	dither := &d.settings.Dither
	shader := getSkyShader(skyVariant{
		isScreenSpace:  dither.Space == ScreenSpace,
		isSupersampled: dither.IsSupersampled && dither.IsSoft,
		hasGlow:        d.settings.HasGlow,
		writesStage:    d.stage != finalStage,
	})
	grid := image.Pt((d.target.Size.X+skyRunLength-1)/skyRunLength, d.target.Size.Y)
	d.frame.GPU.Dispatch2D(shader, grid, gpu.BindStrict(skyParameters{
		SkyTone:       d.settings.Tone.Sky,
		SunDirection:  d.frame.Settings.Lighting.Sun.Direction,
		IsTransparent: d.frame.Settings.Background.IsTransparent(),
		Pattern:       d.effect.pattern,
		Sphere:        d.sphere,
		Palette:       d.bindPalette(),
		Glow:          d.glow,
	}))
}
