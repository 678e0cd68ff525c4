package xray

import "math"

// GetTimeline returns the default time of a still and the default duration of a video, in seconds. They follow the
// first group with an animated lava lamp, and are 0 if there is none.
func GetTimeline(groups []Group) (time, duration float64) {
	// A classic band covers the most area when its phase equals the mean of the noise.
	const noiseMean, minDuration, maxDuration = 0.4375, 4, 60
	for _, group := range groups {
		style := group.Style
		if speed := math.Abs(style.Speed); style.Material == MaterialLavaLamp && speed > 0 {
			time = fract(math.Copysign(noiseMean, style.Speed)) / speed
			duration = math.Ceil(minDuration*speed) / speed // a whole number of loops
			return min(time, maxDuration), min(duration, maxDuration)
		}
	}
	return 0, 0
}

func fract(x float64) float64 { return x - math.Floor(x) }
