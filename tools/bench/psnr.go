package main

import (
	"fmt"
	"image"
	"math"
)

// psnrFrameStep is the interval between compared frames. It is coprime with the key frame interval of 15, so every
// position in a group of pictures is sampled equally.
const psnrFrameStep = 4

// lumaPSNR is the peak signal-to-noise ratio of the luma plane, in dB.
type lumaPSNR struct {
	wholeFrame  float64
	modelBounds float64 // within the model's bounding rectangle
}

// measurePSNR compares every psnrFrameStep-th frame of a 720p video with consecutive frames of its reference.
func (r *runner) measurePSNR(videoPath, referencePath string) (lumaPSNR, error) {
	actual, err := r.decodeLuma(videoPath, psnrFrameStep)
	if err != nil {
		return lumaPSNR{}, err
	}
	reference, err := r.decodeLuma(referencePath, 1)
	if err != nil {
		return lumaPSNR{}, err
	}

	expectedSize := r.getVideoFrameCount() / psnrFrameStep * size720p.pixelCount()
	if len(actual) != expectedSize || len(reference) != expectedSize {
		return lumaPSNR{}, fmt.Errorf("the video has %d bytes of luma and its reference has %d; expected %d",
			len(actual), len(reference), expectedSize)
	}
	return computePSNR(actual, reference, size720p), nil
}

// decodeLuma returns the concatenated luma planes of every frameStep-th frame of a video.
func (r *runner) decodeLuma(path string, frameStep int) ([]byte, error) {
	filter := fmt.Sprintf("framestep=%d,extractplanes=y", frameStep)
	return r.runProgram(nil, "ffmpeg", "-v", "error", "-i", path, "-vf", filter, "-vsync", "0", "-f", "rawvideo", "-")
}

// computePSNR compares two sequences of luma planes of the given size.
func computePSNR(actual, reference []byte, size imageSize) lumaPSNR {
	var wholeFrame, modelBounds squaredError
	for offset := 0; offset < len(reference); offset += size.pixelCount() {
		actualFrame := actual[offset:][:size.pixelCount()]
		referenceFrame := reference[offset:][:size.pixelCount()]
		wholeFrame.addSamples(actualFrame, referenceFrame)

		bounds := findModelBounds(referenceFrame, size.width)
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			start := y*size.width + bounds.Min.X
			end := start + bounds.Dx()
			modelBounds.addSamples(actualFrame[start:end], referenceFrame[start:end])
		}
	}
	return lumaPSNR{wholeFrame: wholeFrame.toPSNR(), modelBounds: modelBounds.toPSNR()}
}

// findModelBounds returns the bounding rectangle of the pixels that differ from the first, which is background.
func findModelBounds(frame []byte, width int) image.Rectangle {
	var bounds image.Rectangle
	for i, luma := range frame {
		if luma != frame[0] {
			x, y := i%width, i/width
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// squaredError accumulates a mean squared error.
type squaredError struct {
	sum, count float64
}

func (e *squaredError) addSamples(actual, reference []byte) {
	for i := range reference {
		difference := float64(actual[i]) - float64(reference[i])
		e.sum += difference * difference
	}
	e.count += float64(len(reference))
}

// toPSNR uses a sum of at least 1, because JSON cannot represent the infinite PSNR of identical images.
func (e *squaredError) toPSNR() float64 {
	return 10 * math.Log10(255*255*max(e.count, 1)/max(e.sum, 1))
}
