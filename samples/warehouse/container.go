package warehouse

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const containerHeight = 2.6

var containerFootprint = footprint{x: 4.1, z: -3.4, width: 6, depth: 2.4}

// addContainer adds a shipping container.
func addContainer(model *scene.Model) {
	const inset = 0.1
	x, z := containerFootprint.width/2, containerFootprint.depth/2
	core := procedural.Box(vec3{inset - x, 0, inset - z}, vec3{x - inset, containerHeight - 0.02, z - inset})

	parts := []scene.Primitive{procedural.Tint(core, tealColor)}
	sides := [2]scene.Primitive{buildContainerSide(x, z), buildContainerSide(z, x)}
	for i := range 4 {
		parts = append(parts, procedural.Rotate(sides[i%2], 0, 90*float64(i), 0))
	}
	material := procedural.NewDielectric("container", procedural.White, 0.5)
	procedural.AddMerged(model, material, containerFootprint.mergeAtCenter(parts...))
}

// buildContainerSide returns a framed corrugated sheet that faces +Z and whose outer surface is at z.
func buildContainerSide(halfWidth, z float64) scene.Primitive {
	const height, postWidth = containerHeight, 0.14
	sheet := buildCorrugatedSheet(2*halfWidth-0.2, height-0.05, 0.26, 4)
	sheet = procedural.Translate(sheet, vec3{0, 0, z - 0.05})
	sheet = shape.Paint(sheet, func(position, _ vec3) vec3 {
		x, y, _ := position.Elem()
		return tealColor.Mul(0.55 + 0.2*y + 0.2*procedural.FBM(3*x, y/2, 2))
	})

	innerX, innerZ := halfWidth-postWidth, z-postWidth
	post := procedural.Box(vec3{-halfWidth, 0, innerZ}, vec3{-innerX, height, z})
	bottomRail := procedural.Box(vec3{-innerX, 0, innerZ}, vec3{innerX, 0.16, z})
	topRail := procedural.Box(vec3{-innerX, height - 0.12, innerZ}, vec3{innerX, height, z})
	return shape.Merge(sheet, procedural.Tint(shape.Merge(post, bottomRail, topRail), tealColor.Mul(0.55)))
}
