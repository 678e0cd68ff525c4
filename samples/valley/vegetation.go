package valley

import (
	"slices"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// grassPatches are the regions of tall grass.
var grassPatches = []circle{
	{x: -2.9, z: 0.5, radius: 1.1},
	{x: 4.9, z: -1.4, radius: 1.2},
	{x: -8.5, z: -9.5, radius: 2},
	{x: 8.5, z: -10, radius: 1.8},
	{x: -17, z: -20, radius: 3},
	{x: -19, z: -33, radius: 4},
	{x: 14, z: -44, radius: 4.5},
	{x: 24, z: -30, radius: 4},
}

// flowerPatches are the centers of the clusters of flowers beside the porter.
var flowerPatches = []struct{ x, z float64 }{
	{x: -1.3, z: 1.1},
	{x: 3.1, z: 1.2},
	{x: 2.3, z: -0.5},
	{x: -1.6, z: -1.2},
}

// addVegetation adds grass, sedge and flowers. All steps share one random sequence, so their order matters.
func addVegetation(model *scene.Model) {
	random := &procedural.Random{Seed: 8}
	addTufts := func(name string, bladeCount int, bladeWidth float64, instances []scene.Transform) int {
		material := procedural.NewDielectric(name, procedural.White, 0.9)
		return procedural.AddInstanced(model, material, buildTuft(random, bladeCount, bladeWidth), instances)
	}

	nearGrass, farGrass := scatterGrass(random)
	addTufts("sedge", 9, 0.055, scatterSedge(random)) // too short to be tagged as foliage
	addFlowers(model, random)
	tagSurface(model, addTufts("near grass", 26, 0.018, nearGrass), "foliage")
	tagSurface(model, addTufts("far grass", 10, 0.055, farGrass), "foliage")
}

// scatterGrass returns the instances of tall grass, divided into two levels of detail.
func scatterGrass(random *procedural.Random) (near, far []scene.Transform) {
	const (
		tuftsPerPatch    = 50
		minShoreDistance = 1
		nearLimitZ       = -7
	)
	for _, patch := range grassPatches {
		for range tuftsPerPatch {
			relativeRadius := random.Uniform(0, 1) + random.Uniform(0, 0.3)
			offset := procedural.Euler(0, random.Uniform(0, 360), 0).Rotate(vec3{patch.radius * relativeRadius, 0, 0})
			x, z := patch.x+1.3*offset.X(), patch.z+offset.Z()
			if computeShoreDistance(x, z) < minShoreDistance {
				continue
			}

			yaw := random.Uniform(-40, 40)
			scale := random.Uniform(0.85, 1.15) * (1.05 - 0.45*relativeRadius)
			instance := procedural.NewInstance(vec3{x, computeHeight(x, z) - 0.03, z}, yaw, scale)
			if z > nearLimitZ {
				near = append(near, instance)
			} else {
				far = append(far, instance)
			}
		}
	}
	return near, far
}

// scatterSedge returns instances of short grass in clusters around the porter, away from the trail.
func scatterSedge(random *procedural.Random) []scene.Transform {
	const tuftCount, minTrailDistance = 170, 0.4
	var instances []scene.Transform
	for len(instances) < tuftCount {
		x := random.Uniform(-3.5, 6)
		z := random.Uniform(-4, 2.2)
		if procedural.Noise(x/1.1, z/1.1) <= 0.05 || computeTrailDistance(x, z) <= minTrailDistance {
			continue
		}
		yaw := random.Uniform(-60, 60)
		scale := random.Uniform(0.12, 0.26)
		instances = append(instances, procedural.NewInstance(vec3{x, computeHeight(x, z) - 0.01, z}, yaw, scale))
	}
	return instances
}

// buildTuft returns a cluster of blades that are up to 1 m tall.
func buildTuft(random *procedural.Random, bladeCount int, bladeWidth float64) scene.Primitive {
	blades := make([]scene.Primitive, bladeCount)
	for i := range blades {
		blades[i] = buildBlade(random, bladeWidth)
	}
	tuft := shape.Merge(blades...)

	// A double-sided material would flip the upward normals on back faces, so the back has its own triangles.
	backIndices := slices.Clone(tuft.Indices)
	slices.Reverse(backIndices)
	tuft.Indices = append(tuft.Indices, backIndices...)
	return tuft
}

// buildBlade returns one blade of grass that bends outward and, with the wind, toward +X.
func buildBlade(random *procedural.Random, width float64) scene.Primitive {
	const windBend = 0.22
	rotation := procedural.Euler(0, random.Uniform(0, 360), 0)
	outward := rotation.Rotate(vec3{0, 0, 1})
	tangent := rotation.Rotate(vec3{1, 0, 0})

	root := outward.Mul(random.Uniform(0.02, 0.3))
	height := random.Uniform(0.5, 1)
	colorGradient := random.Uniform(0.35, 1.2)
	bend := outward.Mul(random.Uniform(0.05, 0.6)).Add(vec3{windBend, 0, 0})

	blade := shape.Surface(1, 2, func(u, v float64) (position, normal vec3) {
		t := 1 - v*v*0.4 - v*0.6 // 0 at the root, 1 at the tip
		center := root.Add(bend.Mul(t * t * height)).Add(vec3{0, t * height, 0})
		position = center.Add(tangent.Mul((u - 0.5) * width * min(1, 1.8*v)))

		// Mostly upward normals give the tuft the same shading as the ground.
		return position, outward.Mul(0.3).Add(vec3{0, 1, 0})
	})

	rootColor := procedural.ParseColor("#2c4220")
	tipColor := procedural.ParseColor("#a9a862")
	return shape.Paint(blade, func(position, _ vec3) vec3 {
		return procedural.Mix(rootColor, tipColor, position.Y()*colorGradient)
	})
}

func addFlowers(model *scene.Model, random *procedural.Random) {
	const flowersPerPatch = 38
	var instances []scene.Transform
	for _, patch := range flowerPatches {
		for range flowersPerPatch {
			x := patch.x + random.Uniform(-0.6, 0.6) + random.Uniform(-0.5, 0.5)
			z := patch.z + random.Uniform(-0.4, 0.4) + random.Uniform(-0.3, 0.3)
			yaw := random.Uniform(-90, 90)
			scale := random.Uniform(0.55, 1.15)
			instances = append(instances, procedural.NewInstance(vec3{x, computeHeight(x, z) - 0.01, z}, yaw, scale))
		}
	}
	procedural.AddInstanced(model, procedural.NewDielectric("flowers", procedural.White, 1), buildFlower(), instances)
}

func buildFlower() scene.Primitive {
	tip := vec3{0.05, 0.24, 0}
	stem := procedural.Beam(0.005, 0.005, vec3{}, tip)
	blossom := procedural.Translate(shape.Sphere(0.015, 6), tip)
	return shape.Merge(
		procedural.Tint(stem, procedural.ParseColor("#5c7034")),
		procedural.Tint(blossom, procedural.ParseColor("#fff6e0")),
	)
}
