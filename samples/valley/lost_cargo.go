package valley

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

// addLostCargo adds a pile of cases under the turf, which only the x-ray effect shows.
func addLostCargo(model *scene.Model) {
	const x, z, depth = 4.6, -8.0, 1.5
	center := vec3{x, computeHeight(x, z) - depth, z}
	cases := []struct{ size, offset, angles vec3 }{
		{size: vec3{1.3, 0.6, 0.8}, offset: vec3{0, 0, 0}, angles: vec3{6, 32, -8}},
		{size: vec3{0.9, 0.45, 0.6}, offset: vec3{-0.05, 0.55, 0}, angles: vec3{4, -20, -5}},
		{size: vec3{0.6, 0.6, 0.6}, offset: vec3{1.1, -0.1, 0.3}, angles: vec3{20, 50, 14}},
	}

	var parts []scene.Primitive
	for _, c := range cases {
		addPart := func(part scene.Primitive) {
			parts = append(parts, procedural.Transform(part, center.Add(c.offset), procedural.Euler(c.angles.Elem())))
		}
		width, height, length := c.size.Elem()
		addPart(shape.RoundedBox(width, height, length, 0.08, 1))
		for _, side := range []float64{-1, 1} {
			strap := shape.Box(0.1, height+0.06, length+0.06)
			addPart(procedural.Translate(strap, vec3{side * 0.28 * width, 0, 0}))
		}
	}
	node := procedural.AddMerged(model, procedural.NewDielectric("lost cargo", "#a9afb3", 0.5), parts...)
	model.Nodes[node].Extras = scene.Extras{"xray": true}
}
