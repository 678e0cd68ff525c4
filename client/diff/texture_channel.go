package diff

import (
	"fmt"
	"math"
	"slices"

	"glimpse/scene"
)

const (
	// minCorrelation is the correlation from which two channels are versions of one image. That of unrelated images is
	// near 0.
	minCorrelation = 0.5
	// outlierCount is the number of samples that may exceed a signal's amplitude.
	outlierCount = 3
)

var channelNames = [...]string{"red", "green", "blue", "alpha"}

// parameterComponent is a scalar parameter of a material, or one component of a vector.
type parameterComponent struct {
	name      string
	component int
}

type materialID struct {
	name  string
	index int
}

func (id materialID) String() string {
	if id.name == "" {
		return fmt.Sprintf("material #%d", id.index)
	}
	return fmt.Sprintf("material %q", id.name)
}

// textureChannel is a channel of an image, as one material uses it.
type textureChannel struct {
	material  materialID
	parameter parameterComponent
	index     int // in channelNames
	signal    *signal
	factor    float64
}

func newTextureChannel(material materialID, parameter scene.TexturedParameter, signals signalCache) textureChannel {
	channel := textureChannel{
		material:  material,
		parameter: parameterComponent{name: parameter.Name, component: parameter.Channel},
		index:     parameter.Channel,
		signal:    signals.getSignal(parameter.Image, parameter.Channel),
		factor:    float64(parameter.Factor),
	}
	if parameter.Name == "roughness" {
		channel.parameter.component = 0 // It is green in a metallic-roughness texture, and alpha as glossiness.
	}
	return channel
}

func (c textureChannel) hasSameValues(other textureChannel) bool {
	return c.signal == other.signal && c.factor == other.factor
}

// getAmplitude returns the amplitude of the parameter, in 8-bit levels.
func (c textureChannel) getAmplitude() float64 { return math.Abs(c.factor) * c.signal.amplitude }

func (c textureChannel) isUniform() bool { return c.getAmplitude() < minAmplitude }

// correlate returns the Pearson correlation of the values of two parameters, or 0 if one is constant.
func (c textureChannel) correlate(other textureChannel) float64 {
	var sum float32
	for i, value := range c.signal.standardScores {
		sum += value * other.signal.standardScores[i]
	}
	return math.Copysign(1, c.factor*other.factor) * float64(sum) / scene.TextureSampleCount
}

// isRelated reports whether other is a version of c, which may be inverted, or whether both images are uniform.
func (c textureChannel) isRelated(other textureChannel) bool {
	return max(c.signal.amplitude, other.signal.amplitude) < minAmplitude ||
		math.Abs(c.correlate(other)) >= minCorrelation
}

// signal holds the samples of one channel of an image.
type signal struct {
	standardScores [scene.TextureSampleCount]float32
	// amplitude is the largest distance from the mean, without outliers. Unlike the standard deviation, it is not small
	// if the detail covers little of the image, as the seams in a normal map do.
	amplitude float64
}

type signalCache struct {
	images  [][]byte
	signals map[[2]int]*signal // by image and channel
}

func (c signalCache) getSignal(image, channel int) *signal {
	key := [2]int{image, channel}
	if c.signals[key] == nil {
		c.signals[key] = newSignal(c.images[image], channel)
	}
	return c.signals[key]
}

func newSignal(rgbaSamples []byte, channel int) *signal {
	getValue := func(i int) float64 { return float64(rgbaSamples[len(channelNames)*i+channel]) }
	var mean, meanSquare float64
	for i := range scene.TextureSampleCount {
		mean += getValue(i) / scene.TextureSampleCount
		meanSquare += getValue(i) * getValue(i) / scene.TextureSampleCount
	}

	result := &signal{}
	deviation := math.Sqrt(max(meanSquare-mean*mean, 0))
	if deviation == 0 {
		return result
	}
	distances := make([]float64, scene.TextureSampleCount)
	for i := range distances {
		result.standardScores[i] = float32((getValue(i) - mean) / deviation)
		distances[i] = math.Abs(getValue(i) - mean)
	}
	slices.Sort(distances)
	result.amplitude = distances[len(distances)-1-outlierCount]
	return result
}
