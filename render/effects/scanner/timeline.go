package scanner

import "github.com/go-gl/mathgl/mgl64"

// Easing selects the curve from time to the radius of the wavefront.
type Easing int

// The easing curves.
const (
	EasingBurst Easing = iota
	EasingLinear
)

// iconFadeFraction is the part of the last pulse over which the icons fade out.
const iconFadeFraction = 0.4

// Timeline holds the timing of a scan, in seconds.
type Timeline struct {
	SweepDuration float64
	FadeDuration  float64
	Easing        Easing
	PulseCount    int // of the icons; 0 if they are not drawn
	PulseDuration float64
}

// Duration returns the time from which nothing of the scan is visible.
func (t Timeline) Duration() float64 { return max(t.SweepDuration+t.FadeDuration, t.iconsEndTime()) }

func (t Timeline) iconsEndTime() float64 { return float64(t.PulseCount) * t.PulseDuration }

// waveOpacityAt is 1 during the sweep, and then decreases linearly to 0.
func (t Timeline) waveOpacityAt(time float64) float64 {
	if time <= t.SweepDuration {
		return 1
	}
	return max(1-(time-t.SweepDuration)/t.FadeDuration, 0)
}

// iconOpacityAt is 1 until the end of the last pulse, where it decreases linearly to 0.
func (t Timeline) iconOpacityAt(time float64) float64 {
	return mgl64.Clamp((t.iconsEndTime()-time)/(iconFadeFraction*t.PulseDuration), 0, 1)
}

// frontRadiusAt returns the radius of the wavefront in world units.
func (s *Settings) frontRadiusAt(time float64) float64 {
	progress := mgl64.Clamp(time/s.Timeline.SweepDuration, 0, 1)
	if s.Timeline.Easing == EasingLinear {
		return s.Range * progress
	}
	return s.Range * evaluateBurst(progress)
}

// burstKnots defines Liu's easing curve, a cubic Hermite spline.
var burstKnots = []struct{ x, y, slope float64 }{
	{x: 0, y: 0, slope: 0},
	{x: 0.156, y: 0.035, slope: 0.64},
	{x: 0.2, y: 0.1, slope: 2.89},
	{x: 1, y: 1, slope: 0},
}

// evaluateBurst evaluates the spline at x in [0, 1].
func evaluateBurst(x float64) float64 {
	index := 1
	for x > burstKnots[index].x {
		index++
	}
	start, end := burstKnots[index-1], burstKnots[index]
	width := end.x - start.x
	t := (x - start.x) / width
	return start.y + (end.y-start.y)*t*t*(3-2*t) + width*t*(1-t)*(start.slope*(1-t)-end.slope*t)
}
