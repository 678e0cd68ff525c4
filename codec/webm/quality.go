package webm

import (
	"image/color"
	"math"

	"glimpse/codec/encoding"
	"glimpse/codec/internal/video"
	"glimpse/codec/vp9"
)

// The default quality of 80 corresponds to 1.2 Mbit/s at 720p and 30 frames per second.
const (
	referenceQuantizer  = 18
	referenceFrameBytes = 5000
	referencePixelCount = 1280 * 720
)

// chooseColorSettings maps the quality option to the settings of the color stream.
func chooseColorSettings(options encoding.Options) (vp9.Format, vp9.RateControl) {
	if options.Quality == encoding.LosslessQuality {
		return vp9.YUV444, vp9.RateControl{}
	}
	// Quality 1 maps to vp9.MaxQuantizer, 80 to referenceQuantizer, and only 100 to 0.
	loss := float64(encoding.LosslessQuality-options.Quality) / (encoding.LosslessQuality - 1)
	quantizer := int(math.Round(vp9.MaxQuantizer * math.Pow(loss, 0.78)))
	if len(options.Palette) > 0 {
		quantizer = chooseDitherQuantizer(options.Palette, loss)
		return vp9.YUV420, vp9.RateControl{MinQuantizer: quantizer, MaxQuantizer: quantizer}
	}

	// Most bits are spent on edges, whose length grows more slowly than the area.
	relativeArea := float64(options.Width*options.Height) / referencePixelCount
	qualityScale := math.Exp2(float64(referenceQuantizer-quantizer) / vp9.QuantizerStepsPerHalving)
	targetFrameBytes := referenceFrameBytes * math.Pow(relativeArea, 0.6) * qualityScale

	// A small image has a higher proportion of edges, so it needs a finer quantizer for the same visual quality.
	quantizer = int(math.Ceil(float64(quantizer) * math.Pow(min(relativeArea, 1), 0.2)))
	return vp9.YUV420, vp9.RateControl{
		MinQuantizer:     quantizer,
		MaxQuantizer:     min(quantizer*5/3, vp9.MaxQuantizer),
		TargetFrameBytes: targetFrameBytes,
	}
}

// chooseDitherQuantizer returns the quantizer of video with a palette.
func chooseDitherQuantizer(palette []color.NRGBA, loss float64) int {
	const (
		referenceContrast = 200
		stepsPerDoubling  = 9 // the quantizer increase that doubles the error, at this end of the range
	)
	// At the reference contrast, the default quality maps to 43, and dots start to flip at 50.
	quantizer := vp9.MaxQuantizer * math.Pow(loss, 0.24)
	quantizer += stepsPerDoubling * math.Log2(video.MeasureContrast(palette)/referenceContrast)
	return min(max(int(math.Round(quantizer)), 1), vp9.MaxQuantizer)
}
