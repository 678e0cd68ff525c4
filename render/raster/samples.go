package raster

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
)

// Pattern is the positions of four samples in a pixel. The zero value is a single sample at the center.
type Pattern struct {
	x, y mgl64.Vec4
}

// newPattern converts from coordinates in sixteenths of a pixel.
func newPattern(x, y mgl64.Vec4) Pattern { return Pattern{x: x.Mul(1.0 / 16), y: y.Mul(1.0 / 16)} }

// Patterns returns one pattern for each pass that is needed to take sampleCount samples per pixel: 1, 4 or 16. The
// positions are those of Direct3D's standard patterns.
func Patterns(sampleCount int) []Pattern {
	switch sampleCount {
	case 4:
		return []Pattern{newPattern(mgl64.Vec4{6, 14, 2, 10}, mgl64.Vec4{2, 6, 10, 14})}
	case 16:
		// Each pass covers one quadrant of the pixel, so that shading is supersampled too.
		return []Pattern{
			newPattern(mgl64.Vec4{7.5, 3.5, 4.5, 1.5}, mgl64.Vec4{5.5, 6.5, 2.5, 0.5}),
			newPattern(mgl64.Vec4{12.5, 11.5, 8.5, 15.5}, mgl64.Vec4{7.5, 3.5, 1.5, 4.5}),
			newPattern(mgl64.Vec4{5.5, 6.5, 2.5, 0.5}, mgl64.Vec4{10.5, 14.5, 12.5, 8.5}),
			newPattern(mgl64.Vec4{9.5, 10.5, 13.5, 14.5}, mgl64.Vec4{9.5, 13.5, 11.5, 15.5}),
		}
	default:
		return []Pattern{{}}
	}
}

// CombinePatterns returns the pattern that consists of the sample at sampleIndex of each of four patterns.
func CombinePatterns(patterns []Pattern, sampleIndex int) Pattern {
	var combined Pattern
	for index, pattern := range patterns {
		combined.x[index] = pattern.x[sampleIndex]
		combined.y[index] = pattern.y[sampleIndex]
	}
	return combined
}

func (p Pattern) isSingleSample() bool { return p == Pattern{} }

// elementShift returns the base-2 logarithm of elementSize.
func (p Pattern) elementShift() int {
	if p.isSingleSample() {
		return 1
	}
	return 0
}

// elementSize returns the width and height of an element in pixels.
func (p Pattern) elementSize() int { return 1 << p.elementShift() }

// toElementSpace returns the positions of an element's four samples, as fractions of the element.
func (p Pattern) toElementSpace() Pattern {
	if p.isSingleSample() {
		return newPattern(mgl64.Vec4{4, 12, 4, 12}, mgl64.Vec4{4, 4, 12, 12})
	}
	return p
}

type sampleParameters struct {
	SampleX mgl64.Vec4
	SampleY mgl64.Vec4
}

// Bindings returns the sample positions for raster/visibility.glsl. A single sample is repeated four times.
func (p Pattern) Bindings() gpu.Bindings {
	if p.isSingleSample() {
		p = newPattern(mgl64.Vec4{8, 8, 8, 8}, mgl64.Vec4{8, 8, 8, 8})
	}
	return gpu.Bind(sampleParameters{SampleX: p.x, SampleY: p.y})
}
