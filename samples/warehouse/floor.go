package warehouse

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

func addFloor(model *scene.Model) {
	const tileSize = 2.0
	floor := shape.Sheet(100, 80, func(u, v float64) vec3 {
		return vec3{hallHalfWidth * (2*u - 1), 0, procedural.Lerp(hallBackZ, hallFrontZ, v)}
	})

	occluders := collectFloorOccluders()
	floor = shape.Paint(floor, func(position, _ vec3) vec3 {
		x, _, z := position.Elem()
		stains := 0.75 + 0.3*procedural.FBM(x/1.5, z/1.5, 3)
		return procedural.Gray(computeAmbientVisibility(x, z, occluders) * stains)
	})

	material := procedural.NewDielectric("floor", "#69777c", 0.42)
	material.Textures[scene.BaseColorMap] = addConcreteTexture(model)
	procedural.AddMerged(model, material, procedural.ProjectUVs(floor, tileSize))
}

func addConcreteTexture(model *scene.Model) *scene.Texture {
	const (
		size      = 256
		seamWidth = 2 // texels
		seamLevel = 0.5
	)
	return procedural.AddTexture(model, size, func(x, y int) vec3 {
		if x < seamWidth || y < seamWidth {
			return procedural.Gray(seamLevel)
		}
		coarse := procedural.PeriodicNoise(float64(x)/32, float64(y)/32, size/32)
		fine := procedural.PeriodicNoise(float64(x)/8, float64(y)/8, size/8)
		return procedural.Gray(0.9 + 0.03*coarse + 0.02*fine + 0.04*procedural.Hash(x, y))
	})
}

// collectFloorOccluders returns the footprints of the opaque objects that stand on the floor.
func collectFloorOccluders() []footprint {
	const drumSize = 0.3
	occluders := []footprint{partitionFootprint, containerFootprint}
	for _, crate := range crates {
		x, y, z := crate.position.Elem()
		if y == 0 {
			occluders = append(occluders, footprint{x: x, z: z, width: crate.size, depth: crate.size})
		}
	}
	for _, position := range drumPositions {
		occluders = append(occluders, footprint{x: position.X(), z: position.Z(), width: drumSize, depth: drumSize})
	}
	return occluders
}

// computeAmbientVisibility returns the fraction of ambient light that reaches (x, z) past the walls and occluders.
func computeAmbientVisibility(x, z float64, occluders []footprint) float64 {
	wallDistance := min(hallHalfWidth-math.Abs(x), z-hallBackZ)
	visibility := procedural.Smoothstep(-1, 3, wallDistance)
	for _, occluder := range occluders {
		visibility *= 1 - occluder.computeOcclusion(x, z)
	}
	return visibility
}

// addFloorLines adds one solid and one dashed painted line.
func addFloorLines(model *scene.Model) {
	const (
		lineWidth  = 0.09
		dashLength = 0.55
		y          = 0.004 // avoids z-fighting with the floor
	)
	lines := []scene.Primitive{procedural.Translate(shape.Plane(2*hallHalfWidth, lineWidth), vec3{0, y, 2.5})}
	for x := -hallHalfWidth + 0.5; x < hallHalfWidth; x++ {
		lines = append(lines, procedural.Translate(shape.Plane(dashLength, lineWidth), vec3{x, y, -2}))
	}
	procedural.AddMerged(model, procedural.NewDielectric("floor lines", "#9a8232", 0.6), lines...)
}
