package scanner

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

// The size of a block of wave_blocks.comp, in pixels.
const (
	blockWidth  = 8
	blockHeight = 4
)

// dimRadiusFactor is the radius, relative to that of the icons, at which the dimming under them has faded out.
const dimRadiusFactor = 1.25

var (
	waveBlocksShader = shaders.From(files, "wave_blocks.comp")
	waveShader       = shaders.From(files, "wave.comp")
	dimShader        = shaders.From(files, "wave.comp", "DIM_ONLY")
	waveStageShader  = shaders.From(files, "wave_stage.comp")
)

// waveMaskParameters are the inputs of wave.glsl.
type waveMaskParameters struct {
	Origin          mgl64.Vec3
	Forward         mgl64.Vec3
	ArcVersine      float64
	SideSoftness    float64
	FrontRadius     float64
	FrontLineRadius float64
	FrontWidth      float64
	LineSpacing     float64
	LineWidth       float64
	GlowWidth       float64
	DarkenWidth     float64
	NearFade        mgl64.Vec2
	TrailFade       mgl64.Vec2
	FilterRadius    int
	FloorHeight     float64
	Depths          gpu.Bindings
}

type waveParameters struct {
	Target         *gpu.Image
	Rect           image.Rectangle
	Blocks         *gpu.Texture
	WaveColor      mgl64.Vec3
	Opacity        float64
	Glow           float64
	Darken         float64
	Silhouette     float64
	FrontIntensity float64
	Dim            float64
	Exposure       float64
	IconOpacity    float64
	IconRadius     float64
	Masks          gpu.Bindings
}

type waveBlocksParameters struct {
	Rect   image.Rectangle
	Blocks *gpu.Buffer `glsl:"Blocks"`
	Masks  gpu.Bindings
}

type waveStageParameters struct {
	Target     *gpu.Image
	Rect       image.Rectangle
	StageIndex int
	WaveColor  mgl64.Vec3
	Masks      gpu.Bindings
}

func (s *Scanner) newWavePasses() []frame.Pass {
	passes := []frame.Pass{newOverlayPass("scanner_wave", s.drawWave)}
	for index, stage := range waveStages {
		drawStage := func(f *frame.Frame, resources graph.Scope, target *gpu.Image) {
			f.GPU.Dispatch2D(waveStageShader, f.CoveredRect.Size(), gpu.BindStrict(waveStageParameters{
				Target:     target,
				Rect:       f.CoveredRect,
				StageIndex: index,
				WaveColor:  s.settings.Wave.Color,
				Masks:      s.bindWaveMasks(f, resources),
			}))
		}
		passes = append(passes, newStagePass(stage, drawStage, depthImage))
	}
	return passes
}

func (s *Scanner) drawWave(f *frame.Frame, resources graph.Scope, target *gpu.Image) {
	wave, opacity := s.settings.Wave, s.settings.Timeline.waveOpacityAt(f.Time)
	iconOpacity := s.settings.Timeline.iconOpacityAt(f.Time)
	shader, radius := waveShader, s.settings.frontRadiusAt(f.Time)
	if opacity == 0 { // after the wave, the ground stays dimmed under the icons
		shader, radius = dimShader, min(radius, dimRadiusFactor*s.settings.Icons.DangerRadius)
	}
	if f.Time <= 0 || opacity == 0 && wave.Dim*iconOpacity == 0 {
		return
	}

	// The silhouette filter has a whole radius, and its brightness compensates for the rounding.
	silhouetteWidth := f.Settings.ScaleToOutputHeight(wave.SilhouetteWidth)
	parameters := waveParameters{
		Target:     target,
		Rect:       s.computeWaveRect(f, radius),
		WaveColor:  wave.Color,
		Opacity:    opacity,
		Glow:       wave.Glow,
		Darken:     wave.Darken,
		Silhouette: wave.Silhouette * silhouetteWidth / math.Round(silhouetteWidth),
		// With a linear fade, the front line would saturate to white until the end.
		FrontIntensity: wave.FrontIntensity * opacity * opacity,
		Dim:            wave.Dim,
		Exposure:       f.Settings.Exposure,
		IconOpacity:    iconOpacity,
		IconRadius:     s.toSceneLength(dimRadiusFactor * s.settings.Icons.DangerRadius),
		Masks:          s.bindWaveMasks(f, resources),
	}
	if !f.GPU.Caps.CPUShaders {
		f.GPU.Dispatch2D(shader, parameters.Rect.Size(), gpu.BindStrict(parameters))
		return
	}

	// On a CPU an invocation that returns early is not cheaper, so only the blocks in reach are dispatched.
	blocks, blockCount := listWaveBlocks(f, parameters.Rect, parameters.Masks)
	parameters.Blocks = blocks.View(gpu.R32UI)
	f.GPU.Dispatch1D(shader, blockCount*blockWidth*blockHeight, gpu.BindStrict(parameters))
}

// listWaveBlocks returns the blocks of rect that the wave may touch. It waits for the device.
func listWaveBlocks(f *frame.Frame, rect image.Rectangle, masks gpu.Bindings) (blocks *gpu.Buffer, blockCount int) {
	gridSize := image.Pt((rect.Dx()+blockWidth-1)/blockWidth, (rect.Dy()+blockHeight-1)/blockHeight)
	count := []uint32{0}
	blocks = f.Arena.Buffer(gpu.R32UI.Size * (1 + gridSize.X*gridSize.Y))
	blocks.Write(0, gpu.Bytes(count))

	parameters := waveBlocksParameters{Rect: rect, Blocks: blocks, Masks: masks}
	f.GPU.Dispatch2D(waveBlocksShader, gridSize, gpu.BindStrict(parameters))
	blocks.Read(gpu.Bytes(count))
	return blocks, int(count[0])
}

// computeWaveRect returns the pixels that a wave of radius may touch, including its front line.
func (s *Scanner) computeWaveRect(f *frame.Frame, radius float64) image.Rectangle {
	bounds := s.settings.Sector.computeBounds(radius)
	rect := f.View.BoxRect(intersectBoxes(bounds, f.Pose.Bounds()))
	if rect.Empty() {
		return rect
	}
	padding := int(f.Settings.ScaleToOutputHeight(s.settings.Wave.FrontWidth)) + 1
	return rect.Inset(-padding).Intersect(f.CoveredRect)
}

func (s *Scanner) bindWaveMasks(f *frame.Frame, resources graph.Scope) gpu.Bindings {
	wave, sector := s.settings.Wave, s.settings.Sector
	frontRadius := s.settings.frontRadiusAt(f.Time)
	frontLineRadius := frontRadius
	if wave.IsFrontSnapped {
		frontLineRadius -= math.Mod(frontRadius, wave.LineSpacing)
	}
	frontWidth := f.Settings.ScaleToOutputHeight(wave.FrontWidth)
	if frontLineRadius == 0 {
		frontWidth = 0
	}
	toStartAndLength := func(fade [2]float64) mgl64.Vec2 {
		return mgl64.Vec2{s.toSceneLength(fade[0]), s.toSceneLength(fade[1] - fade[0])}
	}

	return gpu.Bind(waveMaskParameters{
		Origin:          f.Scene.Space.FromWorld(sector.Origin),
		Forward:         sector.Forward,
		ArcVersine:      1 - math.Cos(sector.HalfAngle),
		SideSoftness:    wave.SideSoftness,
		FrontRadius:     s.toSceneLength(frontRadius),
		FrontLineRadius: s.toSceneLength(frontLineRadius),
		FrontWidth:      frontWidth,
		LineSpacing:     s.toSceneLength(wave.LineSpacing),
		LineWidth:       f.Settings.ScaleToOutputHeight(wave.LineWidth),
		GlowWidth:       s.toSceneLength(min(wave.GlowWidth, frontRadius)),
		DarkenWidth:     s.toSceneLength(wave.DarkenWidth),
		NearFade:        toStartAndLength(wave.NearFade),
		TrailFade:       toStartAndLength(wave.TrailFade),
		FilterRadius:    int(math.Round(f.Settings.ScaleToOutputHeight(wave.SilhouetteWidth))),
		FloorHeight:     f.Scene.Space.FromWorld(f.Settings.SubjectBounds.Min).Y() + 1e-4,
		Depths:          bindDepths(f, resources),
	})
}
