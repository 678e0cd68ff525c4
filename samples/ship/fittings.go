package ship

import (
	"glimpse/samples/procedural"
	"glimpse/scene"
	"glimpse/scene/shape"
)

var (
	pinProfile         = shape.Profile{{0, 0.28}, {0.035, 0.24}, {0.02, 0.08}, {0.015, -0.22}, {0, -0.22}}
	spokeProfile       = shape.Profile{{0, 0.8}, {0.035, 0.75}, {0.018, 0.6}, {0.03, 0.3}, {0.02, 0.1}}
	lanternRoofProfile = shape.Profile{{0, 0.36}, {0.04, 0.3}, {0.17, 0.18}, {0.17, 0.18}, {0, 0.18}}
)

func addFittings(model *scene.Model) {
	const hatchZ, wheelZ = 2.7, 11.4
	hatch := procedural.Translate(buildHatch(), vec3{0, 0, hatchZ})
	procedural.AddMerged(model, newWood("hatch", "#a08e74"), hatch)

	holdOpening := procedural.Translate(shape.Plane(2, 2), vec3{0, 0.02, hatchZ})
	procedural.AddMerged(model, procedural.NewDielectric("hold", "#050505", 1), holdOpening)

	wheel := procedural.Translate(buildWheel(), vec3{0, 0, wheelZ})
	procedural.AddMerged(model, newWood("wheel", "#a08e74"), wheel)

	procedural.AddMerged(model, newWood("fife rail", "#85725c"), buildFifeRail())
}

// buildHatch returns a square grating in a raised frame.
func buildHatch() scene.Primitive {
	const (
		halfSize   = 1.0
		frameWidth = 0.14
		cellCount  = 9
	)
	var parts []scene.Primitive
	frameSide := procedural.Box(vec3{-halfSize - frameWidth, 0, halfSize}, vec3{halfSize, 0.26, halfSize + frameWidth})
	for i := range 4 {
		parts = append(parts, procedural.Rotate(frameSide, 0, 90*float64(i), 0))
	}
	for i := 1; i < cellCount; i++ {
		offset := halfSize * (2*float64(i)/cellCount - 1)
		barAlongZ := procedural.Translate(shape.Box(0.08, 0.03, 2*halfSize), vec3{offset, 0.22, 0})
		barAlongX := procedural.Translate(shape.Box(2*halfSize, 0.03, 0.08), vec3{0, 0.218, offset})
		parts = append(parts, barAlongZ, barAlongX)
	}
	return shape.Merge(parts...)
}

// buildFifeRail returns the rail behind the mainmast, with the pins to which ropes are tied.
func buildFifeRail() scene.Primitive {
	const (
		halfWidth  = 0.85
		y, z       = 0.85, 0.8
		pinSpacing = 0.27
	)
	parts := []scene.Primitive{procedural.Translate(shape.Box(2*halfWidth+0.3, 0.09, 0.22), vec3{0, y, z})}
	for _, sign := range sideSigns {
		post := procedural.Translate(shape.Box(0.17, 1.1, 0.17), vec3{sign * halfWidth, 0.55, z})
		postCap := procedural.Translate(shape.Box(0.23, 0.07, 0.23), vec3{sign * halfWidth, 1.12, z})
		parts = append(parts, post, postCap)
	}
	pin := shape.Lathe(8, pinProfile...)
	for i := -2; i <= 2; i++ {
		parts = append(parts, procedural.Translate(pin, vec3{pinSpacing * float64(i), y, z}))
	}
	return shape.Merge(parts...)
}

// buildWheel returns the steering wheel and its post.
func buildWheel() scene.Primitive {
	const hubHeight, spokeCount = 1.05, 10
	center := vec3{0, hubHeight, 0}
	rim := procedural.Transform(shape.Torus(0.55, 0.045, 32), center, procedural.Euler(90, 0, 0))
	hub := procedural.Transform(shape.Cylinder(0.12, 0.3, 16), center, procedural.Euler(90, 0, 0))
	post := procedural.Box(vec3{-0.16, 0, 0.12}, vec3{0.16, hubHeight + 0.16, 0.4})

	parts := []scene.Primitive{rim, hub, post}
	spoke := shape.Lathe(8, spokeProfile...)
	for i := range spokeCount {
		parts = append(parts, procedural.Transform(spoke, center, procedural.Euler(0, 0, 360*float64(i)/spokeCount)))
	}
	return shape.Merge(parts...)
}

// addLantern adds a lantern on the mainmast and its point light.
func addLantern(model *scene.Model) {
	position := vec3{-0.62, 2.3, 0.3}
	housing := procedural.Translate(buildLanternHousing(), position)
	procedural.AddMerged(model, procedural.NewDielectric("lantern", "#1c1c1e", 0.5), housing)

	flame := procedural.Translate(shape.Cylinder(0.1, 0.34, 12), position)
	procedural.AddMerged(model, procedural.NewEmissive("flame", "#ffb45a", 4), flame)

	node := scene.NewNode("lantern light")
	node.Translation = position.Add(vec3{-0.1, -0.2, 0.5})
	light := scene.Light{Kind: scene.Point, Color: procedural.ParseColor("#ffa850"), Intensity: 7, Range: 8}
	procedural.AddLight(model, node, light)
}

func buildLanternHousing() scene.Primitive {
	const sideCount = 6
	roof := shape.Lathe(sideCount, lanternRoofProfile...)
	base := procedural.Translate(shape.Cylinder(0.13, 0.04, sideCount), vec3{0, -0.18, 0})
	bracket := procedural.Rod(0.015, vec3{0, 0.36, 0}, vec3{0.45, 0.42, -0.2})

	parts := []scene.Primitive{roof, base, bracket}
	bar := procedural.Rod(0.01, vec3{0, -0.18, 0.12}, vec3{0, 0.18, 0.15})
	for i := range sideCount {
		parts = append(parts, procedural.Rotate(bar, 0, 360/sideCount*float64(i), 0))
	}
	return shape.Merge(parts...)
}
