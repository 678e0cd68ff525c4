package obradinn

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/raster"
	"glimpse/shaders"
)

var (
	shadowMapShader          = shaders.From(shaderFiles, "shadow_map.comp")
	upscaleShader            = shaders.From(shaderFiles, "upscale.comp")
	transparentGBufferShader = shaders.From(shaderFiles, "transparent_gbuffer.comp")
)

type ditherVariant struct {
	edgeWidth   int
	hasGlow     bool
	writesStage bool
}

var getDitherShader = shaders.VariantsFrom(shaderFiles, "dither.comp", func(v ditherVariant) map[string]bool {
	return map[string]bool{
		fmt.Sprint("EDGE_WIDTH ", v.edgeWidth): true,
		"HAS_GLOW":                             v.hasGlow,
		"WRITE_STAGE":                          v.writesStage,
	}
})

// lightEdgeThresholds holds, for each edge color, the surrounding tone below which an edge is light.
var lightEdgeThresholds = [...]float64{InvertedEdges: 0.35, DarkEdges: -1, LightEdges: 2}

type shadowMapParameters struct {
	Target *gpu.Image
	Shadow gpu.Bindings
}

type upscaleParameters struct {
	Source    *gpu.Image
	Target    *gpu.Image
	PixelSize int
}

type ditherParameters struct {
	HasEdges           bool
	WritesOnlyEdges    bool
	LightEdgeThreshold float64
	CreaseCosine       float64
	GBuffer            gpu.Bindings
	Tone               gpu.Bindings
	Palette            gpu.Bindings
	Glow               gpu.Bindings
}

// drawer draws one stage of one frame at the effect's resolution.
type drawer struct {
	effect   *Effect
	settings *Settings // effect.settings
	frame    *frame.Frame
	stage    stage

	view        scaledView
	bands       []image.Rectangle
	shadow      gpu.Bindings
	shadowAtlas gpu.Bindings // nil if no punctual light casts a shadow
	occlusion   gpu.Bindings // nil until ensureOcclusion sets it
	sphere      gpu.Bindings
	glow        gpu.Bindings // nil unless Settings.HasGlow
	target      *gpu.Image
}

// scaledView is a frame's view at the effect's resolution.
type scaledView struct {
	camera      *raster.View
	coveredRect image.Rectangle
}

func (e *Effect) getView(f *frame.Frame) scaledView {
	if e.resolution == f.Settings.Size {
		return scaledView{camera: f.View, coveredRect: f.CoveredRect}
	}
	view := f.NewView(e.resolution)
	return scaledView{camera: view, coveredRect: view.PoseRect(f.Pose.Pose)}
}

func (e *Effect) newDrawer(f *frame.Frame, stage stage) *drawer {
	d := &drawer{effect: e, settings: &e.settings, frame: f, stage: stage, view: e.getView(f)}
	d.bands = e.splitIntoBands(d.view)
	var sunView *raster.View
	if e.hasShadows {
		sunView = f.FixedSizeSunView(e.settings.Lighting.ShadowMapSize)
		d.shadowAtlas = f.DrawShadowAtlas()
	}
	d.shadow = f.DrawShadowMap(sunView)
	d.sphere = e.bindSphere(f.View.Camera)
	return d
}

// draw returns the stage at the output's size, in the format of frame.Final.
func (d *drawer) draw() *gpu.Image {
	d.target = d.frame.Arena.Image(gpu.R32UI, d.effect.resolution)
	if d.stage == shadowMapStage {
		parameters := shadowMapParameters{Target: d.target, Shadow: d.shadow}
		d.frame.GPU.Dispatch2D(shadowMapShader, d.target.Size, gpu.BindStrict(parameters))
		return d.upscale()
	}

	d.drawBackground()
	for _, band := range d.bands {
		d.drawBand(band)
	}
	return d.upscale()
}

func (d *drawer) drawBand(band image.Rectangle) {
	buffer := d.drawGBuffer(band)
	defer buffer.release()
	if !d.stage.usesTones() {
		return // drawGBuffer has written the stage
	}

	if d.effect.curve.isPending {
		d.accumulateHistogram(buffer)
		d.fitToneCurve()
	}
	d.dither(buffer, buffer.visibility, false)
	if d.effect.drawLists.transparent != nil && d.settings.Edges.Mode != NoEdges {
		d.drawTransparentEdges(buffer)
	}
}

// dither converts the pixels of buffer that visibility covers to the palette's colors.
func (d *drawer) dither(buffer gBuffer, visibility *raster.Visibility, writesOnlyEdges bool) {
	edges := d.settings.Edges
	variant := ditherVariant{edgeWidth: edges.Width, hasGlow: d.settings.HasGlow, writesStage: d.stage != finalStage}
	visibility.Dispatch(getDitherShader(variant), gpu.BindStrict(ditherParameters{
		HasEdges:           edges.Mode != NoEdges,
		WritesOnlyEdges:    writesOnlyEdges,
		LightEdgeThreshold: lightEdgeThresholds[edges.Color],
		CreaseCosine:       math.Cos(mgl64.DegToRad(edges.CreaseAngle)),
		GBuffer:            buffer.bindings,
		Tone:               d.bindTone(),
		Palette:            d.bindPalette(),
		Glow:               d.glow,
	}))
}

// drawTransparentEdges draws the edges of the nearest transparent surfaces over what is behind them.
func (d *drawer) drawTransparentEdges(buffer gBuffer) {
	job := d.frame.ClipJobToDraws(buffer.visibility.Job, d.effect.drawLists.transparent)
	job.MaxDepth = buffer.visibility
	visibility := d.frame.RasterizeLayer(job)
	if visibility == nil {
		return
	}
	defer visibility.Release()

	visibility.Dispatch(transparentGBufferShader, buffer.bindings)
	d.dither(buffer, visibility, true)
}

// upscale returns the target at the output's size.
func (d *drawer) upscale() *gpu.Image {
	if d.settings.PixelSize == 1 {
		return d.target
	}
	output := d.frame.Arena.Image(gpu.R32UI, d.frame.Settings.Size)
	parameters := upscaleParameters{Source: d.target, Target: output, PixelSize: d.settings.PixelSize}
	d.frame.GPU.Dispatch2D(upscaleShader, d.target.Size, gpu.BindStrict(parameters))
	return output
}
