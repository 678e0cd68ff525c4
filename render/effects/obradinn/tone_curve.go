package obradinn

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

const (
	// histogramWordCount is the size of the block in histogram.glsl: the curve, a count, and two sets of bins.
	histogramWordCount = 3 + 2*256
	// histogramSampleCount is the approximate number of pixels that the histogram counts.
	histogramSampleCount = 1 << 14
	// The range of a measured gain.
	minGain, maxGain = 0.01, 10000
)

var (
	histogramShader    = shaders.From(shaderFiles, "luminance_histogram.comp")
	fitToneCurveShader = shaders.From(shaderFiles, "fit_tone_curve.comp")
)

type histogramParameters struct {
	Histogram       *gpu.Buffer `glsl:"Histogram"`
	Stride          int
	HasSolidShadows bool
	SubjectMin      mgl64.Vec3
	SubjectMax      mgl64.Vec3
	GBuffer         gpu.Bindings
	View            gpu.Bindings
}

type fitToneCurveParameters struct {
	Histogram     *gpu.Buffer `glsl:"Histogram"`
	Compensation  float64
	FixedContrast float64
	ExposureRange mgl64.Vec2
}

// toneCurve holds the factor on brightness and the contrast, which are the same in all frames. They stay on the device,
// so that no frame waits for a readback.
type toneCurve struct {
	buffer *gpu.Buffer
	// isPending is set until the curve has been fitted.
	isPending bool

	measuredGain, measuredContrast float64
}

// MeasuredCurve returns the gain and the contrast that were fitted to the first frame. The gain is 0 if none was, or
// if frame.Settings.CollectReport is not set.
func (e *Effect) MeasuredCurve() (gain, contrast float64) {
	return e.curve.measuredGain, e.curve.measuredContrast
}

func (e *Effect) prepareToneCurve(first *frame.Frame, stages []stage) {
	tone := e.settings.Tone
	words := make([]float32, histogramWordCount)
	words[0] = float32(math.Pow(tone.Gain*e.plan.Settings.Exposure, 1/tone.Gamma))
	words[1] = float32(tone.Contrast)
	e.curve.buffer = e.plan.RequestArena.BufferOf(gpu.Bytes(words))

	stageIndex := slices.IndexFunc(stages, stage.usesTones)
	if tone.Gain > 0 || stageIndex < 0 {
		return
	}
	e.curve.isPending = true
	if len(e.plan.Settings.Views) == 1 && len(e.splitIntoBands(e.getView(first))) == 1 {
		return // drawBand measures the request's only G-buffer, which saves drawing it twice
	}

	d := e.newDrawer(first, stages[stageIndex])
	for _, band := range d.bands {
		buffer := d.drawGBuffer(band)
		d.accumulateHistogram(buffer)
		buffer.release()
	}
	d.fitToneCurve()
}

func (d *drawer) accumulateHistogram(buffer gBuffer) {
	coveredSize := d.view.coveredRect.Size()
	stride := int(math.Sqrt(float64(coveredSize.X*coveredSize.Y)/histogramSampleCount)) + 1
	grid := buffer.band.Size().Div(stride).Add(image.Pt(1, 1))
	space, subject := d.frame.Scene.Space, padBounds(d.frame.Settings.SubjectBounds)
	d.frame.GPU.Dispatch2D(histogramShader, grid, gpu.BindStrict(histogramParameters{
		Histogram:       d.effect.curve.buffer,
		Stride:          stride,
		HasSolidShadows: d.settings.Lighting.ShadowStyle == SolidShadows,
		SubjectMin:      space.FromWorld(subject.Min),
		SubjectMax:      space.FromWorld(subject.Max),
		GBuffer:         buffer.bindings,
		View:            d.view.camera.Bindings,
	}))
}

func (d *drawer) fitToneCurve() {
	curve, tone := &d.effect.curve, d.settings.Tone
	compensation := math.Pow(d.frame.Settings.Exposure, 1/tone.Gamma)
	d.frame.GPU.Dispatch2D(fitToneCurveShader, image.Pt(1, 1), gpu.BindStrict(fitToneCurveParameters{
		Histogram:     curve.buffer,
		Compensation:  compensation,
		FixedContrast: tone.Contrast,
		ExposureRange: mgl64.Vec2{math.Pow(minGain, 1/tone.Gamma), math.Pow(maxGain, 1/tone.Gamma)},
	}))
	curve.isPending = false

	if d.frame.Settings.CollectReport && compensation > 0 {
		words := make([]float32, 2)
		curve.buffer.Read(gpu.Bytes(words))
		curve.measuredGain = min(max(math.Pow(float64(words[0])/compensation, tone.Gamma), minGain), maxGain)
		curve.measuredContrast = float64(words[1])
	}
}
