package vp9

import "math"

const (
	// MaxQuantizer is the coarsest quantizer.
	MaxQuantizer = 63
	// QuantizerStepsPerHalving is the approximate quantizer increase that halves the size of a frame.
	QuantizerStepsPerHalving = 11
)

// RateControl gives complex frames, which mask their errors, a coarser quantizer than simple frames. It replaces the
// rate control of libvpx, which needs seconds of video to converge. The zero value is lossless.
type RateControl struct {
	MinQuantizer, MaxQuantizer int
	TargetFrameBytes           float64
}

// keyFrameQuantizer is biased toward MinQuantizer, because static regions keep the quality of the key frame.
func (r RateControl) keyFrameQuantizer() int {
	return r.MinQuantizer + (r.MaxQuantizer-r.MinQuantizer)/3
}

// nextQuantizer corrects half of the logarithmic size error of a frame that was encoded with quantizer.
func (r RateControl) nextQuantizer(quantizer, frameBytes int) int {
	if r.MinQuantizer == r.MaxQuantizer {
		return quantizer
	}
	step := math.Round(QuantizerStepsPerHalving * math.Log2(float64(frameBytes)/r.TargetFrameBytes) / 2)
	return min(max(quantizer+int(step), r.MinQuantizer), r.MaxQuantizer)
}
