package valley

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
)

// boulders are the large rocks that frame the default view.
var boulders = []circle{
	{x: -4.9, z: -3.6, radius: 1.05},
	{x: -7.2, z: -5.2, radius: 1.9},
	{x: -3.5, z: -2.9, radius: 0.42},
	{x: 5.2, z: -5.5, radius: 0.85},
	{x: 6.5, z: -7, radius: 0.55},
	{x: 3.1, z: -0.4, radius: 0.36},
	{x: -9, z: -22, radius: 1.7},
	{x: -11.5, z: -24.5, radius: 2.5},
	{x: -6.4, z: -21, radius: 0.8},
	{x: 3.2, z: -14, radius: 0.8},
	{x: 17, z: -37, radius: 2.4},
	{x: 20.5, z: -36, radius: 1.5},
	{x: -22, z: -44, radius: 2.8},
	{x: -18, z: -15, radius: 1.5},
	{x: 9, z: -52, radius: 1.7},
	{x: 27, z: -58, radius: 3},
	{x: -19, z: -85, radius: 2.6},
	{x: 12, z: -4, radius: 1.3},
}

func addRocks(model *scene.Model, colorMap, normalMap *scene.Texture) {
	const dryRoughness, wetRoughness = 0.85, 0.42
	addInstances := func(name string, roughness float32, rock rockShape, instances []scene.Transform) int {
		material := procedural.NewDielectric(name, procedural.White, roughness)
		material.Textures[scene.BaseColorMap] = colorMap
		material.Textures[scene.NormalMap] = normalMap
		material.NormalScale = roughness
		return procedural.AddInstanced(model, material, rock.build(), instances)
	}
	random := &procedural.Random{Seed: 3}

	// The boulders alternate between two meshes.
	var large [2][]scene.Transform
	for i, boulder := range boulders {
		large[i%2] = append(large[i%2], placeOnTerrain(random, boulder))
	}
	addInstances("boulders", dryRoughness, rockShape{seed: 1, subdivisions: 5, mossOpacity: 1}, large[0])
	addInstances("crags", dryRoughness, rockShape{seed: 2, subdivisions: 5, mossOpacity: 1}, large[1])
	addInstances("stones", dryRoughness, rockShape{seed: 4, subdivisions: 1, mossOpacity: 0.6}, scatterStones(random))

	wetRocks := addInstances("wet rocks", wetRoughness, rockShape{seed: 5, subdivisions: 2}, scatterWetRocks(random))
	tagSurface(model, wetRocks, "slippery")
}

// placeOnTerrain returns a random transform that embeds a rock of unit radius halfway in the terrain at footprint.
func placeOnTerrain(random *procedural.Random, footprint circle) scene.Transform {
	const maxTilt = 12 // degrees
	pitch := random.Uniform(-maxTilt, maxTilt)
	yaw := random.Uniform(0, 360)
	roll := random.Uniform(-maxTilt, maxTilt)
	y := computeHeight(footprint.x, footprint.z) + 0.05*footprint.radius
	return scene.Transform{
		Translation: vec3{footprint.x, y, footprint.z},
		Rotation:    procedural.Euler(pitch, yaw, roll),
		Scale:       vec3{random.Uniform(1, 1.4), random.Uniform(0.75, 1.05), 1}.Mul(footprint.radius),
	}
}

// scatterStones returns clusters of small rocks on land. Their size increases with distance, so they stay visible.
func scatterStones(random *procedural.Random) []scene.Transform {
	const stoneCount, minDistance, maxDistance = 200, 1.5, 85
	var instances []scene.Transform
	for len(instances) < stoneCount {
		x, z, distance := samplePointAhead(random, minDistance, maxDistance)
		if procedural.Noise(x/6+9, z/6) <= 0.15 || computeShoreDistance(x, z) <= 0 {
			continue
		}
		radius := (0.06 + 0.009*distance) * math.Exp(random.Uniform(-0.9, 0.9))
		instances = append(instances, placeOnTerrain(random, circle{x: x, z: z, radius: radius}))
	}
	return instances
}

// scatterWetRocks returns rocks on the shore and in shallow water around the ford.
func scatterWetRocks(random *procedural.Random) []scene.Transform {
	const rockCount, maxShoreDistance, maxDepth = 26, 1.5, 0.45
	var instances []scene.Transform
	for len(instances) < rockCount {
		x := random.Uniform(-20, 30)
		z := random.Uniform(-48, -8)
		if computeShoreDistance(x, z) >= maxShoreDistance || computeHeight(x, z) <= -maxDepth {
			continue
		}
		radius := 0.6 * math.Exp(random.Uniform(-0.6, 0.7))
		instances = append(instances, placeOnTerrain(random, circle{x: x, z: z, radius: radius}))
	}
	return instances
}

// samplePointAhead returns a random point and its distance from the origin, biased toward -Z and toward minDistance.
func samplePointAhead(random *procedural.Random, minDistance, maxDistance float64) (x, z, distance float64) {
	s := random.Uniform(-1, 1)
	sin, cos := math.Sincos(math.Pi * s * (0.4 + 0.6*math.Pow(s, 8)))
	t := random.Uniform(0, 1)
	distance = procedural.Lerp(minDistance, maxDistance, t*t)
	return distance * sin, -distance * cos, distance
}
