package scanner

import (
	"image"
	"math"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/graph"
	"glimpse/shaders"
)

const (
	iconGroupWidth = 32 // local_size_x of icons.comp

	bobAmplitude = 0.06 // relative to the spacing of the grid
	bobRate      = 0.75 // in radians per second

	// Sizes in pixels at an image height of 720.
	minDotSize    = 2.75
	maxFlashWidth = 60
	// minDotSizeInOutput keeps a dot from twinkling in a small image.
	minDotSizeInOutput = 1.5
)

var (
	iconsShader          = shaders.From(files, "icons.comp")
	compositeIconsShader = shaders.From(files, "composite_icons.comp")
)

type iconParameters struct {
	Icons          *gpu.Texture
	Fragments      *gpu.Image
	FrontRadius    float64
	Time           float64
	PulseTime      float64
	Opacity        float64
	DangerAlpha    float64
	DangerRadius   float64
	OriginDepth    float64
	IconSize       float64
	BobHeight      float64
	MinDotHalfSize float64
	FlashWidth     float64
	FlashAlpha     float64
	Depths         gpu.Bindings
}

type compositeIconsParameters struct {
	Fragments *gpu.Image
	Colors    *gpu.Texture
	Target    *gpu.Image
}

// newIconPasses returns the passes that draw icons, the result of classifyGround. It is nil for an empty grid.
func (s *Scanner) newIconPasses(first *frame.Frame, icons *gpu.Buffer) []frame.Pass {
	colors := first.Plan.RequestArena.BufferOf(gpu.Bytes(newIconColors(s.settings.Icons))).View(gpu.RGBA32F)
	draw := func(f *frame.Frame, resources graph.Scope, target *gpu.Image) {
		if icons == nil || f.Time <= 0 || s.iconOpacityAt(f.Time) == 0 {
			return
		}
		fragments := s.rasterizeIcons(f, resources, icons)
		defer f.Arena.ReleaseBuffers(fragments.Buffer)
		f.GPU.Dispatch2D(compositeIconsShader, f.Settings.Size, gpu.BindStrict(compositeIconsParameters{
			Fragments: fragments,
			Colors:    colors,
			Target:    target,
		}))
	}
	return []frame.Pass{newStagePass(iconsStage, draw, depthImage), newOverlayPass("scanner_icons", draw)}
}

func (s *Scanner) iconOpacityAt(time float64) float64 {
	if !s.settings.Icons.IsEnabled {
		return 0
	}
	return s.settings.Icons.Opacity * s.settings.Timeline.iconOpacityAt(time)
}

// rasterizeIcons returns an image with one packed fragment of icon_fragment.glsl for each pixel.
func (s *Scanner) rasterizeIcons(f *frame.Frame, resources graph.Scope, icons *gpu.Buffer) *gpu.Image {
	settings, camera := s.settings.Icons, f.View.Camera
	opacity := s.iconOpacityAt(f.Time)
	fragments := f.Arena.Image(gpu.R32UI, f.Settings.Size).Clear()
	f.GPU.Dispatch2D(iconsShader, image.Pt(len(s.grid.cells)*iconGroupWidth, 1), gpu.BindStrict(iconParameters{
		Icons:          icons.View(gpu.RGBA32F),
		Fragments:      fragments,
		FrontRadius:    s.toSceneLength(s.settings.frontRadiusAt(f.Time)),
		Time:           f.Time,
		PulseTime:      f.Time / s.settings.Timeline.PulseDuration,
		Opacity:        opacity,
		DangerAlpha:    1 - settings.Flicker*(0.5+0.5*math.Sin(2*math.Pi*settings.FlickerRate*f.Time)),
		DangerRadius:   s.toSceneLength(settings.DangerRadius),
		OriginDepth:    s.settings.Sector.Origin.Sub(camera.Eye).Dot(camera.Forward()) * f.Scene.Space.Scale,
		IconSize:       s.toSceneLength(settings.Size),
		BobHeight:      s.toSceneLength(settings.Spacing) * bobAmplitude * math.Sin(bobRate*f.Time),
		MinDotHalfSize: max(f.Settings.ScaleToOutputHeight(minDotSize), minDotSizeInOutput) / 2,
		FlashWidth:     f.Settings.ScaleToOutputHeight(maxFlashWidth),
		FlashAlpha:     opacity * min(settings.DangerFlash, 1),
		Depths:         bindDepths(f, resources),
	}))
	return fragments
}
