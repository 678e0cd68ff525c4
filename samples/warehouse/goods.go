package warehouse

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// The racks stand along the back wall.
const (
	rackCount  = 6
	rackWidth  = 2.4
	rackHeight = 3.3
	rackMinX   = -8.6
	rackFrontZ = hallBackZ + 1.6
	rackBackZ  = hallBackZ + 0.5
)

// crates are the crates that are not on the racks.
var crates = []struct {
	position  vec3
	size, yaw float64
}{
	{position: vec3{1.65, 0, 1.75}, size: 1.05, yaw: -12},
	{position: vec3{2.85, 0, 1.6}, size: 1.15, yaw: 4},
	{position: vec3{2.75, 1.15, 1.6}, size: 0.85, yaw: -16},
	{position: vec3{3.95, 0, 2}, size: 0.8, yaw: 22},
	{position: vec3{-5.2, 0, -2.4}, size: 1.3, yaw: 10},
	{position: vec3{-5.1, 1.3, -2.4}, size: 1, yaw: -12},
	{position: vec3{3.6, 2.6, -3.1}, size: 1.1, yaw: 8},
	{position: vec3{4.9, 2.6, -3.2}, size: 0.8, yaw: -20},
}

var (
	drumPositions  = []vec3{{-2.2, 0, 2.2}, {-2.85, 0, 2.3}, {5.2, 0, -1.2}, {5.8, 0, -0.8}}
	drumRibProfile = shape.Profile{{0.26, 0}, {0.28, 0.018}, {0.296, 0}, {0.28, -0.018}}
)

func addGoods(model *scene.Model) {
	racks, crateInstances := buildRacks()
	procedural.AddMerged(model, procedural.NewDielectric("racks", procedural.White, 0.5), racks...)

	for _, crate := range crates {
		crateInstances = append(crateInstances, procedural.NewInstance(crate.position, crate.yaw, crate.size))
	}
	crate := procedural.Crate(1, procedural.ParseColor("#8f7f68"))
	procedural.AddInstanced(model, procedural.NewDielectric("crates", procedural.White, 0.85), crate, crateInstances)

	var drumInstances []scene.Transform
	for i, position := range drumPositions {
		drumInstances = append(drumInstances, procedural.NewInstance(position, 130*float64(i), 1))
	}
	procedural.AddInstanced(model, procedural.NewDielectric("drums", "#35505c", 0.35), buildDrum(), drumInstances)
}

func buildDrum() scene.Primitive {
	const segments, height = 32, 0.86
	cylinder := procedural.Translate(shape.Cylinder(0.28, height, segments), vec3{0, height / 2, 0})
	plug := procedural.Rod(0.035, vec3{0.17, 0.8, 0}, vec3{0.17, 0.875, 0})

	parts := []scene.Primitive{cylinder, plug}
	rib := shape.Lathe(segments, drumRibProfile...)
	for _, y := range []float64{0.015, 0.3, 0.58, 0.87} {
		parts = append(parts, procedural.Translate(rib, vec3{0, y, 0}))
	}
	return shape.Merge(parts...)
}

// buildRacks returns the parts of the racks, and the transforms of the crates on their shelves.
func buildRacks() (parts []scene.Primitive, crateInstances []scene.Transform) {
	const lowestShelfY, shelfSpacing, shelfThickness = 0.2, 1.2, 0.1
	random := &procedural.Random{Seed: 2}
	for i := range rackCount + 1 {
		x := rackMinX + rackWidth*float64(i)
		parts = append(parts, procedural.Tint(buildRackFrame(x), tealColor))
		if i == rackCount {
			break
		}

		for y := lowestShelfY; y < rackHeight; y += shelfSpacing {
			shelf := procedural.Box(vec3{x, y - shelfThickness, rackBackZ}, vec3{x + rackWidth, y, rackFrontZ})
			parts = append(parts, procedural.Tint(shelf, yellowColor.Mul(0.25)))
			crateInstances = append(crateInstances, scatterShelfCrates(random, x, y)...)
		}
	}
	return parts, crateInstances
}

// buildRackFrame returns two posts at x and their diagonal braces.
func buildRackFrame(x float64) scene.Primitive {
	const postWidth, braceWidth = 0.08, 0.04
	return shape.Merge(
		procedural.Beam(postWidth, postWidth, vec3{x, 0, rackFrontZ}, vec3{x, rackHeight, rackFrontZ}),
		procedural.Beam(postWidth, postWidth, vec3{x, 0, rackBackZ}, vec3{x, rackHeight, rackBackZ}),
		procedural.Beam(braceWidth, braceWidth, vec3{x, 0.2, rackFrontZ}, vec3{x, 1.6, rackBackZ}),
		procedural.Beam(braceWidth, braceWidth, vec3{x, 3, rackFrontZ}, vec3{x, 1.6, rackBackZ}),
	)
}

// scatterShelfCrates returns up to two crates for the shelf at height y that starts at minX.
func scatterShelfCrates(random *procedural.Random, minX, y float64) []scene.Transform {
	const occupancy, z = 0.65, (rackFrontZ + rackBackZ) / 2
	var instances []scene.Transform
	for _, offset := range []float64{0.65, 1.75} {
		if random.Uniform(0, 1) < occupancy {
			yaw := random.Uniform(-8, 8)
			size := random.Uniform(0.6, 0.95)
			instances = append(instances, procedural.NewInstance(vec3{minX + offset, y, z}, yaw, size))
		}
	}
	return instances
}
