package valley

import (
	"math"

	"glimpse/samples/procedural"
)

var peaks = []struct{ x, z, height, radius float64 }{
	{x: -112, z: -128, height: 52, radius: 100},
	{x: -95, z: -35, height: 36, radius: 75},
	{x: -75, z: -232, height: 40, radius: 80},
	{x: -44, z: -74, height: 9, radius: 30},
	{x: 122, z: -165, height: 58, radius: 105},
	{x: 112, z: -62, height: 34, radius: 72},
	{x: 52, z: -98, height: 11, radius: 34},
	{x: 26, z: -288, height: 72, radius: 112},
	{x: -60, z: 110, height: 40, radius: 90},
	{x: 120, z: 90, height: 45, radius: 85},
}

// computeHeight returns the height of the terrain.
func computeHeight(x, z float64) float64 {
	height, _ := computeTerrain(x, z)
	return height
}

// computeTerrain returns the height of the terrain and its erosion relief, from -1 in a gully to 1 on a ridge.
func computeTerrain(x, z float64) (height, relief float64) {
	mountains := computeMountainHeight(x, z)
	if mountains > 0 {
		slopeX := computeMountainHeight(x+1, z) - mountains
		slopeZ := computeMountainHeight(x, z+1) - mountains
		relief = computeErosion(x, z, slopeX, slopeZ) * procedural.Smoothstep(0, 14, mountains)
		roughness := 2.2 * procedural.Smoothstep(4, 30, mountains) * procedural.FBM(x/9, z/9, 3)
		mountains += (3+mountains/25)*relief + roughness
	}

	shoreDistance := computeShoreDistance(x, z)
	mountainMask := procedural.Smoothstep(-8, 26, shoreDistance+mountains/2)
	riverBed := -computeRiverDepth(z) * (1 - math.Exp(min(shoreDistance, 0)/3.2))
	riverBank := 0.12 * min(max(shoreDistance, 0), 1.5)

	porterHill := 7.4 * math.Exp(-math.Hypot(math.Hypot((x+3)/1.5, z-3), 5)/13+0.4)
	valleyFloor := 1.1 + 1.3*procedural.FBM(x/15, z/15, 3) + 0.2*procedural.FBM(x/1.6, z/1.6, 2)
	landMask := procedural.Smoothstep(-0.5, 9, shoreDistance)

	return mountains*mountainMask + riverBed + (porterHill+valleyFloor)*landMask + riverBank, relief
}

// computeMountainHeight returns the height before erosion: the root sum of squares of the peaks and of the ring of
// mountains that hides the edge of the terrain.
func computeMountainHeight(x, z float64) float64 {
	const warpAmplitude, warpWavelength = 11, 42
	ringHeight := (34 + 14*procedural.Noise(x/55, z/55)) * procedural.Smoothstep(215, 312, math.Hypot(x, z))
	warpedX := x + warpAmplitude*procedural.Noise(x/warpWavelength+3, z/warpWavelength)
	warpedZ := z + warpAmplitude*procedural.Noise(x/warpWavelength, z/warpWavelength+9)

	sumOfSquares := ringHeight * ringHeight
	for _, peak := range peaks {
		dx, dz := (warpedX-peak.x)/peak.radius, (warpedZ-peak.z)/peak.radius
		cone := 1.06 - math.Sqrt(dx*dx+dz*dz+0.004)
		if cone > 0 {
			height := peak.height * cone * (0.35 + 0.65*cone)
			sumOfSquares += height * height
		}
	}
	return math.Sqrt(sumOfSquares)
}

// computeErosion returns -1 in a gully and 1 on a ridge. It sums octaves of waves whose crests run downhill, and the
// slope of each octave steers the next, so the gullies branch (after Clay John's eroded terrain noise).
func computeErosion(x, z, slopeX, slopeZ float64) float64 {
	const (
		octaves    = 4
		lacunarity = 2.1
		gain       = 0.55
	)
	var relief float64
	wavelength, amplitude := 24.0, gain
	for range octaves {
		steepness := math.Hypot(slopeX, slopeZ) + 0.02
		contourX, contourZ := slopeZ/steepness, -slopeX/steepness
		cos, sin := blendPlaneWaves(x/wavelength, z/wavelength, contourX, contourZ)

		relief += amplitude * cos
		slopeX -= 0.5 * steepness * sin * contourX
		slopeZ -= 0.5 * steepness * sin * contourZ
		wavelength /= lacunarity
		amplitude *= gain
	}
	return relief
}

// blendPlaneWaves returns the weighted mean of plane waves with the given direction, each centered on a jittered point
// of one of the 3x3 lattice cells around (x, z).
func blendPlaneWaves(x, z, directionX, directionZ float64) (cos, sin float64) {
	const kernelRadiusSquared = 1.5
	weightSum := 1e-9
	for neighbor := range 9 {
		cellX := int(math.Floor(x)) + neighbor%3 - 1
		cellZ := int(math.Floor(z)) + neighbor/3 - 1
		dx := x - float64(cellX) - 0.25 - 0.5*procedural.Hash(cellX, cellZ)
		dz := z - float64(cellZ) - 0.25 - 0.5*procedural.Hash(cellZ, cellX+99)
		falloff := kernelRadiusSquared - dx*dx - dz*dz
		if falloff <= 0 {
			continue
		}

		weight := falloff * falloff * falloff
		waveSin, waveCos := math.Sincos(2 * math.Pi * (dx*directionX + dz*directionZ))
		cos += weight * waveCos
		sin += weight * waveSin
		weightSum += weight
	}
	return cos / weightSum, sin / weightSum
}

// computeTrailDistance returns the approximate distance to the trail that leads past the porter to the ford.
func computeTrailDistance(x, z float64) float64 {
	const minZ, maxZ = -22, 25
	bendBehind := 0.55 * z * procedural.Smoothstep(-3, 2, z)
	bendAhead := 0.42 * min(z, 0)
	meander := 0.5 * math.Sin(z/1.7) * procedural.Smoothstep(0, -3, z)
	return math.Abs(x-bendBehind+bendAhead-meander) + max(minZ-z, z-maxZ, 0)
}
