package frame

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
	"glimpse/scene/camera"
)

// Settings holds every parameter of a render as a plain value: nothing is optional or left to a default.
type Settings struct {
	Size        image.Point // of one view, in pixels
	SampleCount int         // per pixel: 1, 4 or 16
	Views       []View
	// Bounds contains everything that is drawn, in world space, over all views. It determines depth ranges.
	Bounds scene.Box
	// SubjectBounds is the part of Bounds without invisible geometry and backdrops, such as a ground plane or a sky
	// sphere. Default sizes and shadow maps derive from it.
	SubjectBounds scene.Box
	// DepthRange is the zero value to derive the range of quantized depth from Bounds.
	DepthRange DepthRange
	Outputs    []Output // the images that each frame produces
	Background Background
	Lighting   Lighting
	Exposure   float64
	// BloomStrength is 0 to disable bloom.
	BloomStrength float64
	ToneMap       ToneMap
	// ToneMapsUnlit is false to show unlit surfaces in their base color.
	ToneMapsUnlit bool
	Seed          int
	// CollectReport makes effects measure what their Report methods return.
	CollectReport bool
	PathTracing   PathTracing
}

// View is the time and camera of one frame.
type View struct {
	Time   float64 // in seconds
	Camera camera.Camera
}

// Background is what shows behind the scene.
type Background struct {
	Color       color.NRGBA // sRGB; zero if the background is transparent
	LinearColor mgl64.Vec3  // Color in linear RGB
	// ShowsEnvironment draws the environment in place of Color in the final image.
	ShowsEnvironment bool
	EnvironmentBlur  float64 // from 0 to 1
	// GradientEnd is the color at the bottom or, if IsRadialGradient, in the corners. It is zero without a gradient.
	GradientEnd      color.NRGBA
	IsRadialGradient bool
}

// HasGradient reports whether the final image's background varies from Color to GradientEnd.
func (b Background) HasGradient() bool { return b.GradientEnd.A != 0 }

// IsTransparent reports whether pixels that the scene does not cover have an alpha of 0.
func (b Background) IsTransparent() bool { return b.Color.A == 0 }

// ToneMap selects the curve from scene-referred to display-referred color.
type ToneMap int

// The tone maps of shaders/output/tonemap.glsl.
const (
	ToneMapNone ToneMap = iota
	ToneMapNeutral
	ToneMapACES
	ToneMapAgX
)

// HasOutput reports whether one of s.Outputs is aov.
func (s *Settings) HasOutput(aov AOV) bool {
	return slices.ContainsFunc(s.Outputs, func(output Output) bool { return output.AOV == aov })
}

// ScaleToOutputHeight converts a size in pixels at a height of 720 to the output's height. It does not reduce a size
// below one pixel.
func (s *Settings) ScaleToOutputHeight(size float64) float64 {
	const referenceHeight = 720
	return max(size*float64(s.Size.Y)/referenceHeight, min(size, 1))
}
