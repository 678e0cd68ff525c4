package resolve

import (
	"math"

	"glimpse/request"
	"glimpse/scene"
)

const (
	// maxIlluminance is the illuminance at which a white surface saturates.
	maxIlluminance = math.Pi
	// minHeadroom is the illuminance that a model's lights may add even if other light already saturates the image.
	minHeadroom = 1.0
)

// chooseLightScale returns the factor on a model's lights: 1, or less if they would overexpose the image. Exporters
// that follow the glTF specification write lux and candela, so their sun is in the thousands where the default is 2.
// An exposure below 1 makes room for such lights, but one above 1 still brightens the image.
func chooseLightScale(lights []scene.PosedLight, bounds scene.Box, lighting request.Lighting) float64 {
	exposure := min(*lighting.Exposure, 1)
	var totalIlluminance float64
	for _, light := range lights {
		totalIlluminance += estimateIlluminance(light, bounds) * exposure
	}
	otherIlluminance := (*lighting.Sun.Intensity + math.Pi*(*lighting.Environment.Intensity)) * exposure
	headroom := max(maxIlluminance-otherIlluminance, minHeadroom)
	return headroom / max(totalIlluminance, headroom)
}

// estimateIlluminance returns what light contributes at a typical point within bounds.
func estimateIlluminance(light scene.PosedLight, bounds scene.Box) float64 {
	intensity := light.Intensity * max(light.Color[0], light.Color[1], light.Color[2])
	if light.Kind == scene.Directional {
		return intensity
	}
	// Even a light at the center is a quarter of the diagonal away from most surfaces.
	distance := max(light.Position.Sub(bounds.Center()).Len(), bounds.Diagonal()/4, 1e-9)
	if light.Range > 0 && light.Range < distance {
		return 0
	}
	return intensity / (distance * distance)
}
