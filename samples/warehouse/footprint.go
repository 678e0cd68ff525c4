package warehouse

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// footprint is an axis-aligned rectangle on the floor, centered on (x, z).
type footprint struct {
	x, z, width, depth float64
}

// mergeAtCenter merges parts and translates their origin to the center of the footprint.
func (f footprint) mergeAtCenter(parts ...scene.Primitive) scene.Primitive {
	return procedural.Translate(shape.Merge(parts...), vec3{f.x, 0, f.z})
}

// computeOcclusion approximates the ambient occlusion at (x, z) of an object that stands on the footprint.
func (f footprint) computeOcclusion(x, z float64) float64 {
	const maxOcclusion, falloffDistance = 0.7, 0.4
	distance := math.Hypot(max(0, math.Abs(x-f.x)-f.width/2), max(0, math.Abs(z-f.z)-f.depth/2))
	return maxOcclusion * math.Exp(-distance/falloffDistance)
}
