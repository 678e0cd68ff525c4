package custom

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/effects/custom/manifest"
	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/render/raster"
)

// passCost estimates the cost of one call of an author's function, relative to shading a pixel.
const passCost = 2

// Effect implements the passes of one program for one request.
type Effect struct {
	program    *Program
	parameters gpu.Bindings
	// selections holds, for each selector parameter, whether it selects each draw.
	selections [][]bool
}

// NewEffect returns an effect with one value for each of the manifest's parameters: a float64 for a number, an int for
// an integer or the index of an enum's value, a bool, an mgl64.Vec3 for a vector or a linear color, or for a selector a
// []bool with one element per draw.
func (p *Program) NewEffect(values []any) *Effect {
	e := &Effect{program: p, parameters: gpu.Bindings{}}
	for index, value := range values {
		if selection, isSelector := value.([]bool); isSelector {
			value = uint32(1) << len(e.selections)
			e.selections = append(e.selections, selection)
		}
		e.parameters[formatParameterUniform(index)] = value
	}
	return e
}

// Prepare returns the passes of each frame.
func (e *Effect) Prepare(first *frame.Frame) []frame.Pass {
	var passes []frame.Pass
	if e.program.channels != 0 {
		passes = append(passes, e.newGBufferPass(first.Plan))
	}
	for index := range e.program.passes {
		passes = append(passes, e.newPass(index, first.Settings))
	}
	return passes
}

// getResultAOV returns the name of the image that holds the result of the pass at index.
func (e *Effect) getResultAOV(index int) frame.AOV {
	return frame.AOV(e.program.definition.Name + "." + e.program.passes[index].definition.Name)
}

// getColorHandle returns the frame's color in the phase of pass, and its format.
func (p *passProgram) getColorHandle() (graph.Handle[*gpu.Image], gpu.Format) {
	if p.definition.Phase == manifest.AfterToneMap {
		return frame.Final.Image(), gpu.R32UI
	}
	return frame.Color, gpu.RGBA16F
}

func (p *passProgram) getPhase() graph.Phase {
	if p.definition.Phase == manifest.AfterToneMap {
		return graph.AfterToneMap
	}
	// This precedes the overlays of the built-in effects, which a pass that recolors surfaces would otherwise erase.
	return graph.Lighting
}

func (e *Effect) newPass(index int, settings *frame.Settings) frame.Pass {
	program, result := &e.program.passes[index], e.getResultAOV(index)
	storesResult := program.isRead || settings.HasOutput(result)
	color, _ := program.getColorHandle()

	pass := frame.Pass{
		Name:    string(result),
		Phase:   program.getPhase(),
		Execute: func(f *frame.Frame, resources graph.Scope) { e.drawPass(f, resources, index, storesResult) },
	}
	if program.readsColor {
		pass.Reads = append(pass.Reads, color)
	}
	for _, image := range e.listGBufferImages(program.channels) {
		pass.Reads = append(pass.Reads, image.handle)
	}
	for _, earlier := range program.readPasses {
		pass.Reads = append(pass.Reads, e.getResultAOV(earlier).Image())
	}
	if !program.definition.IsIntermediate {
		pass.Writes = append(pass.Writes, color)
	}
	if storesResult {
		pass.Writes = append(pass.Writes, result.Image())
	}
	return pass
}

// passParameters are the inputs of accessors.glsl and main.glsl. In GLSL their names have a prefix, which keeps them
// apart from the author's identifiers.
type passParameters struct {
	Source       *gpu.Image  `glsl:"glimpseSource"`
	Target       *gpu.Image  `glsl:"glimpseTarget"`
	Result       *gpu.Image  `glsl:"glimpseResult"`
	Resolution   image.Point `glsl:"glimpseResolution"`
	SampleCount  int         `glsl:"glimpseSampleCount"`
	Time         float64     `glsl:"glimpseTime"`
	Seed         int         `glsl:"glimpseSeed"`
	SunDirection mgl64.Vec3  `glsl:"glimpseSunDirection"`
	SceneToWorld mgl64.Vec4  `glsl:"glimpseSceneToWorld"`
	SubjectMin   mgl64.Vec3  `glsl:"glimpseSubjectMin"`
	SubjectMax   mgl64.Vec3  `glsl:"glimpseSubjectMax"`
	View         gpu.Bindings
	Samples      gpu.Bindings
}

func newPassParameters(f *frame.Frame, readsGBuffer bool) passParameters {
	parameters := passParameters{
		Resolution:   f.Settings.Size,
		SampleCount:  1,
		Time:         f.Time,
		Seed:         f.Settings.Seed,
		SunDirection: f.Settings.Lighting.Sun.Direction,
		SceneToWorld: f.Scene.Space.Center.Vec4(1 / f.Scene.Space.Scale),
		SubjectMin:   f.Settings.SubjectBounds.Min,
		SubjectMax:   f.Settings.SubjectBounds.Max,
		View:         f.View.Bindings,
	}
	if readsGBuffer {
		parameters.SampleCount = getSampleCount(f.Settings)
	}
	parameters.Samples = raster.Patterns(parameters.SampleCount)[0].Bindings()
	return parameters
}

func (e *Effect) drawPass(f *frame.Frame, resources graph.Scope, index int, storesResult bool) {
	program := &e.program.passes[index]
	images := gpu.Bindings{} // their names depend on the manifest
	for _, image := range e.listGBufferImages(program.channels) {
		images[image.uniform] = resources.Get(image.handle)
	}
	for _, earlier := range program.readPasses {
		images[formatPassUniform(earlier)] = resources.Get(e.getResultAOV(earlier).Image())
	}

	parameters := newPassParameters(f, program.channels != 0)
	color, colorFormat := program.getColorHandle()
	if program.readsColor {
		parameters.Source = resources.Get(color)
	}
	if !program.definition.IsIntermediate {
		// A pass may read any pixel, so it cannot write in place.
		parameters.Target = resources.Set(color, f.NewImage(colorFormat))
	}
	if storesResult {
		parameters.Result = resources.Set(e.getResultAOV(index).Image(), f.NewImage(gpu.RGBA32F))
	}

	f.GPU.Dispatch2D(program.getShader(storesResult), f.Settings.Size,
		gpu.BindStrict(parameters), images, e.parameters, gpu.WithCost(passCost*parameters.SampleCount))
	if parameters.Source != nil && parameters.Target != nil {
		f.Arena.ReleaseBuffers(parameters.Source.Buffer)
	}
}

// EstimateBytesPerPixel returns the device memory that a frame needs for the effect's images.
func (e *Effect) EstimateBytesPerPixel() int {
	total := gpu.RGBA16F.Size
	for _, image := range gBufferImages {
		if e.program.channels&image.channel != 0 {
			total += gpu.RGBA32UI.Size
		}
	}
	for _, pass := range e.program.passes {
		if pass.isRead {
			total += gpu.RGBA32F.Size
		}
	}
	return total
}
