package ship

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var cannonBarrelProfile = shape.Profile{
	{0, 1.05}, {0.06, 1.05}, {0.06, 1.35}, {0.06, 1.35}, // bore
	{0.125, 1.35}, {0.125, 1.35}, {0.13, 1.27}, {0.1, 1.2}, // muzzle
	{0.14, 0.2}, {0.14, 0.2}, {0.16, 0.19}, {0.16, 0.13}, {0.145, 0.12}, {0.145, 0.12}, // reinforcing ring
	{0.175, -0.5}, {0.195, -0.52}, {0.19, -0.6}, {0.1, -0.68}, {0.04, -0.72}, {0.07, -0.79}, {0, -0.85}, // breech
}

func addCannons(model *scene.Model) {
	const railDistance = 0.75
	var instances []scene.Transform
	for _, z := range []float64{-3.45, -0.15, 3.15} {
		for _, sign := range sideSigns {
			position := vec3{sign * (computeHalfWidth(z) - railDistance), 0, z}
			instances = append(instances, procedural.NewInstance(position, 90*sign, 1))
		}
	}
	procedural.AddInstanced(model, procedural.NewDielectric("cannons", procedural.White, 0.4), buildCannon(), instances)
}

// buildCannon returns a cannon that points along +Z.
func buildCannon() scene.Primitive {
	barrel := shape.Lathe(20, cannonBarrelProfile...)
	barrel = procedural.Transform(barrel, vec3{0, 0.66, 0.1}, procedural.Euler(86, 0, 0))
	return shape.Merge(
		procedural.Tint(barrel, procedural.ParseColor("#3c3f45")),
		procedural.Tint(buildCarriage(), procedural.ParseColor("#7a5c48")),
	)
}

// buildCarriage returns a base with two stepped sides and four wheels.
func buildCarriage() scene.Primitive {
	const stepHeight, wheelRadius = 0.14, 0.18
	wheel := shape.Cylinder(wheelRadius, 0.1, 20)

	parts := []scene.Primitive{procedural.Box(vec3{-0.2, 0.16, -0.6}, vec3{0.2, 0.3, 0.5})}
	for _, sign := range sideSigns {
		x := 0.24 * sign
		for step := range 3 {
			y := stepHeight * float64(step)
			parts = append(parts, procedural.Box(vec3{x - 0.05, 0.2 + y, -0.65 + 1.8*y}, vec3{x + 0.05, 0.34 + y, 0.5}))
		}
		for _, z := range []float64{-0.42, 0.32} {
			center := vec3{0.36 * sign, wheelRadius, z}
			parts = append(parts, procedural.Transform(wheel, center, procedural.Euler(0, 0, 90)))
		}
	}
	return shape.Merge(parts...)
}
