package valley

import (
	"math"

	"glimpse/samples/procedural"
)

// The ground colors are sRGB values in [0, 1], as the terrain texture stores them.
var (
	mossColor     = vec3{0.37, 0.43, 0.22}
	darkMossColor = vec3{0.2, 0.28, 0.17}
	dryMossColor  = vec3{0.53, 0.5, 0.28}
	basaltColor   = vec3{0.25, 0.26, 0.28}
	ashColor      = vec3{0.19, 0.19, 0.2}
	gravelColor   = vec3{0.43, 0.43, 0.41}
	soilColor     = vec3{0.41, 0.385, 0.32}
	snowColor     = vec3{0.92, 0.94, 0.96}
)

// computeGroundColor blends the material layers at a point of the terrain. The relief is that of computeTerrain.
func computeGroundColor(position vec3, normalY, relief float64) vec3 {
	const occlusionRange = 70 // no occluder is farther from the origin
	x, y, z := position.Elem()
	distance := math.Sqrt(x*x + z*z)

	// Three bands of noise. The frequency of the highest decreases with distance, as the texel density does.
	coarse := procedural.FBM(x/15, z/15, 2)
	fine := procedural.FBM(x/3, (z-y)/3, 4)
	grainFrequency := 5 / math.Sqrt(1+distance*(0.3+0.004*distance))
	grain := procedural.FBM(x*grainFrequency, (z-y)*grainFrequency, 2)

	mossMask := procedural.Smoothstep(-0.55, 0.3, coarse+0.7*fine+0.5*relief+0.6*grain)
	color := procedural.Mix(darkMossColor, mossColor, mossMask)

	dryMask := procedural.Smoothstep(0.1, 0.8, 0.6*procedural.Noise(x/11+40, z/11)+0.6*fine+0.3*grain)
	color = procedural.Mix(color, dryMossColor, 0.75*dryMask)

	bareness := procedural.FBM(x/9-20, z/9, 2) + 0.7*fine + 0.35*grain - 0.4*procedural.Smoothstep(9, 4, distance)
	bareColor := procedural.Mix(ashColor, gravelColor, 0.25+0.5*grain)
	color = procedural.Mix(color, bareColor, procedural.Smoothstep(0.28, 0.42, bareness))

	rockMask := procedural.Smoothstep(0.35, 0.41, 1-normalY+y/170-0.33*relief+0.2*bareness+0.06*grain)
	color = procedural.Mix(color, basaltColor.Mul(1+0.4*fine+0.25*relief+0.3*grain), rockMask)

	snowMask := procedural.Smoothstep(51, 53, y-24*relief+13*fine+4*grain)
	color = procedural.Mix(color, snowColor, snowMask)

	trailMask := procedural.Smoothstep(0.5, 0.22, computeTrailDistance(x, z)+0.3*fine+0.22*grain)
	color = procedural.Mix(color, soilColor.Mul(1+0.35*grain+0.2*fine), 0.9*trailMask)

	wetness := procedural.Smoothstep(0.2, 0.05, math.Abs(y))
	beachColor := procedural.Mix(ashColor, gravelColor, 0.45+0.5*fine+0.6*grain-0.45*wetness)
	color = procedural.Mix(beachColor, color, procedural.Smoothstep(0.42, 0.52, y+0.5*fine+0.12*grain))

	if distance < occlusionRange {
		color = color.Mul(computeSkyVisibility(x, z))
	}
	return color
}

// computeSkyVisibility approximates the ambient occlusion of the porter, the boulders and the tall grass.
func computeSkyVisibility(x, z float64) float64 {
	porter := circle{x: 0, z: 0, radius: 0.3}
	visibility := 1 - 0.45*porter.computeFalloff(x, z, 2.4)
	for _, boulder := range boulders {
		visibility *= 1 - 0.45*boulder.computeFalloff(x, z, 1.7)
	}
	for _, patch := range grassPatches {
		visibility *= 1 - 0.25*patch.computeFalloff(x, z, 1.5)
	}
	return visibility
}

// computeFalloff returns 1 near the center of c, decreasing to 0 at extent times its radius.
func (c circle) computeFalloff(x, z, extent float64) float64 {
	dx, dz := (x-c.x)/c.radius, (z-c.z)/c.radius
	distanceSquared := dx*dx + dz*dz
	if distanceSquared >= extent*extent {
		return 0
	}
	return procedural.Smoothstep(extent, 0.4*extent, math.Sqrt(distanceSquared))
}
