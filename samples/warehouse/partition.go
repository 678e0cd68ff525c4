package warehouse

import (
	"math"

	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

const partitionHeight = 2.55

var (
	partitionFootprint = footprint{x: -2.85, z: 1.7, width: 5.4, depth: 0.24}
	glassFootprint     = footprint{x: -1.4, z: -2.8, width: 4.8, depth: 0.06}
)

// addPartition adds a wall of concrete panels with a striped edge protector.
func addPartition(model *scene.Model) {
	labelPosition := vec3{0.42, 1.82, partitionFootprint.depth/2 + 0.002}
	label := procedural.Translate(buildBayNumber(), labelPosition)
	partition := partitionFootprint.mergeAtCenter(
		procedural.Tint(buildPartitionFrame(), steelColor),
		buildPanels(),
		procedural.Tint(label, procedural.ParseColor("#b9c4c2")),
		buildEdgeProtector(),
	)
	procedural.AddMerged(model, procedural.NewDielectric("partition wall", procedural.White, 0.75), partition)
}

func buildPartitionFrame() scene.Primitive {
	const height, conduitRadius = partitionHeight, 0.018
	x, z := partitionFootprint.width/2, partitionFootprint.depth/2

	core := procedural.Box(vec3{-x, 0, 0.02 - z}, vec3{x, height, z - 0.02})
	baseboard := procedural.Box(vec3{-x, 0, -z - 0.02}, vec3{x, 0.12, z + 0.02})
	topCap := procedural.Box(vec3{-x, height, -z - 0.03}, vec3{x + 0.06, height + 0.08, z + 0.03})
	horizontalConduit := procedural.Rod(conduitRadius, vec3{-x, 2.3, z + 0.02}, vec3{x, 2.3, z + 0.02})
	verticalConduit := procedural.Rod(conduitRadius, vec3{0.2, 2.3, z + 0.02}, vec3{0.2, 1.6, z + 0.02})
	junctionBox := procedural.RoundedBox(0.3, 0.42, 0.12, vec3{0.2, 1.45, z + 0.04})
	return shape.Merge(core, baseboard, topCap, horizontalConduit, verticalConduit, junctionBox)
}

// buildPanels returns a row of teal panels below a row of gray panels.
func buildPanels() scene.Primitive {
	const columnCount, splitY, gap = 3, 0.95, 0.016
	halfWidth := partitionFootprint.width / 2

	var panels []scene.Primitive
	for i := range columnCount {
		left := procedural.Lerp(-halfWidth, halfWidth, float64(i)/columnCount) + gap/2
		right := procedural.Lerp(-halfWidth, halfWidth, float64(i+1)/columnCount) - gap/2
		lower := buildPanel(left, right, 0, splitY, tealColor.Mul(0.75))
		upper := buildPanel(left, right, splitY+gap, partitionHeight, procedural.ParseColor("#627075"))
		panels = append(panels, lower, upper)
	}
	return shape.Merge(panels...)
}

// buildPanel returns both faces of one panel. The vertex colors hold stains and baked light from above.
func buildPanel(left, right, bottom, top float64, color vec3) scene.Primitive {
	front := shape.Sheet(24, 14, func(u, v float64) vec3 {
		return vec3{(right - left) * (u - 0.5), procedural.Lerp(top, bottom, v), partitionFootprint.depth / 2}
	})
	back := procedural.Rotate(front, 0, 180, 0)
	panel := procedural.Translate(shape.Merge(front, back), vec3{(left + right) / 2, 0, 0})

	return shape.Paint(panel, func(position, _ vec3) vec3 {
		x, y, _ := position.Elem()
		stains := 0.12*procedural.FBM(9*x, y/1.5, 2) + 0.18*procedural.FBM(2*x, 2*y, 3)
		light := 0.5 + 0.6*procedural.Gaussian((x-1.6)/2.2)*procedural.Smoothstep(-1, 2.6, y)
		return color.Mul(light * (1 + stains))
	})
}

// buildBayNumber returns the stenciled digits "07" in the plane z = 0.
func buildBayNumber() scene.Primitive {
	const strokeWidth = 0.05
	sevenBar := procedural.Translate(shape.Quad(0.19, strokeWidth), vec3{0.335, 0.295, 0})
	sevenStem := shape.Sheet(1, 1, func(u, v float64) vec3 {
		return vec3{0.375 + 1.1*strokeWidth*u - 0.1*v, 0.258 * (1 - v), 0}
	})
	halfZero := shape.Sheet(16, 1, func(u, v float64) vec3 {
		sin, cos := math.Sincos(math.Pi * procedural.Lerp(0.03, 0.97, u))
		radius := 0.1 - strokeWidth*v
		return vec3{radius * sin, radius*cos + math.Copysign(0.06, 0.49-u), 0}
	})

	parts := []scene.Primitive{sevenBar, sevenStem}
	for _, angle := range []float64{0, 180} {
		parts = append(parts, procedural.Transform(halfZero, vec3{0.1, 0.16, 0}, procedural.Euler(0, 0, angle)))
	}
	return shape.Merge(parts...)
}

func buildEdgeProtector() scene.Primitive {
	const stripeCount = 15
	x, z := partitionFootprint.width/2, partitionFootprint.depth/2
	colors := [2]vec3{steelColor.Mul(0.5), yellowColor}

	stripes := make([]scene.Primitive, stripeCount)
	for i := range stripes {
		bottom := partitionHeight * float64(i) / stripeCount
		top := bottom + partitionHeight/stripeCount
		stripe := procedural.Box(vec3{x - 0.04, bottom, -z - 0.025}, vec3{x + 0.05, top, z + 0.025})
		stripes[i] = procedural.Tint(stripe, colors[i%2])
	}
	return shape.Merge(stripes...)
}

func addGlassPartition(model *scene.Model) {
	const height, paneCount = 2.6, 3
	halfWidth, depth := glassFootprint.width/2, glassFootprint.depth

	var frame []scene.Primitive
	for i := range paneCount + 1 {
		x := procedural.Lerp(-halfWidth, halfWidth, float64(i)/paneCount)
		frame = append(frame, procedural.Beam(0.05, depth, vec3{x, 0, 0}, vec3{x, height, 0}))
	}
	for _, y := range []float64{0.04, height} {
		rail := procedural.Beam(0.08, depth+0.02, vec3{-halfWidth - 0.03, y, 0}, vec3{halfWidth + 0.03, y, 0})
		frame = append(frame, rail)
	}
	frameMaterial := procedural.NewDielectric("glass frame", "#1d2529", 0.4)
	procedural.AddMerged(model, frameMaterial, glassFootprint.mergeAtCenter(frame...))

	glass := procedural.NewDielectric("glass partition", "#6fd6d2", 0.05)
	glass.AlphaMode = scene.Blend
	glass.BaseColor[3] = 0.14
	glass.DoubleSided = true
	pane := procedural.Translate(shape.Quad(glassFootprint.width, height), vec3{0, height / 2, 0})
	procedural.AddMerged(model, glass, glassFootprint.mergeAtCenter(pane))
}
