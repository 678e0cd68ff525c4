package valley

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
)

const detailTextureSize = 256

// addDetailTextures adds a tileable gray color map and the matching normal map, for the bumps of moss on lava.
func addDetailTextures(model *scene.Model) (colorMap, normalMap *scene.Texture) {
	const size = detailTextureSize
	heights := make([]float64, size*size)
	for i := range heights {
		heights[i] = computeDetailHeight(i%size, i/size)
	}
	getHeight := func(x, y int) float64 { return heights[y%size*size+x%size] }

	colorMap = procedural.AddTexture(model, size, func(x, y int) vec3 {
		return procedural.Gray(0.84 + 0.2*getHeight(x, y) + 0.16*(procedural.Hash(x, y)-0.5))
	})
	normalMap = procedural.AddTexture(model, size, func(x, y int) vec3 {
		height := getHeight(x, y)
		normal := vec3{height - getHeight(x+1, y), getHeight(x, y+1) - height, 0.36}.Normalize()
		return procedural.Mix(normal, vec3{1, 1, 1}, 0.5) // maps [-1, 1] to [0, 1]
	})
	return colorMap, normalMap
}

// computeDetailHeight returns tileable turbulence at a texel, with a mean of about 0.
func computeDetailHeight(x, y int) float64 {
	const gain, meanAbsNoise = 0.62, 0.37
	var height float64
	amplitude := 1.0
	for period := 8; period <= detailTextureSize/2; period *= 2 {
		frequency := float64(period) / detailTextureSize
		u := float64(x)*frequency + 3.7*amplitude
		v := float64(y)*frequency + 5.3*amplitude
		height += amplitude * (math.Abs(procedural.PeriodicNoise(u, v, period)) - meanAbsNoise)
		amplitude *= gain
	}
	return height
}
